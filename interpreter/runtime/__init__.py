"""A game being played: `Game` and `State`, events, refusals, matches and saved games."""

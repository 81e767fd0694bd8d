"""A game with people and bots round it. Line mode and the full screen both play through this."""

"""From declarations to a `Ruleset` whose names are resolved and whose types agree."""

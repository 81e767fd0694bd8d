"""From a checked ruleset to code that runs."""

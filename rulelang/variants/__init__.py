"""From the name of a ruleset to one list of declarations, with every variant applied."""

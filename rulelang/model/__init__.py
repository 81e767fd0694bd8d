"""A checked ruleset as typed values, and one description of each built-in and statement."""

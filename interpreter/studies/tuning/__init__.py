"""Finds the values of a ruleset's options at which play comes nearest to an aim."""

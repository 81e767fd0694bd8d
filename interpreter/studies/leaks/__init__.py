"""Finds where a ruleset lets a seat see what it was never told."""

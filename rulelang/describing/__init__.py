"""A checked ruleset in words, as plain values for any view to draw."""

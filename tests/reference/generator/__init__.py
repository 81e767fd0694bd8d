"""Writes small, well-typed rulesets at random. It knows only the text of the language."""

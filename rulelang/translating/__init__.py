"""Translation files: the words of one ruleset file in another language."""

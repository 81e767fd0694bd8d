"""Hands and piles in characters, for both the full screen and line mode."""

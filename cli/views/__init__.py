"""Draws values for people to read."""

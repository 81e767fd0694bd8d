"""Draws any board in characters."""

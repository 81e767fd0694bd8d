"""Lowers statements, and the turns that run them."""

"""Lowers expressions."""

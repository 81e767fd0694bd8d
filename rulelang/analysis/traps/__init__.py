"""Warnings of what does as the manual says, and yet is seldom what its author meant."""

"""Draws boards and pieces as SVG, from plain values alone."""

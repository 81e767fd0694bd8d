"""Loops over many positions, written once as IR so that both back ends have them."""

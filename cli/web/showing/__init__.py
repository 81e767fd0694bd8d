"""Turns what a seat is shown into the words and drawings that its page is sent."""

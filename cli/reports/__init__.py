"""Shows what a command found: in words and plots, or as JSON."""

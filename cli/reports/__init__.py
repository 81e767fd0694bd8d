"""Shows what the studies found: in words and plots, or as JSON."""

"""Where tiles lie, what each shows, and SVG."""

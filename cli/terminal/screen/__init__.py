"""The full screen. Only this package imports Textual, which is slow to import."""

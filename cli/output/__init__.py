"""How any command prints: consoles, encodings, progress and diagnostics."""

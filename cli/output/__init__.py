"""What any part that prints may use: consoles, encodings, progress, diagnostics and rules."""

"""What an editor asks about a file, which may be half written: meanings, colours, completions."""

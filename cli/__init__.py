"""The `rulelang` command: the only code that prints or reads keys."""

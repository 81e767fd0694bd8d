"""One file a command. `NAME.py` defines `command`, and is then `rulelang NAME`."""

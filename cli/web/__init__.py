"""The table in a browser: a server for a home network, and its page."""

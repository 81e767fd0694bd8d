"""The menu: what can be played, and how a table is set up."""

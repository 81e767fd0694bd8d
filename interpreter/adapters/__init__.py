"""Any ruleset as a game of another library. Each adapter needs an extra of its name."""

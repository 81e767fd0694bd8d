"""Where a position lies in memory, and what every part of the lowering works with."""

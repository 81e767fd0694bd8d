"""Move generation: which actions are legal, and which rule refuses the others."""

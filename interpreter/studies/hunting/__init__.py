"""The search of `validate` for faults that ordinary play seldom meets."""

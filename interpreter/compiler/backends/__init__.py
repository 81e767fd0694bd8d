"""Translates the IR into something that runs. A back end knows nothing of boards."""

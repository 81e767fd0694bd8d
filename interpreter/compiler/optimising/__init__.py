"""What the compiler does for speed or size and not for meaning, where it can stand alone.

The lowering knows nothing of these: driver.py tries them first, as the switches say.
"""

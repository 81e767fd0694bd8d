"""What the compiler does for speed or size and not for meaning, where it can stand alone.

The lowering imports none of these. driver.py tries them first, or a loop asks for them.
"""

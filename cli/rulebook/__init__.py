"""The rulebook and the print kit, as one page of HTML with its pictures in SVG."""

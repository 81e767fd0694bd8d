"""What a colour's name stands for, and how colours are mixed and kept apart. Each is `#rrggbb`."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache
from math import dist

BLACK, WHITE = "#000000", "#ffffff"
NAMED = {
    "red": "#e5484d", "blue": "#3e8bff", "green": "#30a46c", "yellow": "#f0c000",
    "purple": "#a56eff", "orange": "#f7841e", "cyan": "#22c3d6", "pink": "#f078c0",
    "brown": "#ad7f58", "white": "#f0f0f0", "black": "#1e1e24", "grey": "#a0a0a8",
    "gray": "#a0a0a8", "gold": "#d4af37", "silver": "#c0c0c8", "violet": "#8f6bff",
    "beige": "#ecdab4", "turquoise": "#2cc7b8",
}  # fmt: skip
_GROUNDS = {"brown": "#b58863", "beige": "#f0dfbb", "white": "#fafafa", "black": "#55555c"}
_PALER = 0.48
_ALIKE = 70
"""Colours that are nearer than this, over red, green and blue, are taken for each other."""


def solid(colour: str) -> str:
    """As a ruleset states it, for a piece or a sign."""
    return NAMED.get(colour, colour)


def ground(colour: str) -> str:
    """The same for a tile. A named one is paler, so that a piece of that colour stands out."""
    if colour not in NAMED:
        return colour
    return _GROUNDS.get(colour) or blend(NAMED[colour], WHITE, _PALER)


@cache
def blend(under: str, over: str, share: float) -> str:
    """`under` with this share of `over` mixed in."""
    pairs = zip(_parts(under), _parts(over), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@cache
def vivid(colour: str) -> str:
    """The same hue, no paler than a piece's, so that it still shows as a faint tint."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in _parts(colour)))
    parts = hls_to_rgb(hue, min(lightness, 0.6), saturation)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def are_alike(a: str, b: str) -> bool:
    return dist(_parts(a), _parts(b)) < _ALIKE


def contrast(a: str, b: str) -> float:
    """From 1 to 21, as the Web Content Accessibility Guidelines reckon it."""
    darker, lighter = sorted((_luminance(a), _luminance(b)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(colour: str) -> str:
    """White wherever bold letters can be read in it, and otherwise black."""
    return WHITE if contrast(WHITE, colour) >= 3 else BLACK


@cache
def readable(ink: str, on: str, least: float = 3) -> str:
    """The ink, made just so much lighter or darker that it has this contrast."""
    end, other = (WHITE, BLACK) if _luminance(ink) > _luminance(on) else (BLACK, WHITE)
    if contrast(end, on) < least:
        # Having crossed from light to dark, or back, it would be a mere grey at the least contrast.
        end, least = other, 1.6 * least
    tried = (blend(ink, end, tenths / 10) for tenths in range(10))
    return next((colour for colour in tried if contrast(colour, on) >= least), end)


@cache
def apart(colour: str, on: str) -> str:
    """The colour of a piece that has no outline, changed only if it would melt into its tile."""
    return readable(colour, on, 1.5) if are_alike(colour, on) else colour


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _luminance(colour: str) -> float:
    shares = (part / 255 for part in _parts(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)

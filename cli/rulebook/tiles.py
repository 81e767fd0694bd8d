"""Draws one tile about the origin, 100 wide: its ground, its sign, and whose it is."""

from cmath import rect
from collections.abc import Iterator
from math import pi, sqrt
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.symbols import PLAIN_TILE, blend
from rulelang.cli.rulebook.markup import Point, box, circle, label, points, tag
from rulelang.cli.rulebook.things import INK, Things
from rulelang.interpreter.runtime.position import Tile
from rulelang.model import types

_GROUND = "#f7eed8"
_SHADE = "#a88d5c"
"""Darkens a special tile. A hue would be taken for an owner's."""
_LAYOUT_GROUNDS = ("#dcebc2", "#f1cdbb", "#f0e1bb", "#cde4f1", "#e4d9ee", "#e2e2dc")
_RINGS = (["O"], ["○"], ["◯"])
"""Drawn wider than a piece, so that they still show when one stands there."""
_KIND_INKS = ("#5d4a36", "#8a5a14", "#2f6b46", "#6b4a8c", "#1f6a80", "#8c3f4d", "#4c5670")


def corners(shape: str) -> list[Point]:
    if shape == "hexes":
        return [rect(100 / sqrt(3), pi / 6 + n * pi / 3) for n in range(6)]
    return [50 + 50j, -50 + 50j, -50 - 50j, 50 - 50j]


def ground_colour(things: Things, layout: int) -> str:
    several = len(things.ruleset.layouts) > 1
    return _LAYOUT_GROUNDS[layout % len(_LAYOUT_GROUNDS)] if several else _GROUND


def draw_tile(things: Things, tile: Tile, layout: int = 0, note: str = "") -> list[Element]:
    """`note` is written under the sign."""
    shape, fill, ink = things.ruleset.grid.shape, ground_colour(things, layout), INK
    signs = list(_signs(things, tile))
    if tile.owner:
        colour = things.owner(tile.owner).colour
        fill, ink = blend(colour, "#ffffff", 0.68), blend(colour, INK, 0.35)
    elif _kind_sign(things, tile):
        number = things.ruleset.names(types.TILE_KIND).index(tile.kind or "")
        ink = _KIND_INKS[(number - 1) % len(_KIND_INKS)]
        fill = blend(fill, _SHADE, 0.3)
    if not note and shape == "line" and signs and not any(tile.variables.values()):
        note = spoken(tile.kind or "")
    drawn = [_ground(shape, fill)]
    if signs in _RINGS:
        drawn.append(tag("circle.hollow", r=41, stroke=ink, fill=blend(fill, ink, 0.55)))
    elif signs:
        size = 40 if note or shape in ("line", "links") else 56
        middle = -6j if note and shape != "line" else 0
        drawn.append(label(" ".join(signs), middle, size, 74, "bold", ink))
    if note:
        drawn.append(label(note, 33j, 18, 78, fill=ink))
    if tile.owner:
        corner = 34 - 34j if shape in ("squares", "line") else 30 - 18j
        drawn.append(label(things.owner(tile.owner).letter, corner, 24, 26, "bold", INK))
    return drawn


def is_blank(things: Things, tile: Tile) -> bool:
    return not tile.pieces and not any(_signs(things, tile))


def _ground(shape: str, fill: str) -> Element:
    if shape == "hexes":
        return tag("polygon.tile", points=points(*corners(shape)), fill=fill)
    if shape == "links":
        return circle("circle.tile", 0, 38, fill)
    return box("rect.tile", 0, 100 + 100j, fill=fill)


def _kind_sign(things: Things, tile: Tile) -> str:
    sign = things.symbols.tiles.get(tile.kind or "", PLAIN_TILE)
    return "" if sign == PLAIN_TILE else sign


def _signs(things: Things, tile: Tile) -> Iterator[str]:
    """What its variables hold takes the place of a glyph that the ruleset did not choose."""
    values = []
    for name, value in tile.variables.items():
        of = things.ruleset.vars[name].type
        if value and of == types.ITEM:
            values.append(things.symbols.items[value])
        elif value and of not in (types.TILE, types.PIECE):
            values.append(spoken(name if of == types.TRUTH else str(value)))
    is_chosen = any(kind.glyph for kind in things.ruleset.tile_kinds if kind.name == tile.kind)
    if (sign := _kind_sign(things, tile)) and (is_chosen or not values):
        yield "✱" if sign == "*" else sign
    yield from values

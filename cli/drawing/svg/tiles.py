"""Draws one tile about the origin, 100 wide: its ground, its signs, and whose it is."""

from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import TileFace
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.geometry import corners
from rulelang.cli.drawing.svg.markup import INK, box, circle, label, points, tag
from rulelang.cli.drawing.symbols import PLAIN_TILE, blend

_GROUND = "#f7eed8"
_SHADE = "#a88d5c"
"""Darkens a special tile. A hue would be taken for an owner's."""
_LAYOUT_GROUNDS = ("#dcebc2", "#f1cdbb", "#f0e1bb", "#cde4f1", "#e4d9ee", "#e2e2dc")
_RINGS = ("O", "○", "◯")
"""Drawn wider than a piece, so that they still show when one stands there."""
_KIND_INKS = ("#5d4a36", "#8a5a14", "#2f6b46", "#6b4a8c", "#1f6a80", "#8c3f4d", "#4c5670")


def draw_tile(plan: BoardPlan, face: TileFace, layout: str, note: str = "") -> list[Element]:
    """`note` is written under the signs."""
    shape, (fill, ink) = plan.shape, _colours(plan, face, layout)
    signs = " ".join(filter(None, ("✱" if face.glyph == "*" else face.glyph, *face.values)))
    is_bare = face.glyph == plan.symbols.tiles.get(face.kind or "") and signs and not face.values
    if not note and shape == "line" and is_bare and not face.leads:
        note = spoken(face.kind or "")
    drawn = [_ground(shape, fill)]
    if signs in _RINGS:
        drawn.append(tag("circle.hollow", r=41, stroke=ink, fill=blend(fill, ink, 0.55)))
    elif signs:
        size = 40 if note or shape in ("line", "links") else 56
        middle = -6j if note and shape != "line" else 0
        drawn.append(label(signs, middle, size, 74, "bold", ink))
    if note:
        drawn.append(label(note, 33j, 18, 78, fill=ink))
    if face.owner:
        corner = 34 - 34j if shape in ("squares", "line") else 30 - 18j
        drawn.append(label(plan.symbols.owners[face.owner].letter, corner, 24, 26, "bold", INK))
    return drawn


def _colours(plan: BoardPlan, face: TileFace, layout: str) -> tuple[str, str]:
    """The ground's, and the ink's."""
    if face.owner:
        colour = plan.symbols.owners[face.owner].colour
        return blend(colour, "#ffffff", 0.68), blend(colour, INK, 0.35)
    ground = _LAYOUT_GROUNDS[plan.layouts.index(layout) % len(_LAYOUT_GROUNDS)]
    ground = ground if len(plan.layouts) > 1 else _GROUND
    if not face.kind or plan.symbols.tiles[face.kind] == PLAIN_TILE:
        return ground, INK
    number = list(plan.symbols.tiles).index(face.kind)
    return blend(ground, _SHADE, 0.3), _KIND_INKS[(number - 1) % len(_KIND_INKS)]


def _ground(shape: str, fill: str) -> Element:
    if shape == "hexes":
        return tag("polygon.tile", points=points(*corners(shape)), fill=fill)
    if shape == "links":
        return circle("circle.tile", 0, 38, fill)
    return box("rect.tile", 0, 100 + 100j, fill=fill)

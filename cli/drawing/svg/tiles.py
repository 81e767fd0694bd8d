"""Draws one tile about the origin, 100 wide: its ground, its signs, and whose it is."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.colours import WHITE, blend, readable
from rulelang.cli.drawing.faces import TileFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.geometry import corners
from rulelang.cli.drawing.svg.markup import INK, Point, box, circle, label, points, tag
from rulelang.cli.drawing.symbols import CROSSINGS, PLAIN_TILE

_GROUND = "#f7eed8"
_SHADE = "#a88d5c"
"""Darkens a special tile. A hue would be taken for an owner's."""
_LAYOUT_GROUNDS = ("#dcebc2", "#f1cdbb", "#f0e1bb", "#cde4f1", "#e4d9ee", "#e2e2dc")
RINGS = ("O", "○", "◯")
"""Drawn wider than a piece, so that they still show when one stands there."""
_KIND_INKS = ("#5d4a36", "#8a5a14", "#2f6b46", "#6b4a8c", "#1f6a80", "#8c3f4d", "#4c5670")
_ALL_SIDES = (1, -1, 1j, -1j)


def draw_tile(
    plan: BoardPlan, face: TileFace, layout: str, note: str = "", near: Iterable[Point] = _ALL_SIDES
) -> list[Element]:
    """`note` is written under the signs. `near` has a step towards each neighbour."""
    fill, ink = tile_colours(plan, face, layout)
    if face.glyph not in CROSSINGS or plan.shape != "squares":
        return [_ground(plan.shape, fill), *draw_signs(plan, face, fill, ink, note)]
    lines = tag("path.lines", d="".join(f"M0 0L{points(50 * way)}" for way in near), stroke=ink)
    dot = [circle("circle", 0, 9, ink)] * (face.glyph == CROSSINGS[1])
    # A point more hides the seams between tiles.
    board = box("rect", 0, 101 + 101j, fill=fill)
    return [board, lines, *dot, *draw_signs(plan, evolve(face, glyph=""), fill, ink, note)]


def draw_signs(plan: BoardPlan, face: TileFace, fill: str, ink: str, note: str) -> list[Element]:
    shape, symbols, drawn = plan.shape, plan.symbols, []
    glyph = "" if symbols.is_texture(face.kind, face.glyph) else face.glyph
    signs = " ".join(filter(None, ("✱" if glyph == "*" else glyph, *face.values)))
    is_bare = face.glyph == symbols.tiles.get(face.kind or "") and signs and not face.values
    if not note and shape == "line" and is_bare and not face.leads:
        note = symbols.called(face.kind or "")
    if face.figures and face.stack:
        drawn.append(label(" ".join(face.figures), -34 - 36j, 24, 30, "name"))
    elif face.figures:
        if shape == "line" and not (note or face.leads):
            note = plan.captions.get(face.figures[0], "")
        signs, note, ink = " ".join(face.figures), note or signs, readable(INK, fill, 4.5)
    if signs in RINGS:
        drawn.append(tag("circle.hollow", r=41, stroke=ink, fill=blend(fill, ink, 0.55)))
    elif signs:
        size = 40 if note or shape in ("line", "links") else 56
        middle = -6j if note and shape != "line" else 0
        colour = readable(face.colour, fill, 2) if face.colour else ink
        drawn.append(label(signs, middle, size, 74, "bold", colour))
    if note:
        drawn.append(label(note, 24j if shape == "links" else 33j, 18, 78, fill=ink))
    if face.owner:
        corner = {"links": 44 - 22j, "hexes": 30 - 18j}.get(shape, 34 - 34j)
        letter = symbols.owners[face.owner].letter
        drawn.append(label(letter, corner, 24, 26, "bold", readable(INK, fill, 4.5)))
    return drawn


def covered_sign(plan: BoardPlan, face: TileFace) -> Element | None:
    """A coloured kind, such as a hit, would be lost between a piece and its owner's ground."""
    colour = plan.symbols.colours.get(face.kind or "")
    if not (colour and face.owner and face.glyph) or plan.symbols.is_texture(face.kind, face.glyph):
        return None
    sign = label(face.glyph, -26 - 26j, 34, 36, "bold", readable(INK, colour))
    return tag("g", circle("circle.badge", -26 - 26j, 22, colour), sign)


def tile_colours(plan: BoardPlan, face: TileFace, layout: str) -> tuple[str, str]:
    """The ground's, and the ink's."""
    stated = plan.symbols.colours.get(face.kind or "")
    if face.owner:
        colour = plan.symbols.owners[face.owner].colour
        fill, ink = blend(colour, stated or WHITE, 0.68), blend(colour, INK, 0.35)
    elif stated:
        fill, ink = stated, INK
    else:
        usual = _LAYOUT_GROUNDS[plan.layouts.index(layout) % len(_LAYOUT_GROUNDS)]
        fill = plan.symbols.colours.get(layout) or (usual if len(plan.layouts) > 1 else _GROUND)
        ink = INK
        if face.kind and plan.symbols.tiles[face.kind] not in (PLAIN_TILE, *CROSSINGS):
            number = list(plan.symbols.tiles).index(face.kind)
            fill, ink = blend(fill, _SHADE, 0.3), _KIND_INKS[(number - 1) % len(_KIND_INKS)]
    return fill, readable(ink, fill)


def _ground(shape: str, fill: str) -> Element:
    if shape == "hexes":
        return tag("polygon.tile", points=points(*corners(shape)), fill=fill)
    if shape == "links":
        return circle("circle.tile", 0, 38, fill)
    return box("rect.tile", 0, 100 + 100j, fill=fill)

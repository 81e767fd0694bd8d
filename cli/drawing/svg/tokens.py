"""Draws pieces and items, each about the origin and to the scale of a tile of 100."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import WHITE, are_alike, blend, ink_on, readable
from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.svg import cards
from rulelang.cli.drawing.svg.cards import CARD
from rulelang.cli.drawing.svg.markup import INK, Point, box, circle, label, placed, tag
from rulelang.cli.drawing.svg.owners import badge, wash
from rulelang.cli.drawing.symbols import Owner, Symbols

_NOBODYS = (
    Owner("", "#c9a06a", INK),
    Owner("", "#4a4540", "#ffffff"),
    Owner("", "#f3ecdc", INK),
    Owner("", "#8b6b4a", "#ffffff"),
)
"""Things without an owner look like wood and stone, which no player's colour does."""
_DISC = "●"
"""A piece is drawn as a disc anyway, so its owner's letter can take this glyph's place."""
_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", "♚♛♜♝♞♟" * 2, strict=True))
"""These have a shape of their own, which is filled with the owner's colour."""
_FANS = {
    1: (1.0, [0j]),
    2: (0.8, [-18 + 16j, 16 - 14j]),
    3: (0.66, [-22 + 20j, 22 + 20j, -18j]),
    4: (0.62, [-22 + 22j, 22 + 22j, -22 - 22j, 22 - 22j]),
}
"""How large the different pieces of one tile are drawn, and where, from the bottom up."""


def piece(symbols: Symbols, face: PieceFace) -> Element:
    if face.is_back or face.signs:
        return placed(0, cards.draw(symbols, face, "tile", is_small=True), scale=0.9)
    number = list(symbols.pieces).index(face.kind)
    stated = symbols.colours.get(face.kind)
    look = Owner("", stated, ink_on(stated)) if stated else _NOBODYS[number % len(_NOBODYS)]
    look = symbols.owners[face.owner] if face.owner else look
    if face.glyph in _FIGURINES:
        return _figurine(_FIGURINES[face.glyph], look)
    is_plain, rim = face.glyph in ("", _DISC), stated if stated and face.owner else look.ink
    sign = look.letter if face.owner and is_plain else face.glyph
    return tag(
        "g",
        circle("circle.piece", 0, 36, look.colour),
        tag("circle.band" if stated and face.owner else "circle.rim", r=30, stroke=rim),
        label(sign, 0, 38 if sign.isalnum() else 48, 50, "bold", look.ink),
        circle("circle.vacant", 0, 42) if face.face_down else None,
        badge(look, 25 + 25j) if face.owner and not is_plain else None,
    )


def fan(count: int) -> tuple[float, Sequence[Point]]:
    return _FANS[min(count, len(_FANS))]


def stack(symbols: Symbols, faces: Sequence[PieceFace]) -> list[Element]:
    """The topmost few, fanned out. Alike pieces are drawn once, with their number."""
    scale, places = fan(len(faces))
    return [
        placed(place, piece(symbols, face), _count(face.count), scale=scale)
        for face, place in zip(faces[-len(places) :], places, strict=True)
    ]


def column(symbols: Symbols, faces: Sequence[PieceFace], step: Point, most: int) -> list[Element]:
    """One piece at each step. Of too many, the last bears the count of all."""
    total = sum(face.count for face in faces)
    shown = [face for face in faces for _ in range(min(face.count, most))][-most:]
    drawn = [placed(n * step, piece(symbols, face), scale=1.2) for n, face in enumerate(shown)]
    return drawn + [placed((most - 1) * step, _count(total), scale=1.3)] * (total > most)


def card(symbols: Symbols, item: str, owner: str | None = None) -> Element:
    look = symbols.owners[owner] if owner else None
    stated = symbols.colours.get(item)
    colour = look.colour if look else stated or _NOBODYS[-1].colour
    ink = readable(stated or blend(colour, INK, 0.3), wash(look), 2 if stated else 3)
    return tag(
        "g",
        box(
            "rect.card",
            0,
            CARD - (8 + 8j),
            rx=9,
            stroke=readable(colour, wash(look), 1.5),
            fill=wash(look),
        ),
        label(symbols.items[item], -8j, 56, 76, "bold", ink),
        label(symbols.called(item), 46j, 13, 80),
        badge(look, -27 - 47j) if look else None,
    )


def _figurine(glyph: str, look: Owner) -> Element:
    shape = label(glyph, 0, 88, 100, "figurine", look.colour)
    shape.set("stroke", WHITE if are_alike(look.colour, INK) else INK)
    return tag("g", shape, placed(27 + 27j, badge(look, 0), scale=0.8) if look.letter else None)


def _count(count: int) -> list[Element]:
    if count == 1:
        return []
    return [circle("circle.count", 27 - 27j, 16), label(str(count), 27 - 27j, 22, 26, "bold")]

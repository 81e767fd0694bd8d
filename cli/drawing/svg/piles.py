"""Draws a hand or a pile from the faces that are seen of it, to the scale of a card of 100."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.svg import cards, strokes
from rulelang.cli.drawing.svg.markup import Point, box, circle, label, placed, tag
from rulelang.cli.drawing.symbols import Symbols

CardMark = Literal["notable", "closed"]

_MOST_OF_A_PILE, _MOST_FANNED = 3, 13
_WIDEST = 760
"""Of a hand whose cards lie side by side."""
_FANNED, _STACKED = 37, 14
_RAISED = 14
_MARGIN = 6 + 6j


class DrawnPile(NamedTuple):
    corner: Point
    size: Point
    drawing: Element


def draw_pile(
    symbols: Symbols,
    faces: Sequence[PieceFace],
    facing: str,
    shape: cards.Shape,
    marks: Mapping[int, CardMark] | None = None,
) -> DrawnPile:
    """`faces` go from the bottom up, and `marks` are by their places among them.

    Where some are left out, the last bears the count of all.
    """
    size, marks = cards.SIZES[shape], marks or {}
    overlap = all(cards.can_be_fanned(symbols, face, shape) for face in faces)
    of_a_hand = _MOST_FANNED if overlap else int(_WIDEST // size.real)
    most = of_a_hand if facing == "hand" else _MOST_OF_A_PILE
    shown = sorted(sorted(range(len(faces)), key=marks.__contains__)[-most:])
    steps = (_step(symbols, faces[number], shape) for number in shown[:-1])
    lefts = list(accumulate(steps, initial=0.0))
    drawn = [
        placed(left - _RAISED * 1j * (n in marks), _card(symbols, faces[n], shape, marks.get(n)))
        for n, left in zip(shown, lefts, strict=False)
    ]
    crosses = (
        strokes.cross(left - size.real / 2 + 24 + 30j)
        for n, left in zip(shown, lefts, strict=False)
        if marks.get(n) == "closed"
    )
    count = placed(lefts[-1] + size / 2 - (24 + 24j), _count(len(faces)))
    drawing = tag(
        "g.pile",
        drawn or box("rect.vacant", 0, size - (8 + 8j), rx=8),
        crosses,
        count if len(faces) > len(shown) or (len(faces) > 1 and faces[-1].is_back) else None,
    )
    room = _MARGIN + _RAISED * 1j
    return DrawnPile(-size / 2 - room, size + lefts[-1] + room + _MARGIN, drawing)


def _step(symbols: Symbols, face: PieceFace, shape: cards.Shape) -> float:
    if face.is_back:
        return _STACKED
    return _FANNED if cards.can_be_fanned(symbols, face, shape) else cards.SIZES[shape].real


def _card(
    symbols: Symbols, face: PieceFace, shape: cards.Shape, mark: CardMark | None
) -> Iterator[Element]:
    yield cards.draw(symbols, face, shape, is_small=True)
    if mark == "notable":
        yield box("rect.ring", 0, cards.SIZES[shape] - (4 + 4j), rx=10)


def _count(count: int) -> list[Element]:
    return [circle("circle.count", 0, 25), label(str(count), 0, 30, 42, "bold")]

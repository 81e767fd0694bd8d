"""Draws the face or the back of one card, domino or square tile, about the origin."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import readable
from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import (
    INK,
    box,
    cells,
    circle,
    label,
    paragraph,
    placed,
    points,
    tag,
)
from rulelang.cli.drawing.svg.owners import badge, wash
from rulelang.cli.drawing.symbols import Symbols

Shape = Literal["card", "domino", "tile"]

CARD = 100 + 140j
SIZES: Mapping[Shape, complex] = {"card": CARD, "domino": 70 + 140j, "tile": 100 + 100j}
_EDGE = 8 + 8j
_BACK = "#3f5d73"
_LONGEST_TITLE = 32
_LONGEST_LABELLED = 16
"""A longer text is taken to be a sentence, which needs no heading."""
_MOST_EMBLEMS = 4
_CORNERS, _SLANT = (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j), (1 - 1j, -1 + 1j)
PIPS: Mapping[str, tuple[complex, ...]] = {
    "0": (),
    "1": (0,),
    "2": _SLANT,
    "3": (*_SLANT, 0),
    "4": _CORNERS,
    "5": (*_CORNERS, 0),
    "6": (*_CORNERS, 1, -1),
    "7": (*_CORNERS, 1, -1, 0),
    "8": (*_CORNERS, 1, -1, 1j, -1j),
    "9": (*_CORNERS, 1, -1, 1j, -1j, 0),
}


class _Value(NamedTuple):
    sign: str
    name: str
    word: str

    @property
    def is_number(self) -> bool:
        return self.sign == self.word and bool(re.fullmatch(r"-?\d+", self.sign))

    @property
    def is_short(self) -> bool:
        return self.is_number or self.sign != self.word or cells(self.sign) <= 2


def draw(symbols: Symbols, face: PieceFace, shape: Shape, *, is_small: bool = False) -> Element:
    """One that `is_small` leaves out the small print."""
    look, size = symbols.owners[face.owner] if face.owner else None, SIZES[shape] - _EDGE
    if face.is_back:
        return _back(size, look.colour if look else _BACK, badge(look, 0) if look else None)
    paper, values = wash(look), _values(symbols, face)
    ink = readable(face.colour or symbols.colours.get(face.kind, INK), paper, 2.2)
    if shape == "domino":
        content = _halves(face.signs, ink)
    elif _are_an_index(values) and (is_small or not face.texts):
        content = _indexed(values, ink, has_corners=shape == "card", is_small=is_small)
    else:
        content = _titled(
            symbols.called(face.kind), values, face.texts, size, ink, is_small=is_small
        )
    edge = readable(look.colour, paper, 1.5) if look else "#8d8272"
    style = "rect.card.peeked" if face.face_down else "rect.card"
    corner = complex(12 - size.real / 2, size.imag / 2 - 12)
    return tag(
        "g.front",
        box(style, 0, size, rx=8, stroke=edge, fill=paper),
        content,
        placed(corner, badge(look, 0), scale=0.6) if look else None,
    )


def can_be_fanned(symbols: Symbols, face: PieceFace, shape: Shape) -> bool:
    """Whether its left edge shows all that there is to see."""
    return face.is_back or (shape == "card" and _are_an_index(_values(symbols, face)))


def _values(symbols: Symbols, face: PieceFace) -> list[_Value]:
    """A piece with nothing printed on it shows its kind."""
    found = [_Value(sign, *words) for sign, words in zip(face.signs, face.captions, strict=True)]
    return found or [_Value(symbols.pieces[face.kind], "", symbols.called(face.kind))]


def _are_an_index(values: Sequence[_Value]) -> bool:
    """As on a playing card. Two numbers would have to say which is which."""
    is_plain = len(values) <= 2 and all(value.is_short for value in values)
    return is_plain and sum(value.is_number for value in values) <= 1


def _back(size: complex, colour: str, mark: Element | None) -> Element:
    """It looks the same upside down, and its pale margin forgives a crooked cut."""
    inner = size - (12 + 12j)
    across, down = inner.real / 2 - 7, (inner.imag / 2 - 7) * 1j
    lozenges = (
        tag("polygon.lozenge", points=points(*(share * p for p in (across, down, -across, -down))))
        for share in (1, 0.72, 0.44)
    )
    return tag(
        "g.back",
        box("rect.margin", 0, size, rx=8),
        box("rect", 0, inner, rx=4, fill=colour),
        lozenges,
        mark,
    )


def _halves(signs: Sequence[str], ink: str) -> Iterator[Element]:
    yield tag("path.divider", d="M-24 0H24")
    for sign, middle in zip(signs, (-33j, 33j), strict=False):
        if sign in PIPS:
            yield from (circle("circle.pip", middle + 16 * pip, 6, ink) for pip in PIPS[sign])
        else:
            yield label(sign, middle, 36, 50, "bold", ink)


def _indexed(
    values: Sequence[_Value], ink: str, *, has_corners: bool, is_small: bool
) -> Iterator[Element]:
    """The rank comes before the suit."""
    signs = sorted((value.sign for value in values), key=lambda sign: not sign.isalnum())
    only = values[0] if len(values) == 1 and not is_small else None
    name = only.word if only and only.word != only.sign else ""
    between = " " if all(sign.isalnum() for sign in signs) else ""
    if not has_corners:
        yield label(between.join(signs), -7j if name else 0, 56, 76, "bold", ink)
    elif is_small:
        yield label(signs[-1], 14 + 30j, 48, 52, "bold", ink)
        yield from _corner(signs, 33, ink)
    else:
        yield label(between.join(signs), 0, 50 if only else 32, 58, "bold", ink)
        yield from (placed(0, _corner(signs, 17, ink), degrees=turn) for turn in (0, 180))
    if name:
        yield label(name, 33j, 12, 48 if has_corners else 76)


def _corner(signs: Sequence[str], size: float, ink: str) -> Iterator[Element]:
    style = "bold.underlined" if signs in (["6"], ["9"]) else "bold"
    for row, sign in enumerate(signs):
        at = complex(0.45 * size - 42, (0.95 * row + 0.6) * size - 63)
        yield label(sign, at, size, size, style, ink)


def _titled(
    kind: str,
    values: Sequence[_Value],
    texts: Sequence[str],
    size: complex,
    ink: str,
    *,
    is_small: bool,
) -> Iterator[Element]:
    """A title, then a row of numbers and glyphs, and then whatever else it says."""
    names = (v for v in values if not v.is_number and v.word != v.name and cells(v.word) > 2)
    title = next((value for value in names if cells(value.word) <= _LONGEST_TITLE), None)
    emblems = [value for value in values if value.is_short][:_MOST_EMBLEMS]
    lines = [_line(value) for value in values if value is not title and value not in emblems]
    lines += texts
    heading, width = capital(title.word if title else kind), size.real - 12
    top, bottom = 4 - size.imag / 2, size.imag / 2 - 6
    if is_small:
        lines, heading = [], heading if title or emblems or not lines else lines[0]
    head = (bottom - top) * (0.2 if lines or (emblems and not is_small) else 0.5 if emblems else 1)
    row = 0 if not emblems else 0.27 * size.imag if lines else bottom - top - head
    largest = 24 if is_small or not (lines or emblems) else 13
    yield paragraph([heading], (top + head / 2) * 1j, complex(width, head), largest, "bold", ink)
    for number, value in enumerate(emblems):
        room = width / len(emblems)
        at = complex(room * (number + 0.5) - width / 2, top + head + row / 2)
        height = min(row * (0.8 if is_small else 0.62), 46, 1.1 * room)
        caption = value.name if value.sign == value.word else value.word
        yield label(value.sign, at - (0 if is_small else 4j), height, room - 3, "bold", ink)
        if not is_small and value is not title:
            yield label(caption, at + height * 0.5j, 6.5, room - 2, "faint")
    if lines:
        top += head + row
        yield tag("path.divider", d=f"M{points(top * 1j - width / 2, top * 1j + width / 2)}")
        yield paragraph(lines, (top + bottom + 2) * 0.5j, complex(width, bottom - top - 4), 8.5)


def _line(value: _Value) -> str:
    is_bare = value.word == value.name or cells(value.word) > _LONGEST_LABELLED
    return value.word if is_bare else f"{capital(value.name)}: {value.word}"

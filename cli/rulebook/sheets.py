"""Lays things out on sheets of paper, at their true size in millimetres."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from math import prod
from xml.etree.ElementTree import Element

from attrs import frozen

from rulelang.cli.drawing.svg.markup import Content, Point, label, placed, points, tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker

PAPERS = {"a4": 210 + 297j, "letter": 215.9 + 279.4j}
MARGIN = 10 + 12j
FLAP = 8
"""The strip by which one part of a board is glued under the next."""
SMALLEST_TILE, LARGEST_TILE = 19, 42
_HEAD = 9
_GROUP_HEAD = 8
_GUTTER = 3
"""Between a fold and the nearest card."""

Spans = tuple[tuple[float, float], ...]


@frozen
class Spread:
    """How a drawing is spread over sheets."""

    scale: float
    columns: Spans
    rows: Spans
    is_sideways: bool

    @property
    def parts(self) -> int:
        return len(self.columns) * len(self.rows)


@frozen
class CutOuts:
    """Things of one size, to be cut out along a grid."""

    heading: Phrase
    size: Point
    cells: Sequence[Element]
    """Each drawn about its own centre."""
    is_ruled: bool = True


def room(paper: Point) -> Point:
    """What a sheet has below its heading. A millimetre is spared, lest it spill onto a second."""
    return paper - 2 * MARGIN - (_HEAD + 1) * 1j


def sheet(speaker: Speaker, paper: Point, name: Phrase, *content: Content) -> Element:
    size, title = room(paper) + _HEAD * 1j, speaker.plain(name)
    ruler = tag("path.ruler", d="M0 0V2H50V0M10 1V2M20 1V2M30 1V2M40 1V2")
    heading = label(title, 3j, 4, size.real - 68, "heading")
    scale = placed(
        size.real - 50.5 + 2j, ruler, label(speaker.plain(say("kit-ruler")), -6 + 1j, 2.8, 12)
    )
    drawing = tag(
        "svg",
        heading,
        scale,
        placed(_HEAD * 1j, content),
        viewBox=points(0, size),
        width=f"{size.real:.1f}mm",
        role="img",
        aria_label=title,
    )
    return tag("div.sheet", drawing)


def split(corner: Point, size: Point, paper: Point) -> Spread:
    """The fewest sheets on which a tile, of 100, is large enough. It then grows to fill them."""
    upright = room(paper)
    options = []
    for is_sideways, space in ((False, upright), (True, complex(upright.imag, upright.real))):
        columns, across = _divided(corner.real, size.real, space.real)
        rows, down = _divided(corner.imag, size.imag, space.imag)
        options.append(Spread(min(across, down, LARGEST_TILE / 100), columns, rows, is_sideways))
    # Sideways is harder to read and to join, so it must be clearly better.
    return min(options, key=lambda o: (o.parts, -o.scale / (1.2 if o.is_sideways else 1)))


def _divided(start: float, length: float, space: float) -> tuple[Spans, float]:
    """The spans of the sheets, which meet between tiles, and the scale at which they fit."""
    parts = 1
    while True:
        cuts = (round((start + length * n / parts - 50) / 100) * 100 + 50 for n in range(1, parts))
        spans = tuple(pairwise([start, *cuts, start + length]))
        scale = (space - FLAP * (parts > 1)) / max(end - begin for begin, end in spans)
        if scale * 100 >= SMALLEST_TILE:
            return spans, scale
        parts += 1


def packed(speaker: Speaker, groups: Sequence[CutOuts], paper: Point) -> Iterator[list[Element]]:
    """The content of each sheet. A group goes on from one sheet to the next."""
    space, page, top = room(paper), list[Element](), 0.0
    for group in groups:
        across = max(int((space.real - 1) // group.size.real), 1)
        rows = [group.cells[n : n + across] for n in range(0, len(group.cells), across)]
        for number, row in enumerate(rows):
            if page and top + group.size.imag + _GROUP_HEAD * (number == 0) > space.imag - 0.5:
                yield page
                page, top = [], 0
            if number == 0 or not page:
                page.append(
                    label(speaker.plain(group.heading), (top + 5) * 1j, 3.3, space.real, "advice")
                )
                top += _GROUP_HEAD
            for left, cell in zip(count(0.5, group.size.real), row):
                corner = complex(left, top)
                page.append(placed(corner + group.size / 2, cell))
                if group.is_ruled:
                    page.append(cut_line(corner, group.size))
            top += group.size.imag
    if page:
        yield page


def folded(
    speaker: Speaker, group: CutOuts, backs: Sequence[Element], paper: Point
) -> Iterator[list[Element]]:
    """The content of sheets that fold down the middle, so that each back meets its front."""
    space = room(paper)
    half = complex(space.real / 2 - _GUTTER - 0.5, space.imag - _GROUP_HEAD - 0.5)

    def grid(size: Point) -> tuple[int, int]:
        return int(half.real // size.real), int(half.imag // size.imag)

    size = max(group.size, complex(group.size.imag, group.size.real), key=lambda s: prod(grid(s)))
    (across, down), turn, middle = grid(size), 90 * (size != group.size), space.real / 2
    for first in range(0, len(group.cells), across * down):
        page = [
            label(speaker.plain(group.heading), 5j, 3.3, space.real, "advice"),
            tag("path.fold", d=f"M{points(middle + _GROUP_HEAD * 1j, middle + space.imag * 1j)}"),
        ]
        for number, front in enumerate(group.cells[first : first + across * down]):
            row, column = divmod(number, across)
            aside = _GUTTER + (across - column - 0.5) * size.real
            at = complex(middle, _GROUP_HEAD + (row + 0.5) * size.imag)
            page += [
                placed(at - aside, front, degrees=turn),
                cut_line(at - aside - size / 2, size),
                placed(at + aside, backs[first + number], degrees=-turn),
            ]
        yield page


def cut_line(corner: Point, size: Point) -> Element:
    return tag("rect.cut", x=corner.real, y=corner.imag, width=size.real, height=size.imag)

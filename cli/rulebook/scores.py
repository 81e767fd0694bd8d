"""The kit's score sheets, for the variables that players must write down."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import Point, box, label, placed
from rulelang.cli.drawing.svg.owners import badge
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook.box import Score
from rulelang.cli.rulebook.sheets import cut_line, room

_ROW = 9
_STUB = 48
"""The width of the column that names the rows."""
_FEWEST_COLUMNS = 4


def score_sheets(
    symbols: Symbols, score: Score, seats: Sequence[str], paper: Point
) -> Iterator[list[Element]]:
    """The content of each sheet. A short table is repeated, for several games."""
    space = room(paper) - (1 + 1j)
    fit = int(space.imag // _ROW) - 1
    rows = [*score.keys, *score.totals] or [""] * fit
    rounds = max(_FEWEST_COLUMNS // len(seats), 1) if score.keys else 1
    columns = list(seats) * rounds if score.is_each else [""] * _FEWEST_COLUMNS
    if score.is_secret and score.keys:
        # Each player gets a sheet of their own, to keep out of sight.
        yield from (
            page
            for seat in seats
            for page in score_sheets(symbols, evolve(score, is_secret=False), [seat], paper)
        )
        return
    for first in range(0, len(rows), fit):
        part = rows[first : first + fit]
        ticked = score.is_ticked * (len(score.keys) - first)
        tops = range(0, (fit + 1 - len(part)) * _ROW, (len(part) + 2) * _ROW)
        yield [placed(top * 1j, _table(symbols, columns, part, ticked, space.real)) for top in tops]


def _table(
    symbols: Symbols, columns: Sequence[str], rows: Sequence[str], ticked: int, room: float
) -> Iterator[Element]:
    """So many of the first rows have boxes to tick."""
    stub = _STUB * any(rows)
    cell = complex((room - stub) / len(columns), _ROW)
    for number, name in enumerate(rows if stub else (), 1):
        yield cut_line(0.5 + number * _ROW * 1j, complex(stub, _ROW))
        yield label(capital(name), 3 + (number + 0.5) * _ROW * 1j, 4.2, stub - 4, "heading")
    for column, seat in enumerate(columns):
        left = 0.5 + stub + column * cell.real
        if seat:
            yield placed(left + 5 + 4.5j, badge(symbols.owners[seat], 0), scale=0.25)
            name = capital(symbols.called(seat))
            yield label(name, left + 10 + 4.5j, 4.5, cell.real - 11, "heading")
        for number in range(len(rows) + 1):
            corner = complex(left, number * _ROW)
            yield cut_line(corner, cell)
            if 0 < number <= ticked:
                yield box("rect.tick", corner + cell / 2, 4.5 + 4.5j)

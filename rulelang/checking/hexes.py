"""Works out where the cells of a map of hexes lie. Places along a row are in half cells."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulelang.diagnostics import Span
from rulelang.syntax.tree import Line
from rulelang.variants.stacking import Stack

_Rows = list[list[int]]


class Misaligned(Exception):
    def __init__(self, message: str, span: Span, hint: str) -> None:
        super().__init__(message)
        self.message, self.span, self.hint = message, span, hint


def hex_files(rows: Sequence[Line]) -> _Rows:
    """The file of each cell of each row, counted from anywhere. Raises `Misaligned`."""
    return _files(_centred(rows) if _interlock(rows) else _as_drawn(rows))


def drawn_otherwise(stack: Stack) -> Iterator[Span]:
    """For each map that is taken as centred but drawn as another shape, a row that is moved."""
    boards = (d.line for d in stack.declarations if d.line.verb == "board")
    lines = (line for board in boards if board.words[0].text == "hexes" for line in board.body)
    for rows in (line.body for line in lines if line.verb in ("map", "layout")):
        try:
            taken, drawn = hex_files(rows), _files(_as_drawn(rows))
        except Misaligned:
            continue
        # Rows that all begin at the margin are no drawing, and `_as_drawn` has refused them.
        yield from [row.span for row, a, b in zip(rows, taken, drawn, strict=True) if a != b][:1]


def _interlock(rows: Sequence[Line]) -> bool:
    return all((len(above.words) - len(row.words)) % 2 for above, row in pairwise(rows))


def _files(places: _Rows) -> _Rows:
    """Each rank shifts the files by half a cell."""
    top = next((row[0] - depth for depth, row in enumerate(places) if row), 0)
    return [[(place - depth - top) // 2 for place in row] for depth, row in enumerate(places)]


def _centred(rows: Sequence[Line]) -> _Rows:
    return [list(range(-len(row.words), len(row.words), 2)) for row in rows]


def _as_drawn(rows: Sequence[Line]) -> _Rows:
    edges = [list(_edges(row)) for row in rows]
    # Cells of several widths line up either by their left edges or by their right.
    sides = ([[edge[side] for edge in row] for row in edges] for side in (0, 1))
    columns = min(sides, key=lambda side: len(_distances(side)))
    distances = _distances(columns)
    pitch = max(sorted(distances), key=distances.__getitem__, default=2)
    places: _Rows = []
    for n, row in enumerate(rows):
        if not row.words:
            raise Misaligned(
                "This row has no cells.", row.span, "Write `-` where there is no tile."
            )
        cells, rest = divmod(columns[n][0] - columns[max(n - 1, 0)][0], pitch)
        if n and not rest:
            message = "This row is not half a cell to the side of the one above."
            hint = "Indent it so that each cell stands between two of the row above."
            raise Misaligned(message, row.words[0].span, hint)
        places.append([places[-1][0] + 2 * cells + 1 if n else 0])
        for at, word in enumerate(row.words[1:], 1):
            cells, rest = divmod(columns[n][at] - columns[n][at - 1], pitch)
            if edges[n][at][0] - edges[n][at - 1][1] == 1:
                cells, rest = 1, 0
            if rest:
                hint = "Space the cells evenly, and write `-` where there is no tile."
                raise Misaligned("This cell is out of line with the others.", word.span, hint)
            places[-1].append(places[-1][-1] + 2 * cells)
    return places


def _distances(columns: _Rows) -> Counter[int]:
    return Counter(b - a for row in columns for a, b in pairwise(row))


def _edges(row: Line) -> Iterator[tuple[int, int]]:
    """The columns in which each cell begins and ends, as an editor shows them."""
    text, column, done = row.span.source.text, 0, row.span.start
    for word in row.words:
        start = column + len(text[done : word.span.start].expandtabs(4))
        column, done = start + max(sum(map(_width, word.text)), 1), word.span.end
        yield start, column


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1

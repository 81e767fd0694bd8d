"""A board of points, as in backgammon: the top row hangs, and the bottom row stands."""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve, frozen
from rich.cells import cell_len

from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.placement import Placement
from rulelang.cli.terminal.board.cells import CellRow
from rulelang.cli.terminal.board.scale import Scale
from rulelang.cli.terminal.runs import DOT, Fitter, TextRun, against, width

FELT = "#38634d"
_SIZES = ((7, 12), (7, 10), (5, 10), (5, 8), (5, 6), (3, 8), (3, 6), (3, 5), (3, 4), (3, 3))
_BOX = 7
"""How wide a tile between the points may grow, to show a count of each of two colours."""


@frozen(slots=False)
class PointScale(Scale):
    """`down` is a point's length, without the line of its name."""

    @cached_property
    def margin(self) -> int:
        return max(_BOX - self.across, 0) // 2 * (self.placement.height > 2)

    @property
    def width(self) -> int:
        return 2 * self.margin + self.placement.width * self.across // 2

    @property
    def height(self) -> int:
        return self.lines(self.placement.height - 1)[0] + 1

    def lines(self, row: int) -> range:
        """Those of a row's tiles, from that of their names onwards."""
        leaning = self.placement.leaning(row)
        if leaning > 0:
            return range(self.down + 1)
        top = self.down + 2 * row - 1 if row else 0
        return range(top + self.down, top - 1, -1) if leaning else range(top, top + 2)

    def middle(self, row: int) -> int:
        return self.lines(row)[1]

    @cached_property
    def columns(self) -> dict[str, range]:
        found = {}
        for row, tiles in enumerate(self.rows):
            lefts = [left for left, _ in tiles]
            for left, name in tiles:
                free = min([_BOX, *(abs(other - left) for other in lefts if other != left)])
                wider = 0 if self.placement.leaning(row) else max(free - self.across, 0) // 2
                found[name] = range(left - wider, left + self.across + wider)
        return found

    def tiles_on(self, line: int) -> list[str]:
        rows = (tiles for row, tiles in enumerate(self.rows) if line in self.lines(row))
        return [name for tiles in rows for _, name in tiles]

    def tile_at(self, column: int, line: int) -> str | None:
        return next((name for name in self.tiles_on(line) if column in self.columns[name]), None)


def point_scales(placement: Placement, least: int) -> list[Scale]:
    """A point is an odd number of columns wide, so that it has a middle."""
    sizes = dict.fromkeys((max(across, least | 1), down) for across, down in _SIZES)
    return [PointScale(placement, "points", *size) for size in sizes]


def taper(line: CellRow, columns: range, share: float, colour: str) -> None:
    """One line of a point, at this share of its full width."""
    halves, middle = max(round(len(columns) * share), 1), columns[len(columns) // 2]
    whole = (halves - 1) // 2
    line.fill(range(middle - whole, middle + whole + 1), colour)
    if halves % 2 == 0:
        line.write(middle - whole - 1, TextRun("▐", colour, bold=False))
        line.write(middle + whole + 1, TextRun("▌", colour, bold=False))


def on_point(
    fitter: Fitter, scale: Scale, tile: TileFace, depth: int, colour: str | None
) -> list[TextRun]:
    """What stands on a point of this colour, so many lines from its base."""
    pieces = _column(fitter, tile.stack, scale.across, scale.down)
    if depth < len(pieces):
        return _rounded(pieces[depth], scale.across) if colour else [pieces[depth]]
    if depth == len(pieces) and (signs := fitter.ground(tile, scale.across)):
        return against(colour, signs)
    return [] if colour or depth > 2 else [DOT]


def _column(fitter: Fitter, stack: Sequence[PieceFace], room: int, length: int) -> list[TextRun]:
    """A piece for each line, from the base. Of too many, the last bears the count of all."""
    total = sum(face.count for face in stack)
    pieces = [face for face in stack for _ in range(min(face.count, length))][-length:]
    counts = [""] * (len(pieces) - 1) + [str(total) * (total > length)]
    return [_token(fitter, face, n, room) for face, n in zip(pieces, counts, strict=False)]


def _rounded(token: TextRun, room: int) -> list[TextRun]:
    """With its colour on each side, and a gap to the pieces of the next point."""
    (token,) = against(FELT, [token])
    spare = room - width([token])
    if spare > 3 or spare == 1:
        padded = token.text.center(len(token.text) + (spare - 2 if spare > 1 else 1))
        return [evolve(token, text=padded)]
    if spare and token.background:
        return [TextRun("▐", token.background), token, TextRun("▌", token.background)]
    return [token]


def _token(fitter: Fitter, face: PieceFace, count: str, room: int) -> TextRun:
    ways = (fitter.token(face, count), fitter.token(face, count, bare=True))
    return next((way for way in ways if cell_len(way.text) <= room), fitter.token(face, bare=True))

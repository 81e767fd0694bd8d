"""Paints a board one line at a time, so that a huge board costs only what is on the screen."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import groupby

from attrs import evolve, field, frozen
from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style

from rulelang.cli.drawing.faces import TileFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.symbols import PLAIN_TILE, blend
from rulelang.cli.terminal.board.runs import FAINT, Fitter, TextRun, width
from rulelang.cli.terminal.board.scale import Scale, scales

LAST_MOVE = "#65529e"
OPEN = "#a5dfb9"
DEARER = "#256490"
_WHITE = "#ffffff"
_NAME = "#a4a9b3"
_DARK = "#14261c"
_SHADES = ("#30343b", "#3b3f49", "#272a30")
_AREA_SHADES = ("#63564a", "#54485c", "#46585a")
_AREA_DOTS = (":", "'", ",")


@frozen
class Highlights:
    last: Collection[str] = ()
    open: Mapping[str, int] = field(factory=dict)
    """The tiles that can be picked, each with how much more it costs."""
    picked: Collection[str] = ()
    cursor: str | None = None
    quiet: bool = False
    """Open tiles get only a dot, where so many are open that a shade would drown the board."""


class TextPainter:
    """Without `shaded`, characters stand in for all that backgrounds would show."""

    def __init__(self, plan: BoardPlan, *, shaded: bool) -> None:
        self.plan = plan
        self.shaded = shaded
        self.fitter = Fitter(plan.symbols)
        self._spots = plan.placement.spots
        self.scales = scales(plan.placement, plan.shape, plan.symbols) if self._spots else []
        self._area_of = {tile: n for n, tiles in enumerate(plan.areas.values()) for tile in tiles}

    def line(
        self, scale: Scale, tiles: Mapping[str, TileFace], marks: Highlights, number: int
    ) -> list[Segment]:
        line = _CellRow(scale.width + scale.across)
        for column, text in scale.lettering.get(number, {}).items():
            line.write(column, TextRun(text, FAINT, bold=False))
        for row in scale.rows_near(number):
            insets = [scale.inset(row, half) for half in (2 * number, 2 * number + 1)]
            if insets == [None, None]:
                continue
            for left, name in scale.rows[row]:
                shade = self._shade(name, tiles[name], marks) if self.shaded else None
                for half, inset in enumerate(insets):
                    if inset is not None:
                        line.paint(half, left + inset, left + scale.tile_width - inset, shade)
                self._decorate(line, scale, tiles[name], marks, name, number)
        return line.segments()

    def sample(self, name: str) -> TextRun:
        """How an empty tile of an area looks."""
        area = list(self.plan.areas).index(name)
        if self.shaded:
            return TextRun(f" {_AREA_DOTS[area]} ", FAINT, _AREA_SHADES[area])
        return TextRun(_AREA_DOTS[area], FAINT)

    def _shade(self, name: str, tile: TileFace, marks: Highlights) -> str:
        x, y = self._spots[name]
        shade = _SHADES[x % 3 if self.plan.shape == "hexes" else (x // 2 + y) % 2]
        if name in self._area_of:
            shade = blend(shade, _AREA_SHADES[self._area_of[name]], 0.7)
        shade = self.fitter.tint(tile, shade)
        if name in marks.open and not marks.quiet:
            shade = blend(shade, DEARER if marks.open[name] else OPEN, 0.75)
        elif name in marks.last:
            shade = blend(shade, LAST_MOVE, 0.75)
        return blend(shade, _WHITE, 0.18) if name in (marks.cursor, *marks.picked) else shade

    def _decorate(
        self,
        line: "_CellRow",
        scale: Scale,
        tile: TileFace,
        marks: Highlights,
        name: str,
        number: int,
    ) -> None:
        x, row = self._spots[name]
        left, room = scale.left(x), scale.tile_width
        is_bright = self.shaded and not marks.quiet and marks.open.get(name) == 0
        is_large = self.shaded and scale.down > 2 and not scale.is_named
        if is_large and tile.stack:
            self._disc(line, scale, left, row, number, self.fitter.token(tile.stack[-1]))
        if scale.is_named and number == row * scale.down:
            left, room = self._label(line, scale, tile, name, _DARK if is_bright else _NAME)
        if number != scale.middle(row):
            return
        edges = self._edges(name, marks, has_piece=bool(tile.stack) and not is_large)
        runs = self._content(name, tile, marks, room, scale)
        if tile.stack and is_large:
            apart = " " * (width(runs) < room - 3)
            runs = [r if r.background else evolve(runs[0], text=apart + r.text) for r in runs]
        elif tile.stack and self.shaded:
            runs = _padded(runs, room - len(edges))
        if is_bright:
            runs = [r if r.background else evolve(r, ink=blend(r.ink, _DARK, 0.75)) for r in runs]
        column = left + (room - width(runs)) // 2
        for run in runs:
            line.write(column, run)
            column += cell_len(run.text)
        if edges and not (scale.is_named and room < 3):
            line.frame(left, left + room - 1, edges, _DARK if is_bright else _WHITE)

    def _label(
        self, line: "_CellRow", scale: Scale, tile: TileFace, name: str, ink: str
    ) -> tuple[int, int]:
        """Writes a tile's name, and gives the column and the room that are left for the rest."""
        left, room = scale.left(self._spots[name][0]), scale.tile_width
        label = name if cell_len(name) <= room else set_cell_size(name, room - 1) + "…"
        if scale.tile_rows > 1:
            line.write(left + (room - cell_len(label)) // 2, TextRun(label, ink, bold=False))
            return left, room
        needed = width(self.fitter.stack(tile.stack, room))
        taken = max(cell_len(label), 2)
        if taken + needed > room:
            return left, room
        line.write(left + taken - cell_len(label), TextRun(label, ink, bold=False))
        return left + taken, room - taken

    def _content(
        self, name: str, tile: TileFace, marks: Highlights, room: int, scale: Scale
    ) -> list[TextRun]:
        more = marks.open.get(name)
        note = f"+{more}" if more else ""
        if tile.stack:
            runs, glyph = self.fitter.stack(tile.stack, room), tile.glyph
            under = [run for run in self.fitter.ground(tile, room) if run.text == glyph]
            return runs + under if width(runs + under) <= room - 1 else runs
        runs = self.fitter.ground(tile, room - (scale.is_named and not scale.gap))
        if note and width(runs) + len(note) <= room - 2 * (name == marks.cursor):
            return [*runs, TextRun(note, "#bfe3f5", bold=False)]
        if runs or (scale.is_named and more is None):
            return runs
        if more is not None:
            return [TextRun("•", OPEN)]
        dot = _AREA_DOTS[self._area_of[name]] if name in self._area_of else PLAIN_TILE
        return [TextRun(dot, FAINT, bold=False)]

    def _edges(self, name: str, marks: Highlights, *, has_piece: bool) -> str:
        if name == marks.cursor:
            return "[]"
        if name in marks.picked:
            return "{}"
        # A small piece hides most of its tile's shade.
        if name in marks.open and ((has_piece and not marks.quiet) or not self.shaded):
            return "()"
        return "<>" if name in marks.last and not self.shaded else ""

    def _disc(
        self, line: "_CellRow", scale: Scale, left: int, row: int, number: int, run: TextRun
    ) -> None:
        for half in (0, 1):
            depth = scale.down - scale.from_middle(row, 2 * number + half)
            if depth > 0:
                inset = 1 + (depth == 1) + (scale.across > 9)
                line.paint(half, left + inset, left + scale.across - inset, run.background)


def _padded(runs: list[TextRun], room: int) -> list[TextRun]:
    """A piece is easier to see with some of its colour on each side."""
    last = max((n for n, run in enumerate(runs) if run.background), default=None)
    spare = room - width(runs)
    if last is None or spare < 1 or (spare == 1 and last):
        return runs
    runs = [evolve(runs[0], text=" " + runs[0].text), *runs[1:]]
    runs[last] = evolve(runs[last], text=runs[last].text + " " * (spare > 1))
    return runs


class _CellRow:
    """One line of characters over two half rows of colour."""

    def __init__(self, size: int) -> None:
        self._halves: tuple[list[str | None], ...] = ([None] * size, [None] * size)
        self._runs: list[TextRun | None] = [None] * size

    def paint(self, half: int, start: int, end: int, colour: str | None) -> None:
        self._halves[half][start:end] = [colour] * (end - start)
        self._runs[start:end] = [None] * (end - start)

    def write(self, column: int, run: TextRun) -> None:
        """The later columns of a wide glyph hold empty runs."""
        signs = list(run.text) if run.text.isascii() else _by_column(run.text)
        self._runs[column : column + len(signs)] = [evolve(run, text=sign) for sign in signs]

    def frame(self, first: int, last: int, edges: str, ink: str) -> None:
        """Each edge goes where it hides nothing."""
        for column, edge in zip((first, last), edges, strict=True):
            run = self._runs[column]
            if run is None:
                self._runs[column] = TextRun(edge, ink)
            elif run.text == " ":
                self._runs[column] = evolve(run, text=edge)

    def segments(self) -> list[Segment]:
        cells = map(_cell, self._runs, *self._halves)
        merged = groupby(cells, key=lambda cell: cell[1:])
        segments = [Segment("".join(c[0] for c in alike), _style(*key)) for key, alike in merged]
        if segments and not segments[-1].style:
            segments[-1] = Segment(segments[-1].text.rstrip())
        return segments


def _by_column(text: str) -> list[str]:
    core = text.strip(" ")
    before, after = text.partition(core)[::2]
    return [*before, core, *[""] * (cell_len(core) - 1), *after]


def _cell(
    run: TextRun | None, upper: str | None, lower: str | None
) -> tuple[str, str | None, str | None, bool]:
    if run:
        return run.text, run.ink, run.background or upper, run.bold
    if upper == lower:
        return " ", None, upper, False
    return ("▀", upper, lower, False) if upper else ("▄", lower, None, False)


@cache
def _style(ink: str | None, background: str | None, bold: bool) -> Style:
    return Style(color=ink, bgcolor=background, bold=bold or None)

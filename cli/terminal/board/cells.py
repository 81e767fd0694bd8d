"""One line of a board, cell by cell, until it is joined into segments."""

from functools import cache
from itertools import groupby

from attrs import evolve
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from rulelang.cli.terminal.runs import TextRun


class CellRow:
    """One line of characters over two half rows of colour."""

    def __init__(self, size: int) -> None:
        self._halves: tuple[list[str | None], ...] = ([None] * size, [None] * size)
        self._runs: list[TextRun | None] = [None] * size

    def paint(self, half: int, start: int, end: int, colour: str | None) -> None:
        self._halves[half][start:end] = [colour] * (end - start)
        self._runs[start:end] = [None] * (end - start)

    def fill(self, columns: range, colour: str | None) -> None:
        for half in (0, 1):
            self.paint(half, columns.start, columns.stop, colour)

    def write(self, column: int, *runs: TextRun) -> None:
        """The later columns of a wide glyph hold empty runs."""
        signs = [evolve(run, text=sign) for run in runs for sign in _by_column(run.text)]
        self._runs[column : column + len(signs)] = signs

    def frame(self, first: int, last: int, edges: str, ink: str) -> None:
        """Each edge goes where it hides nothing."""
        for column, edge in zip((first, last), edges, strict=True):
            run = self._runs[column]
            if run is None:
                self._runs[column] = TextRun(edge, ink)
            elif run.text == " ":
                self._runs[column] = evolve(run, text=edge)
            elif run.text in ("─", "▐", "▌"):
                self._runs[column] = TextRun(edge, ink)

    def segments(self) -> list[Segment]:
        cells = map(_cell, self._runs, *self._halves)
        merged = groupby(cells, key=lambda cell: cell[1:])
        segments = [Segment("".join(c[0] for c in alike), _style(*key)) for key, alike in merged]
        if segments and not segments[-1].style:
            segments[-1] = Segment(segments[-1].text.rstrip())
        return segments


def _by_column(text: str) -> list[str]:
    if text.isascii() or all(cell_len(sign) == 1 for sign in text):
        return list(text)
    core = text.strip(" ")
    before, after = text.partition(core)[::2] if core else (text, "")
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
    return Style(color=ink or None, bgcolor=background, bold=bold or None)

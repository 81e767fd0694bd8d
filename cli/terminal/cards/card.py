"""Draws one card: in a line, or in a frame of three or five rows."""

from attrs import evolve, frozen
from rich.cells import cell_len
from rich.text import Text

from rulelang.cli.drawing.colours import WHITE, blend, readable
from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.terminal.cards.blocks import TextBlock
from rulelang.cli.terminal.runs import (
    BACK,
    BACK_INK,
    FAINT,
    OPEN,
    PAPER,
    PRINT,
    TextRun,
    clipped,
)
from rulelang.cli.terminal.styling import legible

_WIDEST = 20
_MOST_BACKS = 12
_IN_GREYS = 8
"""The contrast at which a red suit is still read where colours are shown as greys."""
_PICKED = "#e8c872"
_CLOSED = "#aeaba2"


@frozen
class CardMark:
    is_offered: bool = False
    """Whether it has a button, open or not."""
    is_open: bool = False
    is_current: bool = False
    is_picked: bool = False

    @property
    def edges(self) -> str:
        """As on the board."""
        return "[]" if self.is_current else "{}" if self.is_picked else "()" * self.is_open or "  "

    @property
    def frame(self) -> str:
        return "┏━┓┃┗┛" if self.is_current else "╔═╗║╚╝" if self.is_picked else "╭─╮│╰╯"


UNMARKED = CardMark()


@frozen
class CardPainter:
    """Without `shaded`, a card has no paper, and its marks are all in characters."""

    symbols: Symbols
    shaded: bool

    def words(self, face: PieceFace) -> str:
        letter = self.symbols.owners[face.owner].letter if face.owner else ""
        text = face.glyph if cell_len(face.glyph) <= _WIDEST else face.brief or face.glyph
        return clipped(letter + " " * bool(letter and face.signs) + text, _WIDEST)

    def small(self, face: PieceFace) -> Text:
        """The bare face, for a card that lies under another."""
        return Text.assemble((self.words(face), legible(face.colour or FAINT)))

    def card(self, face: PieceFace, mark: CardMark, rows: int, inner: int = 0) -> TextBlock:
        """`inner` is the width of the widest face beside it."""
        return _block(self.runs(face, mark, rows, inner))

    def runs(self, face: PieceFace, mark: CardMark, rows: int, inner: int) -> list[list[TextRun]]:
        """The same, row by row, for a board to paint."""
        edge, ink = self._styles(face, mark)
        words = self.words(face)
        if rows == 1:
            return [_between(mark.edges, words, edge, ink)]
        inner = max(inner, cell_len(words), rows)
        if face.is_back:
            inside = [words * (inner // cell_len(words))] * (rows - 2)
        else:
            inside = [""] * (rows // 2 - 1)
            inside = [*inside, words, *inside]
        return _framed(inside, inner, mark, edge, ink)

    def gap(self, mark: CardMark, rows: int) -> TextBlock:
        """Where an empty pile would lie."""
        ink = TextRun("", OPEN if mark.is_open else FAINT, bold=False)
        if rows == 1:
            return _block([_between(mark.edges, "-", ink, ink)])
        return _block(_framed([""] * (rows - 2), rows, mark, ink, ink))

    def backs(self, count: int, mark: CardMark, rows: int) -> TextBlock:
        """A fan of them."""
        shown, sign = min(count, _MOST_BACKS), self.symbols.back
        if rows == 1:
            return self.card(PieceFace("", None, sign * shown, is_back=True), mark, rows)
        top = self.runs(PieceFace("", None, sign, is_back=True), mark, rows, 0)
        return _block([[evolve(row[0], text=row[0].text[0] * (shown - 1)), *row] for row in top])

    def _styles(self, face: PieceFace, mark: CardMark) -> tuple[TextRun, TextRun]:
        """Of its edge, and of what is printed on it."""
        owner = self.symbols.owners[face.owner].colour if face.owner else ""
        colour = face.colour or self.symbols.colours.get(face.kind) or owner
        if not self.shaded:
            edge = TextRun("", "", bold=mark.is_open or mark.is_current)
            return edge, TextRun("", readable(colour, PRINT, _IN_GREYS) if colour else "")
        if face.is_back:
            paper = blend(BACK, WHITE, 0.3 * mark.is_current)
            ink = WHITE if mark.is_current else OPEN if mark.is_open else BACK_INK
            pattern = TextRun("", readable(BACK_INK, paper, 2), paper, bold=False)
            return TextRun("", ink, paper, bold=False), pattern
        is_closed = mark.is_offered and not mark.is_open
        paper = (
            _PICKED if mark.is_picked else OPEN if mark.is_open else _CLOSED if is_closed else PAPER
        )
        paper = blend(paper, WHITE, 0.45 * mark.is_current)
        ink = PRINT if mark.is_current or mark.is_open else blend(paper, PRINT, 0.45)
        printed = TextRun("", readable(colour or PRINT, paper, 3.5), paper)
        return TextRun("", ink, paper, bold=False), printed


def _between(sides: str, words: str, edge: TextRun, ink: TextRun) -> list[TextRun]:
    return [evolve(edge, text=sides[0]), evolve(ink, text=words), evolve(edge, text=sides[1])]


def _framed(
    inside: list[str], inner: int, mark: CardMark, edge: TextRun, ink: TextRun
) -> list[list[TextRun]]:
    first, across, second, side, third, fourth = tuple(mark.frame)
    foot = ("•" * mark.is_open).center(inner, across)
    middle = []
    for words in inside:
        spare = inner - cell_len(words)
        padded = " " * (spare // 2) + words + " " * (spare - spare // 2)
        middle.append(_between(side * 2, padded, edge, ink))
    top, bottom = first + across * inner + second, third + foot + fourth
    return [[evolve(edge, text=top)], *middle, [evolve(edge, text=bottom)]]


def _block(rows: list[list[TextRun]]) -> TextBlock:
    return TextBlock([Text.assemble(*((run.text, run.style) for run in row)) for row in rows])

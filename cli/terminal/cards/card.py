"""Draws one card: in a line, or in a frame of three or five rows."""

from attrs import frozen
from rich.cells import cell_len
from rich.text import Text

from rulelang.cli.drawing.colours import WHITE, blend, readable
from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.terminal.board.painting import OPEN
from rulelang.cli.terminal.board.runs import BACK, BACK_INK, FAINT, PAPER, PRINT, clipped
from rulelang.cli.terminal.cards.blocks import Block
from rulelang.cli.terminal.styling import legible

_WIDEST = 20
_MOST_BACKS = 12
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

    def card(self, face: PieceFace, mark: CardMark, rows: int, inner: int = 0) -> Block:
        """`inner` is the width of the widest face beside it."""
        edge, ink = self._styles(face, mark)
        words = self.words(face)
        if rows == 1:
            left, right = mark.edges
            return Block([Text.assemble((left, edge), (words, ink), (right, edge))])
        inner = max(inner, cell_len(words), rows)
        if face.is_back:
            inside = [words * (inner // cell_len(words))] * (rows - 2)
        else:
            inside = [""] * (rows // 2 - 1)
            inside = [*inside, words, *inside]
        return _framed(inside, inner, mark, edge, ink)

    def gap(self, mark: CardMark, rows: int) -> Block:
        """Where an empty pile would lie."""
        ink = OPEN if mark.is_open else FAINT
        if rows == 1:
            return Block([Text.assemble((mark.edges[0] + "-" + mark.edges[1], ink))])
        return _framed([""] * (rows - 2), rows, mark, ink, ink)

    def backs(self, count: int, mark: CardMark, rows: int) -> Block:
        """A fan of them."""
        shown, sign = min(count, _MOST_BACKS), self.symbols.back
        if rows == 1:
            return self.card(PieceFace("", None, sign * shown, is_back=True), mark, rows)
        back = PieceFace("", None, sign, is_back=True)
        edge, _ = self._styles(back, mark)
        lines = self.card(back, mark, rows).lines
        return Block([Text.assemble((one.plain[0] * (shown - 1), edge), one) for one in lines])

    def _styles(self, face: PieceFace, mark: CardMark) -> tuple[str, str]:
        """Of its edge, and of what is printed on it."""
        owner = self.symbols.owners[face.owner].colour if face.owner else ""
        colour = face.colour or self.symbols.colours.get(face.kind) or owner
        if not self.shaded:
            ink = legible(colour) if colour else ""
            return "bold" * (mark.is_open or mark.is_current), f"bold {ink}"
        if face.is_back:
            paper = blend(BACK, OPEN, 0.35 * mark.is_open)
            return f"{WHITE} on {paper}", f"{readable(BACK_INK, paper, 2)} on {paper}"
        is_closed = mark.is_offered and not mark.is_open
        paper = (
            _PICKED if mark.is_picked else OPEN if mark.is_open else _CLOSED if is_closed else PAPER
        )
        paper = blend(paper, WHITE, 0.45 * mark.is_current)
        edge = PRINT if mark.is_current or mark.is_open else blend(paper, PRINT, 0.45)
        return f"{edge} on {paper}", f"bold {readable(colour or PRINT, paper, 3.5)} on {paper}"


def _framed(inside: list[str], inner: int, mark: CardMark, edge: str, ink: str) -> Block:
    first, across, second, side, third, fourth = mark.frame
    foot = ("•" * mark.is_open).center(inner, across)
    middle = []
    for words in inside:
        spare = inner - cell_len(words)
        padded = " " * (spare // 2) + words + " " * (spare - spare // 2)
        middle.append(Text.assemble((side, edge), (padded, ink), (side, edge)))
    top, bottom = first + across * inner + second, third + foot + fourth
    return Block([Text.assemble((top, edge)), *middle, Text.assemble((bottom, edge))])

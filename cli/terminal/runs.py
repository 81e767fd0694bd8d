"""Fits what a tile shows into a few characters."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen
from rich.cells import cell_len, set_cell_size

from rulelang.cli.drawing.colours import WHITE, apart, blend, ink_on, readable, vivid
from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.symbols import CROSSINGS, PLAIN_TILE, Symbols

FAINT = "#7d828c"
OPEN = "#a5dfb9"
_NOBODYS = "#cbbf9f"
PAPER, PRINT = "#f4f0e4", "#14161a"
BACK, BACK_INK = "#35508f", "#8fa8e0"
"""The two sides of a card."""
SHADES = ("#30343b", "#3b3f49", "#272a30")
_DIMMED = dict(zip(SHADES, (0.66, 0.72, 0.58), strict=True))
"""How much of a colour shows: little enough that marks are brighter, and unevenly, so that tiles
can be counted."""
_ANY_ROOM = 100
_KIND_COLOURS = ("#f0d890", "#8fd3e8", "#9fe8b8", "#f5b7a0", "#d9b8f0", "#f0b0d0", "#9fe8d8")


@frozen
class TextRun:
    """Some characters in one style. Without a background, they lie on the tile's own."""

    text: str
    ink: str
    background: str | None = None
    bold: bool = True

    @property
    def style(self) -> str:
        paper = f"on {self.background}" if self.background else ""
        return " ".join(filter(None, ("bold" * self.bold, self.ink, paper)))


DOT = TextRun(PLAIN_TILE, FAINT, bold=False)


def width(runs: Sequence[TextRun]) -> int:
    return sum(cell_len(run.text) for run in runs)


def clipped(text: str, room: int) -> str:
    return text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"


def against(shade: str | None, runs: Sequence[TextRun]) -> list[TextRun]:
    """The same, in colours that show on a tile of this shade."""

    def shown(run: TextRun, shade: str) -> TextRun:
        if not run.background:
            return evolve(run, ink=readable(run.ink, shade, 3 if run.bold else 2.2))
        background = apart(run.background, shade)
        return evolve(run, ink=readable(run.ink, background), background=background)

    return [shown(run, shade) if shade else run for run in runs]


class Fitter:
    def __init__(self, symbols: Symbols, *, shaded: bool) -> None:
        self._symbols = symbols
        self._owners = symbols.owners
        self._shaded = shaded
        self._is_all_coloured = next(iter(symbols.tiles), "") in symbols.colours
        special = [k for k, glyph in symbols.tiles.items() if glyph not in (PLAIN_TILE, *CROSSINGS)]
        self._colours = {k: _KIND_COLOURS[n % len(_KIND_COLOURS)] for n, k in enumerate(special)}
        self._colours |= {
            kind: symbols.colours[kind] for kind in special if kind in symbols.colours
        }

    def tint(self, kind: str | None, owner: str | None, shade: str) -> str:
        stated = self._symbols.colours.get(kind or "")
        if stated and self._is_all_coloured:
            shade = blend(shade, stated, _DIMMED.get(shade, 0.66))
        elif stated:
            # Among dark tiles, a bright one would be taken for a marked one.
            is_bare = self._symbols.is_texture(kind, self._symbols.tiles[kind or ""])
            shade = blend(shade, vivid(stated), 0.36 if is_bare else 0.2)
        elif not owner and kind in self._colours:
            shade = blend(shade, self.kind_colour(kind), 0.2)
        return blend(shade, self._owners[owner].colour, 0.24) if owner else shade

    def glyph(self, tile: TileFace) -> str:
        """Unless the tile's ground shows it."""
        is_painted = self._shaded and self._symbols.is_texture(tile.kind, tile.glyph)
        return "" if is_painted or tile.glyph in CROSSINGS else tile.glyph

    def ground(self, tile: TileFace, room: int) -> list[TextRun]:
        """The owner's small letter, the glyph, and the first thing that the tile holds."""
        owner = self._owners[tile.owner] if tile.owner else None
        ink = blend(owner.colour, WHITE, 0.25) if owner else self.kind_colour(tile.kind)
        letter = [TextRun(owner.letter.lower(), ink, bold=False)] if owner else []
        glyph = [TextRun(sign, tile.colour or ink)] if (sign := self.glyph(tile)) else []
        if tile.figures:
            every, first = (TextRun(t, WHITE) for t in (" ".join(tile.figures), tile.figures[0]))
            lead, cut = letter + glyph, evolve(first, text=clipped(first.text, max(room, 1)))
            ways = [*lead, TextRun(" " * bool(lead), ink), every], [*lead, every], [every]
            return _first_to_fit(room, *ways, [cut])
        texts = (*tile.leads, *tile.values)[:1]
        held = [TextRun(text, tile.colour or ink, bold=False) for text in texts]
        return _first_to_fit(room, letter + glyph + held, letter + glyph, glyph, letter)

    def beside(self, tile: TileFace) -> list[TextRun]:
        """What is shown next to a tile's pieces, if there is room."""
        if tile.figures:
            return [TextRun(tile.figures[0], WHITE, bold=False)]
        glyph = self.glyph(tile) * (not self._symbols.is_texture(tile.kind, tile.glyph))
        return [run for run in self.ground(tile, _ANY_ROOM) if run.text == glyph]

    def sample(self, kind: str, glyph: str) -> TextRun:
        """How a kind of tile looks, for a legend."""
        if not (self._shaded and kind in self._symbols.colours):
            return TextRun(glyph, self.kind_colour(kind))
        shade = self.tint(kind, None, SHADES[0])
        sign = " " if self._symbols.is_texture(kind, glyph) else glyph
        return TextRun(f" {sign} ", readable(self.kind_colour(kind), shade), shade)

    def kind_colour(self, kind: str | None) -> str:
        return self._colours.get(kind or "", FAINT)

    def stack(
        self, pieces: Sequence[PieceFace], room: int, home: str | None = None
    ) -> list[TextRun]:
        """From the top down, with a count for alike pieces, and a `+` for what does not fit.

        The pieces of `home`, on whose side they stand, go without their letter.
        """
        if not pieces:
            return []
        top, down = pieces[-1], pieces[::-1]
        more = "+" * (len(pieces) > 1 or top.count > 1)
        token = partial(self.token, home=home)
        if is_card(top):
            more = f"×{top.count}" if top.count > 1 and not down[1:] else more
            ways = (token(top, end, bare=b) for end in (more, more and "+") for b in (False, True))
            least = token(top, bare=True)
            cut = evolve(least, text=clipped(least.text, max(room, 1)))
            return _first_to_fit(room, *([way] for way in ways), [cut])
        return _first_to_fit(
            room,
            [token(piece, str(piece.count) if piece.count > 1 else "") for piece in down],
            [token(piece, bare=True) for piece in down] if down[1:] else [],
            [token(top, more)],
            [token(top, more, bare=True)],
            [token(top, bare=True)],
        )

    def token(
        self, piece: PieceFace, suffix: str = "", *, bare: bool = False, home: str | None = None
    ) -> TextRun:
        stated = self._symbols.colours.get(piece.kind)
        if is_card(piece):
            piece = evolve(piece, glyph=piece.brief or piece.glyph) if bare else piece
            if piece.owner is None:
                ink, paper = (BACK_INK, BACK) if piece.is_back else (piece.colour or PRINT, PAPER)
                return TextRun(piece.glyph + suffix, readable(ink, paper), paper)
        if piece.owner is None:
            return TextRun(piece.glyph + suffix, ink_on(stated or _NOBODYS), stated or _NOBODYS)
        owner = self._owners[piece.owner]
        ink = readable(stated, owner.colour) if stated else owner.ink
        glyph = "" if bare and not is_card(piece) else piece.glyph
        letter = "" if glyph and piece.owner == home else owner.letter
        letter += " " * bool(letter and piece.signs and glyph[:1].isalpha() and not bare)
        return TextRun(letter + glyph + suffix, ink, owner.colour)


def is_card(piece: PieceFace) -> bool:
    return piece.is_back or bool(piece.signs)


def _first_to_fit(room: int, *ways: list[TextRun]) -> list[TextRun]:
    return next((runs for runs in ways if runs and width(runs) <= room), [])

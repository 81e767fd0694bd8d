"""Fits what a tile shows into a few characters."""

from collections.abc import Sequence

from attrs import frozen
from rich.cells import cell_len

from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.symbols import PLAIN_TILE, Symbols, blend

FAINT = "#7d828c"
_NOBODYS = ("#000000", "#cbbf9f")
_KIND_COLOURS = ("#f0d890", "#8fd3e8", "#9fe8b8", "#f5b7a0", "#d9b8f0", "#f0b0d0", "#9fe8d8")


@frozen
class TextRun:
    """Some characters in one style. Without a background, they lie on the tile's own."""

    text: str
    ink: str
    background: str | None = None
    bold: bool = True


def width(runs: Sequence[TextRun]) -> int:
    return sum(cell_len(run.text) for run in runs)


class Fitter:
    def __init__(self, symbols: Symbols) -> None:
        self._owners = symbols.owners
        special = [kind for kind, glyph in symbols.tiles.items() if glyph != PLAIN_TILE]
        self._colours = {k: _KIND_COLOURS[n % len(_KIND_COLOURS)] for n, k in enumerate(special)}

    def tint(self, tile: TileFace, shade: str) -> str:
        if tile.owner:
            return blend(shade, self._owners[tile.owner].colour, 0.24)
        colour = self._colours.get(tile.kind or "")
        return blend(shade, colour, 0.2) if colour else shade

    def ground(self, tile: TileFace, room: int) -> list[TextRun]:
        """The owner's small letter, the glyph, and the first thing that the tile holds."""
        owner = self._owners[tile.owner] if tile.owner else None
        ink = blend(owner.colour, "#ffffff", 0.25) if owner else self.kind_colour(tile.kind)
        letter = [TextRun(owner.letter.lower(), ink, bold=False)] if owner else []
        glyph = [TextRun(tile.glyph, ink)] if tile.glyph else []
        held = [TextRun(text, ink, bold=False) for text in (*tile.leads, *tile.values)[:1]]
        return _first_to_fit(room, letter + glyph + held, letter + glyph, glyph, letter)

    def kind_colour(self, kind: str | None) -> str:
        return self._colours.get(kind or "", FAINT)

    def stack(self, pieces: Sequence[PieceFace], room: int) -> list[TextRun]:
        """From the top down, with a count for alike pieces, and a `+` for what does not fit."""
        if not pieces:
            return []
        top, down = pieces[-1], pieces[::-1]
        more = "+" * (len(pieces) > 1 or top.count > 1)
        return _first_to_fit(
            room,
            [self.token(piece, str(piece.count) if piece.count > 1 else "") for piece in down],
            [self.token(piece, bare=True) for piece in down] if down[1:] else [],
            [self.token(top, more)],
            [self.token(top, more, bare=True)],
            [self.token(top, bare=True)],
        )

    def token(self, piece: PieceFace, suffix: str = "", *, bare: bool = False) -> TextRun:
        if piece.owner is None:
            return TextRun(piece.glyph + suffix, *_NOBODYS)
        owner = self._owners[piece.owner]
        return TextRun(
            owner.letter + ("" if bare else piece.glyph) + suffix, owner.ink, owner.colour
        )


def _first_to_fit(room: int, *ways: list[TextRun]) -> list[TextRun]:
    return next((runs for runs in ways if runs and width(runs) <= room), [])

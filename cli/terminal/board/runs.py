"""Fits what a tile shows into a few characters."""

from collections.abc import Sequence
from itertools import groupby

from attrs import frozen
from rich.cells import cell_len

from rulelang.cli.drawing.symbols import PLAIN_TILE, Symbols, blend
from rulelang.interpreter.runtime.position import Piece, Tile
from rulelang.model import types
from rulelang.model.ruleset import Ruleset

FAINT = "#7d828c"
_NOBODYS = ("#000000", "#cbbf9f")
_KIND_COLOURS = ("#f0d890", "#8fd3e8", "#9fe8b8", "#f5b7a0", "#d9b8f0", "#f0b0d0", "#9fe8d8")


@frozen
class Run:
    """Some characters in one style. Without a background, they lie on the tile's own."""

    text: str
    ink: str
    background: str | None = None
    bold: bool = True


def width(runs: Sequence[Run]) -> int:
    return sum(cell_len(run.text) for run in runs)


class Faces:
    def __init__(self, ruleset: Ruleset, symbols: Symbols) -> None:
        self.symbols = symbols
        self._ruleset = ruleset
        special = [kind for kind, glyph in symbols.tiles.items() if glyph != PLAIN_TILE]
        self._colours = {k: _KIND_COLOURS[n % len(_KIND_COLOURS)] for n, k in enumerate(special)}
        kinds = ruleset.piece_kinds
        self._shows_kind = len(kinds) > 1 or any(kind.glyph for kind in kinds)

    def tint(self, tile: Tile, shade: str) -> str:
        if tile.owner:
            return blend(shade, self.symbols.owners[tile.owner].colour, 0.24)
        colour = self._colours.get(tile.kind or "")
        return blend(shade, colour, 0.2) if colour else shade

    def glyph(self, tile: Tile) -> str:
        """An item that lies on the tile stands for it. A plain tile has none."""
        for name, value in tile.variables.items():
            if value and self._ruleset.vars[name].type == types.ITEM:
                return self.symbols.items[value]
        return self.symbols.tiles[tile.kind] if tile.kind in self._colours else ""

    def ground(self, tile: Tile, room: int) -> list[Run]:
        """The owner's small letter, the glyph, and a number or tile that the tile holds."""
        owner = self.symbols.owners[tile.owner] if tile.owner else None
        ink = blend(owner.colour, "#ffffff", 0.25) if owner else self.kind_colour(tile.kind)
        letter = [Run(owner.letter.lower(), ink, bold=False)] if owner else []
        glyph = [Run(sign, ink)] if (sign := self.glyph(tile)) else []
        held = [
            Run(str(value), ink, bold=False)
            for name, value in tile.variables.items()
            if value and self._ruleset.vars[name].type in (types.NUMBER, types.TILE)
        ]
        return _first_to_fit(room, letter + glyph + held[:1], letter + glyph, glyph, letter)

    def kind_colour(self, kind: str | None) -> str:
        return self._colours.get(kind or "", FAINT)

    def stack(self, pieces: Sequence[Piece], room: int) -> list[Run]:
        """From the top down, with a count for alike pieces, and a `+` for what does not fit."""
        if not pieces:
            return []
        groups = [list(g) for _, g in groupby(reversed(pieces), lambda p: (p.owner, p.kind))]
        top = pieces[-1]
        more = "+" * (len(pieces) > 1)
        return _first_to_fit(
            room,
            [self.token(g[0], str(len(g)) if len(g) > 1 else "") for g in groups],
            [self.token(g[0], "", bare=True) for g in groups] if groups[1:] else [],
            [self.token(top, more)],
            [self.token(top, more, bare=True)],
            [self.token(top, "", bare=True)],
        )

    def token(self, piece: Piece, suffix: str = "", *, bare: bool = False) -> Run:
        glyph = self.symbols.pieces[piece.kind]
        if piece.owner is None:
            return Run(glyph + suffix, *_NOBODYS)
        owner = self.symbols.owners[piece.owner]
        kind = glyph if self._shows_kind and not bare else ""
        return Run(owner.letter + kind + suffix, owner.ink, owner.colour)


def _first_to_fit(room: int, *ways: list[Run]) -> list[Run]:
    return next((runs for runs in ways if runs and width(runs) <= room), [])

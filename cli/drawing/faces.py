"""What each tile shows, as plain data. A view only decides how much of it there is room for."""

from collections.abc import Mapping
from itertools import groupby

from attrs import frozen

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.symbols import PLAIN_TILE, Symbols
from rulelang.interpreter.runtime.components import layout_in, layouts
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Tile
from rulelang.model import types
from rulelang.model.ruleset import Ruleset


@frozen
class PieceFace:
    """Alike pieces that stand directly on each other."""

    kind: str
    owner: str | None
    glyph: str
    """Empty where the owner's letter says all, since the game has only plain pieces."""
    count: int = 1


@frozen
class TileFace:
    kind: str | None
    owner: str | None
    glyph: str
    """That of an item that lies on the tile, or else its kind's. A plain tile has none."""
    values: tuple[str, ...]
    """Further items, then numbers, names and the names of truths, then a glyph that the ruleset
    gave the kind and an item has covered."""
    leads: tuple[str, ...]
    """The tiles that its variables hold."""
    stack: tuple[PieceFace, ...]
    """From the bottom up."""


@frozen
class BoardFace:
    layout: str
    tiles: Mapping[str, TileFace]


def board_face(state: State, symbols: Symbols) -> BoardFace:
    return BoardFace(
        layout_in(state), tile_faces(state.game.ruleset, symbols, state.position.tiles)
    )


def layout_faces(game: Game, symbols: Symbols) -> list[BoardFace]:
    """Each layout that play can lay, without pieces."""
    drawn = layouts(game).items()
    return [BoardFace(name, tile_faces(game.ruleset, symbols, tiles)) for name, tiles in drawn]


def tile_faces(
    ruleset: Ruleset, symbols: Symbols, tiles: Mapping[str, Tile]
) -> dict[str, TileFace]:
    return {name: tile_face(ruleset, symbols, tile) for name, tile in tiles.items()}


def tile_face(ruleset: Ruleset, symbols: Symbols, tile: Tile) -> TileFace:
    held = [(name, ruleset.vars[name].type, v) for name, v in tile.variables.items() if v]
    items = [symbols.items[value] for _, of, value in held if of == types.ITEM]
    leads = tuple(value for _, of, value in held if of == types.TILE)
    values = (
        spoken(name if of == types.TRUTH else str(value))
        for name, of, value in held
        if of not in (types.ITEM, types.TILE, types.PIECE)
    )
    own = symbols.tiles.get(tile.kind or "", PLAIN_TILE)
    glyph = items[0] if items else "" if own == PLAIN_TILE else own
    covered = [
        k.glyph for k in ruleset.tile_kinds if items and (k.name, k.glyph) == (tile.kind, own)
    ]
    stack = tuple(
        piece_face(ruleset, symbols, kind, owner, len(list(alike)))
        for (kind, owner), alike in groupby(tile.pieces, lambda piece: (piece.kind, piece.owner))
    )
    return TileFace(tile.kind, tile.owner, glyph, (*items[1:], *values, *covered), leads, stack)


def piece_face(
    ruleset: Ruleset, symbols: Symbols, kind: str, owner: str | None, count: int = 1
) -> PieceFace:
    is_plain = len(ruleset.piece_kinds) == 1 and not ruleset.piece_kinds[0].glyph
    return PieceFace(kind, owner, "" if owner and is_plain else symbols.pieces[kind], count)

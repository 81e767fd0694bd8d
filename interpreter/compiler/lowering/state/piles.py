"""Piles are numbered after the tiles, and serve as tiles for all that needs no board."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr, check
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.unit import Context
from rulelang.model import types


def numbered(context: Context, name: str, owner: Expr) -> Expr:
    """A player's pile, or with owner 0 everybody's."""
    places = context.ruleset.pile_places.items()
    number, first = next((n, place.owner) for n, place in places if place.pile.name == name)
    return owner + (number - first)


def tile_at(context: Context, place: Expr) -> Expr:
    """0 for a place that is not on the board."""
    return _only(context, place, range(1, context.tiles + 1))


def pile_at(context: Context, place: Expr) -> Expr:
    return _only(context, place, range(context.tiles + 1, context.places + 1))


def _only(context: Context, place: Expr, kept: range) -> Expr:
    table = context.module.tables.add(n * (n in kept) for n in range(GONE, context.places + 1))
    return table[place - GONE]


def on_board(scope: Scope, tile: Expr, span: Span) -> Expr:
    """The tile, or a fault if it is a pile."""
    context = scope.context
    if not context.ruleset.piles:
        return tile

    def message(pile: int) -> str:
        name = context.config.text(types.TILE, pile)
        return f"this needs a tile of the board, and `{name}` is a pile."

    hint = "Test for the pile first, or keep a move to a pile `on its own`."
    return check(
        tile, min(tile.lo, 1), context.tiles, scope.fault("wrong-type", message, span, hint)
    )


def off_board(scope: Scope, pile: Expr, span: Span) -> Expr:
    """The pile, or a fault if it is a tile."""
    context = scope.context

    def message(tile: int) -> str:
        return f"this needs a pile, and {context.config.text(types.TILE, tile)} is a tile."

    return check(pile, context.tiles + 1, context.places, scope.fault("wrong-type", message, span))

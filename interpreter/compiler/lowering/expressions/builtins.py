"""Lowers the built-in names. Their arguments have been lowered, and none is `none`."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    absolute,
    between,
    both,
    const,
    either,
    greatest,
    least,
    negate,
    select,
)
from rulelang.interpreter.compiler.lowering.expressions.buffers import inner_list
from rulelang.interpreter.compiler.lowering.state import geometry, jumps, piles
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, in_table
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE, STALLED
from rulelang.interpreter.compiler.lowering.state.stacks import owned
from rulelang.interpreter.compiler.lowering.state.unit import Visit
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin
from rulelang.model.expressions import BuiltinCall, Expression, ListCall
from rulelang.model.parts import OWNER_OF_PIECE, Part
from rulelang.model.types import Type


def arguments(scope: Scope, call: BuiltinCall | ListCall) -> list[Callable[[], Expr]]:
    """What lowers each. A pile will do for a tile only where its pieces are asked for."""

    def lower(argument: Expression, wanted: Type) -> Expr:
        given = scope.required(argument)
        if wanted != types.TILE or call.builtin in (Builtin.TOP, ListBuiltin.STACK):
            return given
        return piles.on_board(scope, given, argument.span)

    pairs = zip(call.args, call.builtin.value.parameters, strict=False)
    return [partial(lower, argument, wanted) for argument, wanted in pairs]


def value(scope: Scope, call: BuiltinCall, args: list[Expr]) -> Expr:
    """Each argument must be evaluated by what this gives or writes."""
    context, hold = scope.context, scope.code.hold
    match call.builtin:
        case Builtin.OVER:
            return both(scope.slots.waiting < 0, scope.slots.waiting.ne(STALLED))
        case Builtin.STEP:
            return _steps(scope, call.span, *args) if args[2:] else geometry.step(context, *args)
        case Builtin.DISTANCE:
            return geometry.distance(context, hold(args[0]), hold(args[1]), call.span)
        case Builtin.HELD:
            return held(scope, *args)
        case Builtin.ABS:
            return absolute(hold(args[0]))
        case Builtin.TOP:
            return scope.slots.top[args[0]]
        case Builtin.FILE:
            return geometry.coordinate(context, 0, args[0])
        case Builtin.RANK:
            return geometry.coordinate(context, 1, args[0])
        case Builtin.TILE_OF:
            place = scope.slots.place[args[0]]
            return piles.tile_at(context, place) if context.ruleset.piles else greatest(place, 0)
        case Builtin.PILE_OF:
            return piles.pile_at(context, scope.slots.place[args[0]])
        case Builtin.FACE_DOWN:
            piece = hold(args[0])
            return scope.slots.down[piece] if scope.slots.down else const(0)
        case Builtin.ABOVE:
            return _above(scope, hold(args[0]), call.span)
        case Builtin.BELOW:
            return scope.slots.below[args[0]]
        case Builtin.OPPOSITE:
            return geometry.opposite(context, args[0])
        case _:
            assert_never(call.builtin)


def elements(scope: Scope, call: ListCall, args: list[Expr]) -> ListRef | Callable[[Visit], int]:
    """The list in memory, or what writes a loop over it. The arguments are in registers."""
    context, span = scope.context, call.span
    tables, points = context.module.tables, range(1, len(context.ruleset.grid.compass) + 1)
    match call.builtin:
        case ListBuiltin.SEATS:
            return in_table(tables, range(1, context.players + 1), 1)
        case ListBuiltin.TILES:
            return in_table(tables, range(1, context.tiles + 1), 1)
        case ListBuiltin.DIRECTIONS:
            return in_table(tables, points, 1)
        case ListBuiltin.ORTHOGONALS:
            return in_table(tables, points[::2], 1)
        case ListBuiltin.DIAGONALS:
            return in_table(tables, points[1::2], 1)
        case ListBuiltin.NEIGHBOURS:
            return inner_list(scope, geometry.neighbours(context), args[0])
        case ListBuiltin.TRACK_TILES:
            return inner_list(scope, geometry.track_tiles(context), args[0])
        case ListBuiltin.PLAYERS:
            return partial(_players, scope, span, scope.is_in)
        case ListBuiltin.WINNERS:
            return partial(_players, scope, span, lambda seat: (scope.slots.winners >> seat) & 1)
        case ListBuiltin.PLACES:
            return partial(_placed, scope, span)
        case ListBuiltin.PIECES:
            return partial(_pieces, scope, span, partial(_is_not_gone, scope), None)
        case ListBuiltin.RESERVE:
            return partial(_pieces, scope, span, lambda p: scope.slots.place[p].eq(RESERVE), None)
        case ListBuiltin.OWN_PIECES:
            return partial(_own_pieces, scope, span, args[0])
        case ListBuiltin.STACK:
            return partial(_stack, scope, span, args[0])
        case ListBuiltin.RAY:
            return partial(_ray, scope, span, args[0], args[1])
        case ListBuiltin.BETWEEN:
            return partial(_between, scope, span, args[0], args[1])
        case ListBuiltin.AREA:
            return partial(_area, scope, span, args)
        case _:
            assert_never(call.builtin)


def held(scope: Scope, player: Expr, item: Expr) -> Expr:
    supplies = [limits.NUMBER if supply is None else supply for supply in scope.slots.supplies]
    count = scope.slots.held[(player - 1) * len(supplies) + (item - 1)]
    return count.within(between(0, max(supplies[item.lo - 1 : item.hi], default=0)))


def _steps(scope: Scope, span: Span, tile: Expr, direction: Expr, count: Expr) -> Expr:
    context, code = scope.context, scope.code
    reached = code.variable(tile, between(0, context.tiles))
    start, direction, count = reached.within(tile.range), code.hold(direction), code.hold(count)
    if (found := jumps.steps(context, start, direction, count)) is not None:
        return found
    way = code.hold(select(count < 0, geometry.opposite(context, direction), direction))
    with code.block() as off, scope.count(0, absolute(count), span):
        code.set(reached, geometry.step(context, reached, way))
        code.leave(off, reached.eq(0))
    return reached


def _above(scope: Scope, piece: Expr, span: Span) -> Expr:
    code, slots = scope.code, scope.slots
    upper = code.variable(slots.top[greatest(slots.place[piece], 0)], slots.top.holds)
    with code.loop(slots.roster.size) as found:
        scope.tick(span)
        code.leave(found, either(upper.eq(0), slots.below[upper].eq(piece)))
        code.set(upper, slots.below[upper])
    code.meanings[upper] = (Builtin.ABOVE, piece)
    return upper


def _players(scope: Scope, span: Span, counts: Callable[[Expr], Expr], visit: Visit) -> int:
    with scope.for_range(1, scope.context.players + 1, span) as seat, scope.code.when(counts(seat)):
        visit(seat)
    return scope.context.players


def _placed(scope: Scope, span: Span, visit: Visit) -> int:
    ranks, players = scope.slots.ranks, scope.context.players
    if ranks is None:
        return 0
    with scope.for_range(0, players * players, span) as index:
        seat = scope.code.hold(index % players + 1)
        with scope.code.when(ranks[seat].eq(index // players + 1)):
            visit(seat)
    return players


def _is_not_gone(scope: Scope, piece: Expr) -> Expr:
    can_go = Part.GONE in scope.context.effects.changing
    return scope.slots.place[piece].ne(GONE) if can_go else const(1)


def _pieces(
    scope: Scope,
    span: Span,
    counts: Callable[[Expr], Expr],
    among: tuple[Expr, Expr, int] | None,
    visit: Visit,
) -> int:
    size = scope.slots.roster.size
    start, stop, most = among or (1, size + 1, size)
    with scope.for_range(start, stop, span) as piece, scope.code.when(counts(piece)):
        visit(piece)
    return most


def _own_pieces(scope: Scope, span: Span, owner: Expr, visit: Visit) -> int:
    run = owned(scope, owner)

    def counts(piece: Expr) -> Expr:
        is_own = 1 if run else scope.field(OWNER_OF_PIECE, piece).eq(owner)
        return both(is_own, _is_not_gone(scope, piece))

    return _pieces(scope, span, counts, run, visit)


def _stack(scope: Scope, span: Span, tile: Expr, visit: Visit) -> int:
    code, slots, most = scope.code, scope.slots, scope.slots.roster.size
    piece = code.variable(slots.top[tile], slots.top.holds)
    with scope.loop(most, span) as ended:
        code.leave(ended, piece.eq(0))
        scope.tick(span)
        visit(piece.narrowed(1, most))
        code.set(piece, slots.below[piece])
    return most


def _ray(scope: Scope, span: Span, start: Expr, direction: Expr, visit: Visit) -> int:
    context, code = scope.context, scope.code
    tile = code.variable(start, between(0, context.tiles))
    most = geometry.longest_ray(context, direction)
    can_loop = direction.hi > len(context.ruleset.grid.compass)
    with scope.loop(most, span) as ended:
        scope.tick(span)
        code.set(tile, geometry.step(context, tile, direction))
        code.leave(ended, negate(both(tile.ne(0), tile.ne(start) if can_loop else 1)))
        visit(tile.narrowed(1, context.tiles))
    return most


def _between(scope: Scope, span: Span, start: Expr, end: Expr, visit: Visit) -> int:
    """The way is gone twice, since a gap anywhere on it means that there is none."""
    context, code = scope.context, scope.code
    direction = code.hold(geometry.heading(context, start, end))

    def go(each: Visit) -> Expr:
        tile = code.variable(start, between(0, context.tiles))
        with scope.loop(most, span) as ended:
            scope.tick(span)
            code.set(tile, geometry.step(context, tile, direction))
            code.leave(ended, either(tile.eq(0), tile.eq(end)))
            each(tile.narrowed(1, context.tiles))
        return tile

    most = geometry.longest_ray(context, direction)
    with code.when(go(lambda _: None).ne(0)):
        go(visit)
    return most


def _area(scope: Scope, span: Span, corners: list[Expr], visit: Visit) -> int:
    context = scope.context
    with scope.for_range(1, context.tiles + 1, span) as tile:
        tests = []
        for axis in (0, 1):
            here, a, b = (geometry.coordinate(context, axis, t) for t in (tile, *corners))
            tests += [least(a, b) <= here, here <= greatest(a, b)]
        with scope.code.when(both(*tests)):
            visit(tile)
    return context.tiles

"""Lowers the statements that put pieces elsewhere without a move, or turn them over."""

from rulelang.analysis.effects import SideEffects
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    between,
    both,
    const,
    greatest,
    negate,
)
from rulelang.interpreter.compiler.lowering.effects.runner import Runner
from rulelang.interpreter.compiler.lowering.state.event_log import before_change, emit
from rulelang.interpreter.compiler.lowering.state.happenings import happen
from rulelang.interpreter.compiler.lowering.state.list_layout import Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE
from rulelang.interpreter.compiler.lowering.state.stacks import relocate, turn
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.expressions import Expression
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE
from rulelang.model.statements import ArrangeStmt, SwapStmt, TurnStmt


def put(
    runner: Runner, scope: Scope, event: EventKind, moved: Expression, to: Expression | int
) -> dict[str, Value]:
    """Gives the names that a rule about it sees."""
    piece = runner.piece(scope, scope.required(moved))
    place = scope.code.hold(to if isinstance(to, int) else scope.required(to))
    origin = relocate(scope, piece, place)
    happen(scope, origin.ne(place))
    emit(scope, event, piece, origin, place)
    return {"piece": piece, "origin": scope.code.hold(greatest(origin, 0)), "tile": place}


def swap(scope: Scope, node: SwapStmt) -> None:
    code = scope.code
    piece, other = (code.hold(scope.required(each)) for each in (node.piece, node.other))
    origin, tile = (code.hold(greatest(scope.slots.place[p], RESERVE)) for p in (piece, other))
    with code.when(origin.ne(tile)):
        relocate(scope, piece, tile)
        relocate(scope, other, origin)
        emit(scope, EventKind.SWAPPED, piece, origin, tile, other)


def turn_over(scope: Scope, node: TurnStmt) -> None:
    piece = scope.code.hold(scope.required(node.piece))
    before_change(scope, piece)
    turn(scope, piece, face_down=node.face_down)
    emit(scope, EventKind.TURNED, piece, scope.slots.place[piece], int(node.face_down))


def arrange(scope: Scope, node: ArrangeStmt) -> None:
    code, tables, ruleset = scope.code, scope.context.module.tables, scope.context.ruleset
    _clear_the_board(scope)
    if not node.pieces:
        return
    count, pieces = len(node.pieces), scope.slots.roster.size
    wanted = {
        OWNER_OF_PIECE: tables.add(placing.owner for placing in node.pieces),
        KIND_OF_PIECE: tables.add(placing.kind for placing in node.pieces),
    }
    picked, is_taken = scope.work.region(count, between(0, pieces)), scope.work.region(pieces + 1)
    with code.count(0, count) as index:
        code.set(picked[index], 0)
    with code.count(1, pieces + 1) as piece:
        code.set(is_taken[piece], _is_piled(scope, piece))
    changeable = [f for f in (KIND_OF_PIECE, OWNER_OF_PIECE) if SideEffects(ruleset).assigned(f)]
    for changed in range(len(changeable) + 1):
        with code.count(0, count) as index, code.block() as found:
            code.leave(found, picked[index].ne(0))
            with scope.count(1, pieces + 1, node.span) as piece:
                same = (f for f in wanted if f not in changeable[:changed])
                fits = (scope.field(field, piece).eq(wanted[field][index]) for field in same)
                with code.when(both(is_taken[piece].eq(0), *fits)):
                    code.set(picked[index], piece)
                    code.set(is_taken[piece], 1)
                    code.leave(found)
    with code.count(0, count) as index:
        piece = _or_fail(scope, node, index, code.hold(picked[index]))
        for field in changeable:
            code.set(scope.field(field, piece), wanted[field][index])
        relocate(scope, piece, tables.add(placing.tile for placing in node.pieces)[index])


def _clear_the_board(scope: Scope) -> None:
    ruleset = scope.context.ruleset
    waiting = {kind for move in ruleset.moves.values() if move.from_reserve for kind in move.kinds}
    kinds = range(len(ruleset.piece_kinds) + 1)
    places = scope.context.module.tables.add(RESERVE if k in waiting else GONE for k in kinds)
    with (
        scope.code.count(1, scope.slots.roster.size + 1) as piece,
        scope.code.when(negate(_is_piled(scope, piece))),
    ):
        relocate(scope, piece, places[scope.field(KIND_OF_PIECE, piece)])


def _is_piled(scope: Scope, piece: Expr) -> Expr:
    return scope.slots.place[piece] > scope.context.tiles


def _or_fail(scope: Scope, node: ArrangeStmt, index: Expr, piece: Expr) -> Expr:
    def message(number: int) -> str:
        placing, text = node.pieces[number], scope.context.config.text
        owner = f"{text(types.PLAYER, placing.owner)} " if placing.owner else ""
        what = f"{owner}{text(types.PIECE_KIND, placing.kind)}"
        return f"The game has no {what} left to put on {text(types.TILE, placing.tile)}."

    hint = "Put fewer on the board, or give the example more `players` or pieces."
    with scope.code.when(piece.eq(const(0))):
        scope.code.fail(scope.fault("out-of-range", message, node.span, hint)(), index)
    return piece.narrowed(1, piece.hi)

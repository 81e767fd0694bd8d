"""Lowers `reveal`."""

from rulelang.interpreter.compiler.ir.expressions import Expr, between, const, greatest
from rulelang.interpreter.compiler.lowering.effects import changes, seats
from rulelang.interpreter.compiler.lowering.expressions import lists, variables
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.event_log import emit
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.events import EventKind
from rulelang.model.expressions import Expression, FieldRef
from rulelang.model.statements import RevealStmt


def reveal(scope: Scope, node: RevealStmt) -> None:
    if node.pieces:
        _pieces(scope, node, lists.copied(scope, node.pieces))
    elif node.variable:
        _variable(scope, node, node.variable)
    else:
        _die(scope, node)


def _audience(scope: Scope, players: Expression | None) -> Expr:
    everybody = sight.everybody(scope.unit)
    if players is None:
        return const(everybody)
    return seats.as_bits(scope, players).within(between(0, everybody))


def _pieces(scope: Scope, node: RevealStmt, pieces: ListRef) -> None:
    code, slots, audience = scope.code, scope.slots, _audience(scope, node.players)
    assert slots.shown
    with code.when(audience), scope.count(0, pieces.length, node.span) as index:
        piece = code.hold(cell(pieces, index))
        with code.when(piece):
            code.set(slots.shown[piece], slots.shown[piece] | audience)
            emit(scope, EventKind.REVEALED_PIECE, piece, greatest(slots.place[piece], 0), audience)


def _variable(scope: Scope, node: RevealStmt, variable: FieldRef) -> None:
    code, field = scope.code, variable.field
    subject, _ = variables.subject_and_key(scope, variable)
    shown, audience = scope.slots.shown_values[field][subject], _audience(scope, node.players)
    layout, number = scope.slots.var_layouts.get(field), changes.field_numbers(scope.unit)[field]
    keys = layout.keys if layout and layout.keys else between(0, 0)
    with code.when(audience):
        code.set(shown, shown | audience)
        with scope.count(keys.lo, keys.hi + 1, node.span) as key:
            held = variables.place(scope, field, subject, key)
            value = held.length if isinstance(held, ListRef) else held
            emit(scope, EventKind.REVEALED_VALUE, number, subject, key, value, audience)


def _die(scope: Scope, node: RevealStmt) -> None:
    code, slots, audience = scope.code, scope.slots, _audience(scope, node.players)
    shown, number = slots.shown_dice[node.die], list(slots.dice).index(node.die)
    with code.when(audience):
        code.set(shown, shown | audience)
        emit(scope, EventKind.REVEALED_DIE, number, slots.dice[node.die].result, audience)

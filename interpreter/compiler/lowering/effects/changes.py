"""Lowers the statements that change variables and tiles."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.interpreter.compiler.ir.expressions import Expr, binary, check, const, select
from rulelang.interpreter.compiler.lowering.effects import first_values, storing
from rulelang.interpreter.compiler.lowering.expressions import variables
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell
from rulelang.interpreter.compiler.lowering.state.event_log import before_change, emit
from rulelang.interpreter.compiler.lowering.state.happenings import happen, while_counting
from rulelang.interpreter.compiler.lowering.state.list_layout import Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import UNMARKED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind
from rulelang.model.parts import KIND_OF_PIECE, KIND_OF_TILE, OWNER_OF_PIECE, OWNER_OF_TILE, Field
from rulelang.model.ruleset import Var
from rulelang.model.statements import AssignStmt, LayStmt


def assign(scope: Scope, node: AssignStmt) -> None:
    field, (subject, key) = node.target.field, variables.subject_and_key(scope, node.target)
    if field in (KIND_OF_PIECE, OWNER_OF_PIECE):
        before_change(scope, subject)
    place = variables.place(scope, field, subject, key)
    with _happening_if_changed(scope, field, place):
        value = storing.store(scope, field, place, node.value, subject)
    emit(scope, EventKind.CHANGED, field_numbers(scope.unit)[field], subject, key, value)
    if field in scope.slots.shown_values:
        scope.code.set(scope.slots.shown_values[field][subject], 0)


@contextmanager
def _happening_if_changed(scope: Scope, field: Field, place: Value) -> Iterator[None]:
    if scope.trial or not scope.happening or scope.context.ruleset.look(field.name).quiet:
        yield
        return
    with while_counting(scope) as kept:
        scope.code.set(kept.before, _digest(scope, place))
    yield
    with while_counting(scope):
        happen(scope, kept.before.ne(_digest(scope, place)))


def _digest(scope: Scope, place: Value) -> Expr:
    if isinstance(place, Expr):
        return place
    digest = scope.code.variable(place.length)
    with scope.code.count(0, place.length) as index:
        scope.code.set(digest, binary("mix", digest, cell(place, index)))
    return digest


def lay(scope: Scope, node: LayStmt) -> None:
    unit, code, slots = scope.unit, scope.code, scope.slots
    layout, turn = code.hold(scope.required(node.layout)), const(0)
    if node.turned:
        turn = code.hold(scope.required(node.turned) % slots.rotations)
        turnings = (bool(unit.ruleset.grid.turned(n)) for n in range(slots.rotations))
        fits = unit.module.tables.add(turnings)
        message = "this board does not cover the same tiles when it is turned so."
        code.hold(check(fits[turn], 1, 1, scope.fault("bad-turn", lambda _: message, node.span)))
    code.set(slots.layout, (layout - 1) * slots.rotations + turn)
    for field in (KIND_OF_TILE, OWNER_OF_TILE):
        if field in slots.marks:
            with code.count(1, unit.tiles + 1) as tile:
                painted = first_values.mark(scope, field, tile)
                code.set(scope.field(field, tile), select(painted.eq(UNMARKED), 0, painted))
    for var in _repainted(unit):
        first_values.for_each_subject(scope, var)
    emit(scope, EventKind.LAID, layout, turn)


@memoised
def field_numbers(unit: Unit) -> dict[Field, int]:
    return {field: number for number, field in enumerate(unit.slots.fields)}


@memoised
def _repainted(unit: Unit) -> list[Var]:
    """`lay` leaves alone a variable of which no layout speaks."""
    layouts = unit.ruleset.layouts.values()
    marked = {field for layout in layouts for marks in layout for field in marks.fields}
    variables = first_values.variables_in_order(unit)
    return [var for var in variables if var.field in marked and var.field in unit.slots.marks]

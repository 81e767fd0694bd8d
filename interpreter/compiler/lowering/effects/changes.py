"""Lowers the statements that change the position and never wait."""

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import Expr, between, check, const, least, select
from rulelang.interpreter.compiler.lowering.effects import first_values
from rulelang.interpreter.compiler.lowering.expressions.builtins import held
from rulelang.interpreter.compiler.lowering.state.event_log import emit
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import UNMARKED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind
from rulelang.model.parts import KIND_OF_TILE, OWNER_OF_TILE, Field
from rulelang.model.ruleset import Var
from rulelang.model.statements import AssignStmt, CollectStmt, LayStmt, SpendStmt


def assign(scope: Scope, node: AssignStmt) -> None:
    code, field, whose = scope.code, node.target.field, node.target.subject
    subject = code.hold(scope.required(whose) if whose else 0)
    value = code.hold(first_values.fitted(scope, field, node.value))
    code.set(scope.field(field, subject), value)
    emit(scope, EventKind.CHANGED, _field_numbers(scope.unit)[field], subject, 0, value)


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


def collect(scope: Scope, node: CollectStmt) -> tuple[Expr, Expr]:
    """Takes what the supply has. Gives the item, and how many were taken."""
    code, supplies = scope.code, scope.slots.supplies
    wanted, item = _amount(scope, node)
    mine, amount = held(scope, scope.me, item), code.variable(wanted, between(0, wanted.hi))

    def refuse_too_many() -> None:
        message = f"this makes the player hold more than {limits.NUMBER:,}, which is the limit."
        fault = scope.fault("overflow", lambda _: message, node.span)
        code.hold(check(mine + wanted, 0, limits.NUMBER, fault))

    code.if_else(
        scope.context.module.tables.add([0, *(supply is None for supply in supplies)])[item],
        refuse_too_many,
        lambda: code.set(amount, least(wanted, _supply_left(scope, item))),
    )
    code.increase(mine, amount)
    return item, amount


def spend(scope: Scope, node: SpendStmt) -> tuple[Expr, Expr]:
    wanted, item = _amount(scope, node)
    mine = held(scope, scope.me, item)

    def message(amount: int) -> str:
        return f"this spends {amount}, which is more than the player holds."

    fault = scope.fault("out-of-range", message, node.span, "Test `held(me, ITEM)` first.")
    amount = scope.code.hold(check(wanted, 0, mine, fault))
    scope.code.increase(mine, 0 - amount)
    return item, amount


def _supply_left(scope: Scope, item: Expr) -> Expr:
    code, tables, ruleset = scope.code, scope.context.module.tables, scope.context.ruleset
    supplies = tables.add([0, *(supply or 0 for supply in scope.slots.supplies)])
    left = code.variable(supplies[item], between(0, supplies[item].hi))

    def less(*holders: Expr) -> None:
        for player in holders:
            code.increase(left, 0 - held(scope, player, item))

    everybody = [const(player) for player in range(1, scope.context.players + 1)]
    is_each = tables.add([0, *(kind.each for kind in ruleset.items)])[item]
    code.if_else(is_each, lambda: less(scope.me), lambda: less(*everybody))
    return left


def _amount(scope: Scope, node: CollectStmt | SpendStmt) -> tuple[Expr, Expr]:
    fault = scope.fault("out-of-range", lambda n: f"the amount is {n}, below 0.", node.amount.span)
    amount = scope.required(node.amount)
    amount = scope.code.hold(check(amount, 0, max(amount.hi, 0), fault))
    return amount, scope.code.hold(scope.required(node.item))


@memoised
def _field_numbers(unit: Unit) -> dict[Field, int]:
    return {field: number for number, field in enumerate(unit.slots.fields)}


@memoised
def _repainted(unit: Unit) -> list[Var]:
    """`lay` leaves alone a variable of which no layout speaks."""
    layouts = unit.ruleset.layouts.values()
    marked = {field for layout in layouts for marks in layout for field in marks.fields}
    variables = first_values.variables_in_order(unit)
    return [var for var in variables if var.field in marked and var.field in unit.slots.marks]

"""Functions that only look at a position: the hint, invariants and expectations."""

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import between, either
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.expressions.seat_hints import by_seat, joined
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.expressions import ME, Expression, ListLiteral
from rulelang.model.looks import Show
from rulelang.model.types import list_of


@memoised
def question(unit: Unit, expression: Expression, name: str) -> Function:
    """Takes the player who is `me`, and gives the value."""
    scope = _asking(unit, name)
    code, work = scope.code, unit.module.work.size
    code.return_(with_budget(scope).required(expression))
    if expression is unit.ruleset.hint and not unit.switches.instrumented:
        code.body = joined(unit, code.body)
        room = unit.module.work.size - work
        if quicker := by_seat(_asking(unit, name), expression, code, room):
            return quicker
    return code.function()


@memoised
def hint(unit: Unit) -> Function:
    """Takes the player. Without a `hint`, every position scores 0."""
    if unit.ruleset.hint:
        return question(unit, unit.ruleset.hint, "hint")
    return _asking(unit, "hint").code.function()


@memoised
def broken_invariant(unit: Unit) -> Function:
    """Gives the number of the first condition of an `always` that is false, from 1, or 0."""
    scope = new_scope(unit).bind({ME: unit.slots.actor})
    with scope.code.when(either(*map(unit.slots.waiting.eq, unjudged_pauses(unit)))):
        scope.code.return_(0)
    for number, (name, condition) in enumerate(conditions(unit), 1):
        holds = with_budget(evolve(scope, rule=name)).value(condition)
        with scope.code.when(holds.eq(0)):
            scope.code.return_(number)
    return scope.code.function()


@memoised
def unjudged_pauses(unit: Unit) -> list[int]:
    """Those at which a move is only half made. They are found as the game is lowered."""
    return []


def conditions(unit: Unit) -> list[tuple[str, Expression]]:
    invariants = unit.ruleset.invariants.values()
    return [
        (invariant.name, expression)
        for invariant in invariants
        for expression in invariant.conditions
    ]


def _asking(unit: Unit, name: str) -> Scope:
    scope = evolve(new_scope(unit), rule=name)
    return scope.bind({ME: scope.code.parameter(between(1, unit.players))})


@memoised
def figure(unit: Unit, show: Show) -> tuple[Function, Region]:
    """Takes `me` and a tile. It writes the value as a list, even if it is a single one."""
    scope = _asking(unit, "show")
    scope = with_budget(scope.bind({"tile": scope.code.parameter(between(1, unit.tiles))}))
    value = show.value
    items = value if value.type.depth else ListLiteral(list_of(value.type), value.span, (value,))
    found = lists.copied(scope, items)
    return scope.code.function(), Region(found.memory, found.at.number, found.shape.width)

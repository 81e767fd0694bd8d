"""Lowers the statements that change the position and never wait."""

from attrs import evolve

from rulelang.checking.terms import Step, Term
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    Expr,
    Operand,
    between,
    check,
    const,
    least,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering import values
from rulelang.interpreter.compiler.lowering.equipment import first_value
from rulelang.interpreter.compiler.lowering.notes import report
from rulelang.interpreter.compiler.lowering.program import Program
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import UNMARKED
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Var


def assign(scope: Scope, step: Step) -> None:
    target, term = step.args
    name = f"var {target.name}" if target.op == "var" else target.op
    subject = scope.code.hold(values.present(scope, target.args[0]) if target.args else 0)
    value = scope.code.hold(_fitted(scope, name, term))
    scope.code.set(scope.field(name, subject), value)
    report(scope, EventKind.CHANGED, list(scope.slots.fields).index(name), subject, value)


def initialise(scope: Scope, var: Var) -> None:
    """Gives a variable its first value."""
    program, name = scope.program, f"var {var.name}"
    scope = evolve(scope, rule=var.name)
    if var.per == "tile":
        if var.initial and name in program.changing:
            _paint(scope, name)
        return
    if not var.initial:
        if var.per == "turn":
            scope.code.set(scope.field(name), first_value(program, var))
        return
    last = {"player": program.players, "piece": program.roster.size}.get(var.per, 0)
    with scope.code.count(var.per in ("player", "piece"), last + 1) as subject:
        value = _fitted(scope.bind({var.per: subject}), name, var.initial)
        scope.code.set(scope.field(name, subject), value)


def _fitted(scope: Scope, name: str, term: Term) -> Expr:
    """The value, checked against what the field can hold."""
    if name.endswith(" kind"):
        return values.present(scope, term)
    if term.type != types.NUMBER:
        return values.value(scope, term)
    region = scope.slots.fields[name]
    assert isinstance(region, Region)
    holds = region.holds

    def message(value: int) -> str:
        return f"`{name[4:]}` would become {value}, outside its range of {holds.floor}..{holds.hi}."

    hint = "Keep the value within it, or widen the range: in a variant, with `replace var`."
    fault = scope.fault("out-of-range", message, term.span, hint)
    if holds.lo != NO_NUMBER:
        return check(values.present(scope, term), holds.lo, holds.hi, fault)
    value = scope.code.hold(values.value(scope, term))
    with scope.code.when(value.ne(NO_NUMBER)):
        scope.code.hold(check(value, holds.floor, holds.hi, fault))
    return value


def lay(scope: Scope, step: Step) -> None:
    program, code, slots = scope.program, scope.code, scope.slots
    layout = code.hold(values.present(scope, step.args[0]))
    turn = const(0)
    if len(step.args) > 1:
        turn = code.hold(values.present(scope, step.args[1]) % slots.turns)
        fits = program.tables.add(bool(program.ruleset.grid.turned(n)) for n in range(slots.turns))
        message = "this board does not cover the same tiles when it is turned so."
        code.hold(check(fits[turn], 1, 1, scope.fault("bad-turn", lambda _: message, step.span)))
    code.set(slots.layout, (layout - 1) * slots.turns + turn)
    for name in slots.marks:
        if name.startswith("tile") or _is_marked(program, name):
            _paint(scope, name)
    report(scope, EventKind.LAID, layout, turn)


def _is_marked(program: Program, name: str) -> bool:
    """`lay` leaves alone a variable of which no layout speaks."""
    return any(
        name in marks.fields for layout in program.ruleset.layouts.values() for marks in layout
    )


def _paint(scope: Scope, name: str) -> None:
    program, code = scope.program, scope.code
    var = program.ruleset.vars.get(name.removeprefix("var ")) if name.startswith("var ") else None
    with code.count(1, program.tiles + 1) as tile:
        value = code.variable(scope.slots.marks[name][scope.layout * (program.tiles + 1) + tile])
        with code.when(value.eq(UNMARKED)):
            unmarked: Operand = first_value(program, var) if var else 0
            if var and var.initial:
                unmarked = _fitted(scope.afresh({"tile": tile}), name, var.initial)
            code.set(value, unmarked)
        code.set(scope.field(name, tile), value)


def collect(scope: Scope, step: Step) -> tuple[Expr, Expr]:
    """Takes what the supply has. Gives the item, and how many were taken."""
    program, code = scope.program, scope.code
    wanted, item = _amount(scope, step)
    each = program.tables.add([0, *(kind.each for kind in program.ruleset.items)])[item]
    supply = code.variable(program.tables.add([0, *scope.slots.limits])[item])
    mine = values.held(scope, scope.me, item)

    def take_all_hands() -> None:
        for player in range(1, len(program.ruleset.colours) + 1):
            code.increase(supply, 0 - values.held(scope, const(player), item))

    code.either_way(each, lambda: code.increase(supply, 0 - mine), take_all_hands)
    amount = code.hold(least(wanted, supply.within(between(0, max(scope.slots.limits)))))
    code.increase(mine, amount)
    return item, amount


def spend(scope: Scope, step: Step) -> tuple[Expr, Expr]:
    wanted, item = _amount(scope, step)
    mine = values.held(scope, scope.me, item)

    def message(amount: int) -> str:
        return f"this spends {amount}, which is more than the player holds."

    fault = scope.fault("out-of-range", message, step.span, "Test `held(me, ITEM)` first.")
    amount = scope.code.hold(check(wanted, 0, mine, fault))
    scope.code.increase(mine, 0 - amount)
    return item, amount


def _amount(scope: Scope, step: Step) -> tuple[Expr, Expr]:
    fault = scope.fault("out-of-range", lambda n: f"the amount is {n}, below 0.", step.args[0].span)
    amount = values.present(scope, step.args[0])
    amount = scope.code.hold(check(amount, 0, max(amount.hi, 0), fault))
    return amount, scope.code.hold(values.present(scope, step.args[1]))

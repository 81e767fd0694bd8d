"""Asks of a position what `validate` holds every position to, and fails if it is wrong."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import between, both
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.state.faults import FaultSite
from rulelang.interpreter.compiler.lowering.state.scope import new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.ruleset import Invariant


@memoised
def judge(unit: Unit) -> Function:
    """Takes the seat whose `hint` must not fail either, or 0. A game that is over passes."""
    scope = new_scope(unit)
    code, seat = scope.code, scope.code.parameter(between(0, unit.players))
    with code.when(unit.slots.waiting > 0):
        broken = code.call(queries.broken_invariant(unit))
        for number, (name, condition) in enumerate(queries.conditions(unit), 1):
            with code.when(broken.eq(number)):
                site = broken_site(unit.ruleset.invariants[name], condition.span)
                code.fail(unit.module.fault(site))
        with code.when(both(bool(unit.ruleset.hint), seat.ne(0), scope.is_in(seat))):
            code.call(queries.hint(unit), seat.narrowed(1, unit.players))
    return code.function()


def broken_site(invariant: Invariant, condition: Span) -> FaultSite:
    message = f"The invariant `{invariant.name}` can be broken: {invariant.sentence}"
    hint = f"Add a rule that prevents this. If it is what you want, `remove {invariant.name}`."
    return FaultSite("broken-invariant", lambda _: message, condition, hint=hint)

"""Counts the work that the rules do, for a budget that does not depend on the clock."""

from rulelang import limits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Operand
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

ACTION_STEPS = 200
"""About so many steps of the rules take as long as a plain action."""
COSTLY_STATE = 500
"""Trying an action counts once more for each so many numbers of the state."""


@memoised
def spent(unit: Unit) -> Expr:
    """In steps."""
    return unit.module.work.slot()


def charge(unit: Unit, code: Builder, steps: Operand) -> None:
    code.increase(spent(unit), steps)


def metered(unit: Unit, code: Builder, function: Function, *args: Operand) -> Expr:
    """Calls a function that begins a budget of its own, if it does anything at all."""
    code.set(BUDGET, limits.STEPS)
    result = code.call(function, *args)
    charge(unit, code, limits.STEPS - BUDGET)
    return result

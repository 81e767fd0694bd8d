"""Marks each block, clause and move that play reaches, for `validate` to steer by."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

END = None
"""In place of a span, for any win or tie."""


@memoised
def marks(unit: Unit) -> dict[Span | None, Expr]:
    """How often play has passed each. A block goes by its first statement. An `on` clause is passed
    whenever it is asked, and any other clause when it applies. The value of a `carry … repeatedly`
    stands for each landing of the move."""
    return {}


def mark_reached(scope: Scope, span: Span | None) -> None:
    if scope.unit.switches.instrumented and not scope.trial:
        known = marks(scope.unit)
        if span not in known:
            known[span] = scope.unit.module.work.slot()
        with scope.unit.module.apart(1):
            scope.code.increase(known[span])

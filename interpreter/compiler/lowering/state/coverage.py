"""Marks each block, clause and move that play reaches, for `validate` to steer by."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@memoised
def marks(unit: Unit) -> dict[Span, Expr]:
    """A block goes by its first statement. Nothing ever resets a mark."""
    return {}


def mark_reached(scope: Scope, span: Span) -> None:
    if scope.unit.switches.instrumented and not scope.trial:
        known = marks(scope.unit)
        if span not in known:
            known[span] = scope.unit.module.work.slot()
        scope.code.set(known[span], 1)

"""Reports all that a move could do, with the rule that refuses each part. For `explain`."""

from enum import IntEnum

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, Operand, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator, Stage
from rulelang.interpreter.compiler.lowering.state.scope import Scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

WIDTH = 4
"""A record on the heap is a `Finding`, an action as far as it is settled, and two numbers."""


class Finding(IntEnum):
    REFUSED = 0
    """The stage, and the rule."""
    REACHED = 1
    """The stage."""
    STEPS = 2
    """The fewest and the most."""
    OVERSHOT = 3


@memoised
def trace(unit: Unit, move: str) -> Function:
    """Takes the player. The heap must be able to grow, as a dictionary does."""
    return _Tracer(unit, move).function()


class _Tracer(MoveGenerator):
    retraces = True

    def __init__(self, unit: Unit, move: str) -> None:
        super().__init__(unit, unit.ruleset.moves[move])
        self._written = self.code.variable(0)

    def function(self) -> Function:
        with_budget(self.scope)
        self.write()
        return self.code.function()

    def allowed(self, scope: Scope) -> None:
        self.reached(scope, Stage.LANDING)

    def refused(self, scope: Scope, stage: Stage, blame: Expr) -> None:
        self._record(scope, Finding.REFUSED, stage, blame)

    def reached(self, scope: Scope, stage: Stage) -> None:
        self._record(scope, Finding.REACHED, stage, 0)

    def setting_out(self, scope: Scope, fewest: Expr, most: Expr) -> None:
        self._record(scope, Finding.STEPS, fewest, most)

    def overshot(self, scope: Scope) -> None:
        self._record(scope, Finding.OVERSHOT, 0, 0)

    def _record(self, scope: Scope, finding: Finding, first: Operand, second: Operand) -> None:
        for offset, number in enumerate([finding, self.packed(scope), first, second]):
            self.code.set(load(Memory.HEAP, self._written + offset), number)
        self.code.increase(self._written, WIDTH)

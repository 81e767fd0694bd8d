"""Lists the legal actions of a move once for each piece, where play keeps one for each text."""

from rulelang.interpreter.compiler.ir.expressions import Memory, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator
from rulelang.interpreter.compiler.lowering.state.scope import Scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@memoised
def every_way(unit: Unit, move: str) -> Function:
    """Takes the player. The actions go on the heap, which must grow as a dictionary does."""
    return _EveryWay(unit, move).function()


class _EveryWay(MoveGenerator):
    def __init__(self, unit: Unit, move: str) -> None:
        super().__init__(unit, unit.ruleset.moves[move])
        self._count = self.code.variable(0)

    def function(self) -> Function:
        with_budget(self.scope)
        self.write()
        return self.code.function()

    @property
    def first_stands_for_all(self) -> bool:
        return False

    def allowed(self, scope: Scope) -> None:
        self.code.set(load(Memory.HEAP, self._count), self.packed(scope))
        self.code.increase(self._count)

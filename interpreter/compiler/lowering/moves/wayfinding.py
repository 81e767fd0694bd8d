"""Reports the steps that lead to one legal action, for a table that shows a piece on its way."""

from rulelang.interpreter.compiler.ir.expressions import WIDE, Expr, Memory, between, both, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator
from rulelang.interpreter.compiler.lowering.state.scope import Scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

FEWEST, IS_STRAIGHT, FIRST = range(3)
"""On the heap: the fewest steps, how the journey goes, and from `FIRST` on its records.

A straight one has each tile that it passed. A winding one has each step that its search could
take, as the steps before it, the tile that it leaves and the one that it reaches.
"""
ROOM = FIRST + 3 * 20_000


@memoised
def wayfinder(unit: Unit, move: str) -> Function:
    """Takes the player, the piece and the action. It gives where its records end, or 0.

    The heap must be able to grow, as a dictionary does. The position is left with the piece lifted.
    """
    return _Wayfinder(unit, move).function()


class _Wayfinder(MoveGenerator):
    skips_ways = False

    def __init__(self, unit: Unit, move: str) -> None:
        super().__init__(unit, unit.ruleset.moves[move], one_piece=True)
        self._action = self.code.parameter(between(0, WIDE))
        self._end = self.code.variable(FIRST)

    def function(self) -> Function:
        with_budget(self.scope)
        self.write()
        return self.code.function()

    def is_wanted(self, scope: Scope) -> Expr:
        wanted, settled = self.encoding.unpack(self._action), self.encoding.values(scope)
        return both(*(settled[name].eq(wanted[name]) for name, _ in self.move.choices))

    def setting_out(self, scope: Scope, fewest: Expr, most: Expr) -> None:
        self.code.set(load(Memory.HEAP, FEWEST), fewest)
        self.code.set(load(Memory.HEAP, IS_STRAIGHT), 0)

    def heading_off(self) -> None:
        self.code.set(load(Memory.HEAP, IS_STRAIGHT), 1)
        self.code.set(self._end, FIRST)

    def passed(self, tile: Expr) -> None:
        self._record(tile)

    def could_step(self, taken: Expr, tile: Expr, onward: Expr) -> None:
        self._record(taken, tile, onward)

    def allowed(self, scope: Scope) -> None:
        with self.code.when(self.packed(scope).eq(self._action)):
            self.code.return_(self._end)

    def _record(self, *numbers: Expr) -> None:
        with self.code.when(self._end < ROOM):
            for offset, number in enumerate(numbers):
                self.code.set(load(Memory.HEAP, self._end + offset), number)
            self.code.increase(self._end, len(numbers))

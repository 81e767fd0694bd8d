"""Remembers where winding and free journeys end, if only the origin and the steps decide that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import frozen

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import WIDE, Expr, between
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.moves.encoding import most_steps
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import Trigger
from rulelang.model.parts import Part
from rulelang.model.ruleset import Move

_ROOM = 100_000
_PACKED = between(0, WIDE)


@frozen
class ReachMemo:
    """Each origin and number of steps has a row of words. A word holds several tiles, lowest first,
    and the row ends with a word of none."""

    tiles: int
    width: int
    known: Region
    """By origin, the steps up to which its rows are filled."""
    rows: Region

    @contextmanager
    def unless_known(self, scope: Scope, steps: Expr) -> Iterator[Expr]:
        """Gives the fewest steps whose row must be filled.

        The budget is not charged, so that what a game spends does not depend on earlier games.
        """
        code, known = scope.code, self.known[scope.scalar("origin")]
        with code.when(steps > known):
            budget = code.hold(BUDGET)
            code.set(BUDGET, limits.STEPS)
            yield known + 1
            code.set(known, steps)
            code.set(BUDGET, budget)

    def fill(self, scope: Scope, steps: Expr, found: Region, start: Expr, stop: Expr) -> None:
        code, bits, packed = scope.code, self.tiles.bit_length(), _in_a_word(self.tiles)
        row, first = self._row(scope, steps), code.hold(start)
        with code.count(first, stop) as entry:
            index = code.hold((entry - first).narrowed(0, self.tiles - 1))
            word = self.rows[row + index // packed]
            code.set(word, word | (found[entry] << index % packed * bits))

    def each(self, scope: Scope, steps: Expr, span: Span, visit: Callable[[Expr], None]) -> None:
        code = scope.code
        bits, word = self.tiles.bit_length(), code.variable(0, _PACKED)
        at = code.variable(self._row(scope, steps), between(0, self.rows.size))
        with code.loop(self.tiles) as ended:
            with code.when(word.eq(0)):
                code.set(word, self.rows[at.narrowed(0, self.rows.size - 1)])
                code.leave(ended, word.eq(0))
                code.increase(at)
            scope.tick(span)
            tile = code.hold((word & (2**bits - 1)).narrowed(1, self.tiles))
            code.set(word, word >> bits)
            visit(tile)

    def _row(self, scope: Scope, steps: Expr) -> Expr:
        return scope.code.hold(((steps - 1) * self.tiles + scope.scalar("origin") - 1) * self.width)


@memoised
def reach_memo(unit: Unit, move: Move) -> ReachMemo | None:
    if not unit.switches.reach_memo or unit.switches.instrumented:
        return None
    if unit.ruleset.blocks(Trigger.PASSING, move.name):
        return None
    if move.along:
        needs = dependencies(move.along)
        is_repainted = Part.LAYOUT in needs.reads and not unit.slots.layout.is_const
        if is_repainted or needs.free - {"origin"} or not unit.effects.is_fixed(move.along):
            return None
    tiles, most, work = unit.tiles, most_steps(unit, move.name), unit.module.work
    width = -(-tiles // _in_a_word(tiles)) + 1
    if not 0 < (size := tiles * most * width) <= _ROOM:
        return None
    known = work.region(tiles + 1, between(0, most))
    return ReachMemo(tiles, width, known, work.region(size, _PACKED))


def _in_a_word(tiles: int) -> int:
    return 62 // tiles.bit_length()

"""Keeps the way to each new high or low of a few quantities, whichever climb met it.

A rare event often turns up by chance, and would be lost with the burst that met it.
"""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, between
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.hunting.quantities import read_quantity
from rulelang.interpreter.compiler.loops.hunting.replaying import LONGEST, trail
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

MOST_WATCHED = 16


@frozen
class Records:
    function: Function
    count: Expr
    quantities: Region
    bests: Region
    """The caller sets these three at first."""
    lengths: Region
    """Of each way, or 0. The caller resets one when it has taken that way."""
    ways: Region

    def way(self, number: int) -> Region:
        return Region(self.ways.memory, self.ways.start + number * LONGEST, LONGEST)


@memoised
def records(unit: Unit) -> Records:
    code, work, walk = unit.emitter(), unit.module.work, trail(unit)
    count, ways = work.slot(between(0, MOST_WATCHED)), work.region(MOST_WATCHED * LONGEST)
    quantities, bests, lengths = (work.region(MOST_WATCHED) for _ in range(3))
    with code.when(unit.slots.waiting > 0), code.count(0, count) as number:
        value = code.call(read_quantity(unit), quantities[number])
        with code.when(value < bests[number]):
            code.set(bests[number], value)
            code.set(lengths[number], walk.length)
            code.copy(ways[number * LONGEST], walk.actions[0], walk.length)
    return Records(code.function(), count, quantities, bests, lengths, ways)

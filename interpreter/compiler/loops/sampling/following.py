"""Takes the candidate along the log, mends it where it fails, and walks on among those that fit.

All that `follow` does is decided by the steps so far. So it makes no difference when, or in what
portions, a log is followed.
"""

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    binary,
    both,
    greatest,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS
from rulelang.interpreter.compiler.loops.sampling.edits import blind_edit
from rulelang.interpreter.compiler.loops.sampling.layout import NEVER, Guess, LogRow, layout
from rulelang.interpreter.compiler.loops.sampling.logarithms import exponential
from rulelang.interpreter.compiler.loops.sampling.repair import repair
from rulelang.interpreter.compiler.loops.sampling.replay import accept, replay
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_SAVINGS = 8_000_000 * ACTION_STEPS
_INCOME = 40_000 * ACTION_STEPS
"""The effort for repairs at the start, and for each step. One repair takes at most half of it."""
_STIRS = 8
"""The changes that are tried after each of the seat's own decisions."""


@memoised
def follow(unit: Unit) -> Function:
    """Takes the most changes to try. Gives whether it has come to the end of the log."""
    code, sampler = unit.emitter(), layout(unit)
    with code.count(0, code.parameter()), code.block() as tried:
        with code.when(both(sampler.kept.cost > 0, sampler.most_debt > 0)):
            code.call(repair(unit))
            code.leave(tried)
        with code.when(sampler.stirs > 0):
            code.increase(sampler.stirs, -1)
            code.call(wander(unit))
            code.leave(tried)
        with code.when(sampler.end.eq(sampler.length)):
            code.return_(1)
        code.call(_extend(unit))
    return code.function()


@memoised
def hurry(unit: Unit) -> Function:
    """Goes to the end of the log with no repairs, for want of time."""
    code, sampler = unit.emitter(), layout(unit)
    with code.count(sampler.end, sampler.length):
        code.call(_extend(unit))
    return code.function()


@memoised
def _extend(unit: Unit) -> Function:
    code, sampler = unit.emitter(), layout(unit)
    step = code.hold(sampler.end)
    code.increase(sampler.end)
    code.set(sampler.seed, binary("mix", sampler.seed, sampler.told(step, LogRow.DIGEST)))
    code.set(sampler.debt, greatest(sampler.debt - _INCOME, 0))
    # What could not be mended with much effort will not be with a little, so that is saved up.
    is_saving = both(sampler.kept.cost > 0, sampler.debt > _SAVINGS * 3 // 4)
    code.set(sampler.most_debt, select(is_saving, 0, (sampler.debt + _SAVINGS) // 2))
    code.set(sampler.tries, 0)
    code.set(sampler.spells, 0)
    code.set(sampler.stirs, sampler.told(step, LogRow.TURN).eq(sampler.seat * 2) * _STIRS)
    for field in (Guess.ACTION, Guess.MASK, Guess.IS_OPEN):
        code.set(sampler.kept.at(step, field), 0)
    for edit in sampler.edits:
        code.set(edit.step, NEVER)
    code.set(sampler.is_strict, 0)
    first = code.hold(sampler.kept.reached)
    code.call(replay(unit), first, WIDE)
    code.call(accept(unit), first)
    return code.function()


@memoised
def wander(unit: Unit) -> Function:
    """One step of a Metropolis walk, to a candidate that fits no worse."""
    code, sampler = unit.emitter(), layout(unit)
    with code.when(negate(both(sampler.end > 0, sampler.kept.reached.eq(sampler.end)))):
        code.return_()
    with code.when(code.call(blind_edit(unit), sampler.end - 1)):
        code.set(sampler.is_strict, 1)
        first = code.hold(sampler.edits[0].step)
        with code.when(code.call(replay(unit), first, sampler.kept.cost)):
            allowed = exponential(unit, code, sampler.random(code))
            with code.when(sampler.gain + allowed >= 0):
                code.call(accept(unit), first)
    return code.function()

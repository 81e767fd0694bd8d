"""Takes the candidate along the log, mends it where it fails, and walks on among those that fit.

All that `follow` does is decided by the steps so far. So it makes no difference when, or in what
portions, a log is followed.
"""

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    binary,
    both,
    greatest,
    least,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, charge, spent
from rulelang.interpreter.compiler.loops.sampling.edits import aimed_edit, blind_edit
from rulelang.interpreter.compiler.loops.sampling.layout import NEVER, Guess, Told, layout
from rulelang.interpreter.compiler.loops.sampling.logarithms import NAT, exponential
from rulelang.interpreter.compiler.loops.sampling.replay import accept, replay
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_SAVINGS = 8_000_000 * ACTION_STEPS
_INCOME = 20_000 * ACTION_STEPS
"""The effort for repairs at the start, and for each step. One repair takes at most half of it."""
_STIRS = 8
"""The changes that are tried after each of the seat's own decisions."""
_HEAT = (0, 2, 4, 8, 4, 2, 12, 6, 3, 24, 8, 3)
_SPELL = 400
"""A repair goes through these temperatures again and again, with so many tries at each."""


@memoised
def follow(unit: Unit) -> Function:
    """Takes the most changes to try. Gives whether it has come to the end of the log."""
    code, sampler = unit.emitter(), layout(unit)
    with code.count(0, code.parameter()), code.block() as tried:
        with code.when(both(sampler.kept.cost > 0, sampler.debt < sampler.most_debt)):
            before = code.hold(spent(unit))
            code.call(_repair(unit))
            code.increase(sampler.debt, spent(unit) - before)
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
def _extend(unit: Unit) -> Function:
    code, sampler = unit.emitter(), layout(unit)
    step = code.hold(sampler.end)
    code.increase(sampler.end)
    code.set(sampler.seed, binary("mix", sampler.seed, sampler.told(step, Told.DIGEST)))
    code.set(sampler.debt, greatest(sampler.debt - _INCOME, 0))
    code.set(sampler.most_debt, (sampler.debt + _SAVINGS) // 2)
    code.set(sampler.tries, 0)
    code.set(sampler.stirs, sampler.told(step, Told.TURN).eq(sampler.seat * 2) * _STIRS)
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
def _repair(unit: Unit) -> Function:
    """One try of simulated annealing."""
    code, sampler = unit.emitter(), layout(unit)
    kept, random = sampler.kept, sampler.random(code)
    charge(unit, code, ACTION_STEPS)
    heat = unit.module.tables.add(_HEAT)[sampler.tries // _SPELL % len(_HEAT)]
    limit = code.hold(kept.cost + exponential(unit, code, random) * heat // NAT)
    code.increase(sampler.tries)
    last = code.hold(least(kept.reached, sampler.end - 1))
    is_aimed = both(kept.reached < sampler.end, sampler.told(last, Told.SHOWN).ne(0), random & 1)
    found = code.register()
    code.if_else(
        is_aimed,
        lambda: code.set(found, code.call(aimed_edit(unit), last)),
        lambda: code.set(found, code.call(blind_edit(unit), select(random & 6, kept.trouble, last))),
    )
    code.set(sampler.is_strict, 0)
    first = code.hold(sampler.edits[0].step)
    with code.when(found), code.when(code.call(replay(unit), first, limit)):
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

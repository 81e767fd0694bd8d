"""Mends a candidate that does not fit, by spells of simulated annealing.

No one temperature suits every game, so the spells take turns, and grow longer. Some also stress
the newest step, which lets a change meet it first, and mend what that breaks afterwards. Where a
step names a piece that is not there, some spells are chains: they fetch the piece whatever that
breaks, then the piece that this has taken from somebody, and so on. What a spell has made worse
is taken back.
"""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import WIDE, both, either, least, select
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, charge, spent
from rulelang.interpreter.compiler.loops.sampling.aiming import aimed_edit
from rulelang.interpreter.compiler.loops.sampling.edits import blind_edit
from rulelang.interpreter.compiler.loops.sampling.layout import Candidate, Guess, Told, layout
from rulelang.interpreter.compiler.loops.sampling.logarithms import NAT, exponential
from rulelang.interpreter.compiler.loops.sampling.replay import accept, replay
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_SPELLS = (
    (0, 1, 0), (0, 8, 1), (2, 1, 1), (4, 8, 0), (1, 1, 1), (8, 1, 1), (4, 1, 0), (16, 4, 1),
)  # fmt: skip
"""The first temperature, how many times the newest step counts, and whether it may be a chain."""
_SHORTEST = 300
_DOUBLINGS = 5
"""The tries of a spell, and how often they are doubled."""


@memoised
def repair(unit: Unit) -> Function:
    """Makes one try. Once the effort is used up, it sets `most_debt` to 0."""
    code, sampler, tables = unit.emitter(), layout(unit), unit.module.tables
    heat, stress, may_chain = (
        code.hold(tables.add(column)[sampler.spells % len(_SPELLS)])
        for column in zip(*_SPELLS, strict=True)
    )
    length = code.hold(code.hold(_SHORTEST) << least(sampler.spells // len(_SPELLS), _DOUBLINGS))
    # It has cooled by half way.
    warmth = select(sampler.tries * 2 < length, length - sampler.tries * 2, 0)
    slack = exponential(unit, code, sampler.random(code)) * heat * warmth // (length * NAT)
    with code.count(0, select(sampler.tries + sampler.spells, 0, sampler.end)) as step:
        code.set(sampler.blame[step], 0)
    before = code.hold(spent(unit))
    code.call(_try(unit), slack, stress, may_chain)
    code.increase(sampler.debt, spent(unit) - before)
    code.increase(sampler.tries)
    with code.when(sampler.debt >= sampler.most_debt):
        code.set(sampler.most_debt, 0)
    with code.when(either(sampler.tries.eq(length), sampler.most_debt.eq(0))):
        code.if_else(
            either(sampler.spells.eq(0), sampler.kept.cost <= sampler.best.cost),
            lambda: _copy(unit, code, sampler.best, sampler.kept),
            lambda: _copy(unit, code, sampler.kept, sampler.best),
        )
        code.set(sampler.tries, 0)
        code.increase(sampler.spells)
    return code.function()


@memoised
def _try(unit: Unit) -> Function:
    """Takes how much worse the candidate may become, and the last two numbers of the spell."""
    code, sampler = unit.emitter(), layout(unit)
    slack, stress, may_chain = (code.parameter() for _ in range(3))
    kept, trial, random = sampler.kept, sampler.trial, sampler.random(code)
    charge(unit, code, ACTION_STEPS)
    code.set(sampler.is_strict, 0)
    last = code.hold(least(kept.reached, sampler.end - 1))
    is_missing = both(kept.reached < sampler.end, sampler.told(last, Told.SHOWN).ne(0))
    can_aim = both(not unit.slots.dealing.is_const, is_missing)
    is_chain, found = code.hold(both(can_aim, may_chain, random & 56)), code.register()
    anchor = select(random & 6, kept.trouble, last)
    code.if_else(
        either(is_chain, both(can_aim, random & 1)),
        lambda: code.set(found, code.call(aimed_edit(unit), last, is_chain)),
        lambda: code.set(found, code.call(blind_edit(unit), anchor)),
    )
    first = code.hold(sampler.edits[0].step)
    limit = code.hold(select(is_chain, WIDE, kept.cost + kept.latest_cost * (stress - 1) + slack))
    with code.when(found), code.when(code.call(replay(unit), first, limit)):
        is_link = both(
            trial.reached > sampler.edits[1].step,
            trial.trouble >= least(trial.reached, kept.trouble),
        )
        with code.when(
            select(is_chain, is_link, trial.cost + trial.latest_cost * (stress - 1) <= limit)
        ):
            code.call(accept(unit), first)
    return code.function()


def _copy(unit: Unit, code: Builder, target: Candidate, source: Candidate) -> None:
    sampler = layout(unit)
    checkpoints = (sampler.end // sampler.stride + 1) * sampler.state_size
    code.copy(target.totals[0], source.totals[0], source.totals.size)
    code.copy(target.guesses[0], source.guesses[0], (sampler.end + 1) * len(Guess))
    code.copy(target.checkpoints[0], source.checkpoints[0], checkpoints)
    code.set(sampler.indexed, 0)

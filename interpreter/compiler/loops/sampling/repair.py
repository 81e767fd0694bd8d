"""Mends a candidate that does not fit, by spells of simulated annealing.

No one temperature suits every game, so the spells take turns, and grow longer. Some also stress
the newest step, which lets a change meet it first, and mend what that breaks afterwards. Where a
piece is missing, others balance the accounts instead. What a spell has made worse is taken back.
"""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, both, const, either, least, select
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, charge, spent
from rulelang.interpreter.compiler.loops.sampling.accounts import draw_up
from rulelang.interpreter.compiler.loops.sampling.aiming import aimed_edit
from rulelang.interpreter.compiler.loops.sampling.balancing import balance
from rulelang.interpreter.compiler.loops.sampling.edits import blind_edit
from rulelang.interpreter.compiler.loops.sampling.layout import (
    Candidate,
    Guess,
    LogRow,
    Use,
    layout,
)
from rulelang.interpreter.compiler.loops.sampling.logarithms import NAT, exponential
from rulelang.interpreter.compiler.loops.sampling.replay import accept, replay
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_SPELLS = ((0, 1), (0, 8), (2, 1), (4, 8), (1, 1), (8, 1), (4, 1), (16, 4))
"""The temperature that each begins at, and how many times the newest step counts."""
_BALANCING, _PATIENCE = 4, 8
"""Where a piece is missing, one spell in so many balances, and is so many times as long."""
_SHORTEST = 300
_DOUBLINGS = 5
"""The tries of a spell, and how often they are doubled."""


@memoised
def repair(unit: Unit) -> Function:
    """Makes one try. Once the effort is used up, it sets `most_debt` to 0."""
    code, sampler, tables = unit.emitter(), layout(unit), unit.module.tables
    heat, stress = (
        code.hold(tables.add(column)[sampler.spells % len(_SPELLS)])
        for column in zip(*_SPELLS, strict=True)
    )
    before = code.hold(spent(unit))
    with code.when(sampler.tries.eq(0)):
        _begin_balancing(unit, code, (sampler.spells % _BALANCING).eq(1))
    doublings = least(sampler.spells // len(_SPELLS), _DOUBLINGS)
    length = code.hold(select(sampler.is_balancing, _SHORTEST * _PATIENCE, _SHORTEST) << doublings)

    def anneal() -> None:
        # It has cooled by half way.
        warmth = select(sampler.tries * 2 < length, length - sampler.tries * 2, 0)
        slack = exponential(unit, code, sampler.random(code)) * heat * warmth // (length * NAT)
        code.call(_try(unit), slack, stress)

    def trade() -> None:
        halt = code.hold(sampler.kept.reached)
        with code.when(code.call(balance(unit))):
            _begin_balancing(unit, code, sampler.kept.reached > halt)
            code.set(sampler.tries, select(sampler.is_balancing, sampler.tries, length - 1))

    code.if_else(both(_misses_a_piece(unit), sampler.is_balancing), trade, anneal)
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


def _begin_balancing(unit: Unit, code: Builder, is_wanted: Expr) -> None:
    """Unless the accounts see nothing amiss."""
    sampler = layout(unit)
    code.set(sampler.is_balancing, 0)
    if not unit.slots.dealing.is_const:
        with code.when(both(is_wanted, _misses_a_piece(unit))):
            code.call(draw_up(unit))
            slack = sampler.accounts.use(sampler.kept.reached, Use.SLACK)
            code.set(sampler.is_balancing, slack < 0)


def _misses_a_piece(unit: Unit) -> Expr:
    """Whether the candidate has halted at a move or a deal that names one."""
    sampler = layout(unit)
    halt = sampler.kept.reached
    is_named = sampler.told(halt, LogRow.SHOWN).ne(0)
    return const(0) if unit.slots.dealing.is_const else both(halt < sampler.end, is_named)


@memoised
def _try(unit: Unit) -> Function:
    """Takes how much worse the candidate may become, and how many times the newest step counts."""
    code, sampler = unit.emitter(), layout(unit)
    slack, stress = code.parameter(), code.parameter()
    kept, trial, random = sampler.kept, sampler.trial, sampler.random(code)
    charge(unit, code, ACTION_STEPS)
    anchor = select(random & 6, kept.trouble, least(kept.reached, sampler.end - 1))
    found = code.register()
    code.if_else(
        both(_misses_a_piece(unit), random & 1),
        lambda: code.set(found, code.call(aimed_edit(unit))),
        lambda: code.set(found, code.call(blind_edit(unit), anchor)),
    )
    code.set(sampler.is_strict, 0)
    first = code.hold(sampler.edits[0].step)
    limit = code.hold(kept.cost + kept.latest_cost * (stress - 1) + slack)
    with (
        code.when(found),
        code.when(code.call(replay(unit), first, limit)),
        code.when(trial.cost + trial.latest_cost * (stress - 1) <= limit),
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

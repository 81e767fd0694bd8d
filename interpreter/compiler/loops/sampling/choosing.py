"""Chooses a trial's action at one step, among the legal ones that match what the seat was told."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    below,
    binary,
    both,
    either,
    least,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.sampling.layout import Guess, How, LogRow, layout
from rulelang.interpreter.compiler.loops.sampling.logarithms import logarithm
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.actions import OUTCOME, written_mask
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NONE = -1
_NEAR, _FURTHER = 3, 32
"""How far along the list a shift goes, if not anywhere."""


@memoised
def choose(unit: Unit) -> Function:
    """Takes a step, and gives whether it has filled in the trial's guess. Spoils the list."""
    code, sampler, listed = unit.emitter(), layout(unit), action_list(unit)
    step, kept, trial = code.parameter(), sampler.kept, sampler.trial
    is_chance = code.hold(game_loop.is_chance(unit))
    with code.when((unit.slots.actor * 2 + is_chance).ne(sampler.told(step, LogRow.TURN))):
        code.return_(0)
    count, fitting, total = _matching(unit, code, step, is_chance)
    with code.when(count.eq(0)):
        code.return_(0)
    with code.when(either(count > 1, sampler.told(step, LogRow.MASK).eq(0))):
        _open_up(unit, code, step)
    old, old_mask = code.hold(kept.at(step, Guess.ACTION)), code.hold(kept.at(step, Guess.MASK))
    how, wish, mask = code.variable(How.KEEP), code.variable(old), code.variable(old_mask)
    for edit in sampler.edits:
        with code.when(edit.step.eq(step)):
            code.set(how, edit.how)
            with code.when(how.eq(How.WISH)):
                code.set(wish, edit.action)
                code.set(mask, edit.mask)
    index = code.variable(NONE)
    with code.when(how.ne(How.REDRAW)):
        code.set(index, code.call(_find(unit), count, wish, mask))
        with code.when(index.eq(NONE)):
            with code.when(either(sampler.is_strict, how.eq(How.WISH))):
                code.return_(0)
            code.set(index, _displaced(unit, code, step, count))
    with code.when(both(how.eq(How.SHIFT), index.ne(NONE))):
        code.set(index, _shifted(sampler.random(code), index, count))
    with code.when(index.eq(NONE)):
        code.set(index, _drawn(unit, code, fitting, is_chance))
    action = code.hold(listed.actions[index])
    code.set(mask, old_mask)
    with code.when(either(old_mask.eq(0), (action & old_mask).ne(old & old_mask))):
        code.set(mask, OUTCOME)
        with code.when(negate(is_chance)):
            code.set(mask, code.call(written_mask(unit), action))
        code.set(sampler.is_changed, 1)
    whole, part, one = (
        code.call(logarithm(unit), n) for n in (total, fitting, _weight(action, is_chance))
    )
    guess = {Guess.ACTION: action, Guess.MASK: mask, Guess.FIT: part - whole}
    for field, value in (guess | {Guess.ODDS: one - part, Guess.LEFT: total}).items():
        code.set(trial.at(step, field), value)
    code.set(trial.at(step, Guess.IS_OPEN), kept.at(step, Guess.IS_OPEN))
    # What is drawn by its odds needs no correction for them.
    odds = select(how.eq(How.REDRAW), 0, one - part - kept.at(step, Guess.ODDS))
    code.increase(sampler.gain, part - whole - kept.at(step, Guess.FIT) + odds)
    code.return_(1)
    return code.function()


def _weight(action: Expr, is_chance: Expr) -> Expr:
    return select(is_chance, action & (2**WEIGHT_BITS - 1), 1)


def _matching(unit: Unit, code: Builder, step: Expr, is_chance: Expr) -> tuple[Expr, Expr, Expr]:
    """Moves them to the front. Gives their number, their weight, and that of the whole list."""
    sampler, listed = layout(unit), action_list(unit)
    number, mask = (code.hold(sampler.told(step, field)) for field in (LogRow.NUMBER, LogRow.MASK))
    count, fitting, total = code.variable(0, listed.count.range), code.variable(0), code.variable(0)
    with code.count(0, listed.count) as index:
        action = code.hold(listed.actions[index])
        code.increase(total, _weight(action, is_chance))
        with code.when((action & mask).eq(number)):
            code.set(listed.actions[count], action)
            code.increase(count)
            code.increase(fitting, _weight(action, is_chance))
    return count, fitting, total


def _open_up(unit: Unit, code: Builder, step: Expr) -> None:
    sampler = layout(unit)
    is_open = sampler.kept.at(step, Guess.IS_OPEN)
    with code.when(negate(is_open.within(TRUTH))):
        code.set(is_open, 1)
        code.set(sampler.indexed, least(sampler.indexed, step))


@memoised
def _find(unit: Unit) -> Function:
    """Takes the length of the list, an action and its mask. Gives an index, or `NONE`."""
    code, listed = unit.emitter(), action_list(unit)
    count, action, mask = code.parameter(listed.count.range), code.parameter(), code.parameter()
    with (
        code.count(0, select(mask.ne(0), count, 0)) as index,
        code.when((listed.actions[index] & mask).eq(action & mask)),
    ):
        code.return_(index)
    code.return_(NONE)
    return code.function()


def _displaced(unit: Unit, code: Builder, step: Expr, count: Expr) -> Expr:
    """A step that has lost its card to the first edit takes the card which that one gave up."""
    sampler = layout(unit)
    first = code.hold(least(sampler.edits[0].step, step))
    action, mask = (sampler.kept.at(first, field) for field in (Guess.ACTION, Guess.MASK))
    return code.call(_find(unit), count, action, mask)


def _shifted(random: Expr, index: Expr, count: Expr) -> Expr:
    """It is as likely to go either way, so that the way back is as likely too."""
    kind = random % 3
    reach = select(kind.eq(0), _NEAR, select(kind.eq(1), _FURTHER, count))
    sign = (binary("mix", random, 0) & 2) - 1
    return (index + (below(random, reach) + 1) * sign) % count.narrowed(1, count.hi)


def _drawn(unit: Unit, code: Builder, fitting: Expr, is_chance: Expr) -> Expr:
    listed = action_list(unit)
    ahead, index = code.variable(below(layout(unit).random(code), fitting)), code.variable(0)
    with code.loop() as found:
        code.set(ahead, ahead - _weight(listed.actions[index], is_chance))
        code.leave(found, ahead < 0)
        code.increase(index)
    return index

"""Replays the candidate with its edits, and measures how far what it tells is from the log."""

from rulelang import limits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Operand,
    between,
    both,
    const,
    either,
    greatest,
    least,
    load,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, COSTLY_STATE, charge
from rulelang.interpreter.compiler.loops.sampling.choosing import choose
from rulelang.interpreter.compiler.loops.sampling.layout import NEVER, Guess, LogRow, layout
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.effects.dealing import dealer
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.event_log import MOST_EVENTS, event_log
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

FAULT = -(2**40)
_MISS = 6
"""What a step costs that tells something else, before its marks are compared."""
_MISPLACED, _MISSING = 3, 1
"""What each mark of the log adds that is not in its place, and what more if it is nowhere."""
_MOST_OFFERED = 12


def listen(unit: Unit, code: Builder, audience: Operand, *, eager: bool) -> None:
    """Only digests are made from now on. No event is written down."""
    code.set(hearing(unit).listeners, audience)
    code.set(event_log(unit).count, MOST_EVENTS)
    code.set(action_list(unit).eager, eager)


def play_up_to(unit: Unit, code: Builder, start: Expr, stop: Expr) -> None:
    """Plays the candidate as it is, from the last checkpoint at or before `start`."""
    sampler = layout(unit)
    code.copy(load(Memory.STATE, 0), sampler.checkpoint(sampler.kept, start), sampler.state_size)
    with code.count(start - start % sampler.stride, stop) as step:
        _attempt(unit, code, _advance(unit), sampler.kept.at(step, Guess.ACTION))


@memoised
def replay(unit: Unit) -> Function:
    """Takes the first step that may differ, and the highest cost. Gives whether it keeps to that.

    A step that tells something else is played all the same. One that cannot be played ends the
    trial. So does a rule that fails.
    """
    code, sampler, heard = unit.emitter(), layout(unit), hearing(unit)
    first, limit = code.parameter(), code.parameter()
    kept, trial, seat = sampler.kept, sampler.trial, code.hold(sampler.seat)
    charge(unit, code, (1 + sampler.state_size // COSTLY_STATE) * ACTION_STEPS)
    listen(unit, code, 0, eager=False)
    play_up_to(unit, code, first, first)
    listen(unit, code, const(1) << seat, eager=True)
    code.set(sampler.gain, 0)
    code.set(sampler.is_changed, sampler.edits[0].step.eq(NEVER))
    code.set(trial.trouble, select(kept.trouble < first, kept.trouble, NEVER))
    step, cost = code.variable(first), code.variable(kept.at(first, Guess.COST))
    missed, offered = code.variable(0), code.variable(_MOST_OFFERED)
    with code.loop() as halted:
        code.set(trial.at(step, Guess.COST), cost)
        with code.when((step % sampler.stride).eq(0)):
            code.copy(sampler.checkpoint(trial, step), load(Memory.STATE, 0), sampler.state_size)
        code.set(offered, _MOST_OFFERED)
        code.leave(halted, unit.slots.waiting < 0)
        is_chance = code.hold(game_loop.is_chance(unit))
        with code.when(select(is_chance, step < sampler.end, step.eq(first))):
            code.leave(halted, _attempt(unit, code, game_loop.list_actions(unit)))
        code.set(offered, select(is_chance, offered, least(action_list(unit).count, offered)))
        code.leave(halted, step.eq(sampler.end))
        code.leave(halted, negate(code.call(choose(unit), step)))
        with code.when(both(step >= sampler.edits[1].step, negate(sampler.is_changed))):
            code.return_(0)
        code.set(heard.digests[seat], 0)
        code.set(heard.marked, 0)
        code.leave(halted, _attempt(unit, code, _play(unit), step))
        code.set(missed, heard.digests[seat].ne(sampler.told(step, LogRow.DIGEST)))
        with code.when(missed):
            code.set(trial.trouble, least(trial.trouble, step))
            code.increase(cost, _MISS)
            with code.when(cost <= limit):
                code.increase(cost, code.call(_distance(unit), step))
            with code.when(cost > limit):
                code.return_(0)
        code.increase(step)
    with code.when(step < sampler.end):
        with code.when(sampler.is_strict):
            code.return_(0)
        code.set(trial.trouble, least(trial.trouble, step))
        marks = sampler.told(sampler.end, LogRow.MARKS) - sampler.told(
            sampler.end - 1, LogRow.MARKS
        )
        code.increase(cost, _MISS + marks * (_MISPLACED + _MISSING))
    # Where somebody passed in truth, a hand with fewer cards to play is nearer to it.
    code.increase(cost, select(either(missed, step < sampler.end), offered, 0))
    code.set(trial.latest_cost, cost - trial.at(least(step, sampler.end - 1), Guess.COST))
    code.increase(cost, sampler.end - step)
    code.set(trial.cost, cost)
    code.set(trial.reached, step)
    code.return_(cost <= limit)
    return code.function()


@memoised
def accept(unit: Unit) -> Function:
    """Takes the first step of the trial, which becomes the candidate."""
    code, sampler = unit.emitter(), layout(unit)
    first, kept, trial = code.parameter(), sampler.kept, sampler.trial
    reached = code.hold(trial.reached)
    code.copy(kept.totals[0], trial.totals[0], kept.totals.size)
    rows = (of.at(first, Guess.ACTION) for of in (kept, trial))
    code.copy(next(rows), next(rows), (reached - first) * len(Guess))
    code.set(kept.at(reached, Guess.COST), trial.at(reached, Guess.COST))
    passed = code.hold(reached // sampler.stride - first // sampler.stride)
    with code.when(passed > 0):
        places = (sampler.checkpoint(of, first + sampler.stride) for of in (kept, trial))
        code.copy(next(places), next(places), passed * sampler.state_size)
    return code.function()


def _advance(unit: Unit) -> Function:
    return game_loop.state_machine(unit).advance


@memoised
def _play(unit: Unit) -> Function:
    """Takes a step of the trial. Of a deal, it notes where the piece came from and who got it."""
    scope, trial = new_scope(unit), layout(unit).trial
    code, piece = scope.code, between(0, unit.slots.roster.size)
    step = code.parameter()
    action, dealt = code.hold(trial.at(step, Guess.ACTION)), code.variable(0, piece)
    code.set(trial.at(step, Guess.PILE), unit.slots.dealing)
    if not unit.slots.dealing.is_const:
        with code.when(unit.slots.dealing.ne(0)):
            code.set(dealt, code.call(dealer(unit).piece, action, gives=piece))
    code.call(_advance(unit), action)
    if not unit.slots.dealing.is_const:
        with code.when(dealt.ne(0)):
            seers = sight.audience(scope, dealt)
            holder = sum(seers.eq(1 << seat) * seat for seat in range(1, unit.players + 1))
            code.set(trial.at(step, Guess.HOLDER), holder)
    return code.function()


def _attempt(unit: Unit, code: Builder, function: Function, *args: Expr) -> Expr:
    """Runs the rules, counts their work, and gives whether they failed."""
    code.set(BUDGET, limits.STEPS)
    result = code.call(function, *args, on_fault=FAULT)
    charge(unit, code, ACTION_STEPS + limits.STEPS - BUDGET)
    return result.eq(FAULT)


@memoised
def _distance(unit: Unit) -> Function:
    """Counts the marks of a step that are out of place, missing, or too many."""
    code, sampler, heard = unit.emitter(), layout(unit), hearing(unit)
    step = code.parameter()
    start = code.hold(sampler.told(step, LogRow.MARKS))
    due = code.hold(sampler.told(step + 1, LogRow.MARKS) - start)
    made = code.hold(least(heard.marked, heard.marks.size))
    distance = code.variable(greatest(made - due, 0))
    with code.count(0, due) as index, code.block() as found:
        mark = code.hold(sampler.marks[start + index])
        code.leave(found, both(index < made, heard.marks[index].eq(mark)))
        code.increase(distance, _MISPLACED)
        with code.count(0, made) as other:
            code.leave(found, heard.marks[other].eq(mark))
        code.increase(distance, _MISSING)
    code.return_(distance)
    return code.function()

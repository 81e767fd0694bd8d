"""The greedy choice: the action after which the `hint` scores best."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    below,
    between,
    binary,
    both,
    const,
    either,
    greatest,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.late_ties import BestActions
from rulelang.interpreter.compiler.loops.memo import remembered
from rulelang.interpreter.compiler.loops.meter import ACTION_STEPS, COSTLY_STATE, charge, metered
from rulelang.interpreter.compiler.loops.results import seats_ahead
from rulelang.interpreter.compiler.loops.roll_order import rolls_come_first
from rulelang.interpreter.compiler.loops.undoing import put_back
from rulelang.interpreter.compiler.lowering.effects import game_loop, turn_starts
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.slots import WON
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.parts import Part
from rulelang.model.statements import RollStmt

UNIT = 256
"""Scores are hints times this, so that averages over a roll keep their fractions."""
WIN = 2**39
"""Above any hint's score, and small enough to be multiplied by all the weights of a roll."""
SURE = WIN * 9 // 16
"""Above any hint's score, and below that of any place but the last."""
_PLACE = 2**35
"""What each seat ahead takes from that. Any place but the last is still above any hint."""
_ROLLS_AHEAD = 2
RANDOM = between(0, WIDE)


@memoised
def choose_greedily(unit: Unit) -> Function:
    """Takes a random number for ties. The action list must be current, and is not afterwards."""
    code, listed, ended = unit.emitter(), action_list(unit), event_log(unit).turns
    random = code.parameter(RANDOM)
    choice = code.variable(listed.actions[0])
    with code.when(listed.count > 1):
        me, best = code.hold(unit.slots.actor), code.variable(-WIDE)
        ties = code.variable(0, RANDOM)
        before, eager = code.hold(ended), code.hold(listed.eager)
        code.set(listed.eager, 0)

        def draw(action: Expr) -> None:
            """Each of the best so far is as likely to be the choice."""
            with code.when(below(binary("mix", random, action), ties).eq(0)):
                code.set(choice, action)

        if unit.switches.late_ties and not unit.switches.instrumented:
            tied = BestActions(unit, code, best)
            with each_successor(unit, code, to_score=True) as action:
                tied.offer(action, worth_of_decision(unit, code, me))
            with tied.each() as action:
                code.increase(ties)
                draw(action)
        else:
            with each_successor(unit, code) as action:
                score = code.call(outlook(unit), me)
                with code.when(score >= best):
                    code.set(ties, select(score > best, 1, ties + 1))
                    code.set(best, score)
                    draw(action)
        code.set(ended, before)
        code.set(listed.eager, eager)
    code.return_(choice)
    return code.function()


def worth_of_decision(unit: Unit, code: Builder, me: Expr) -> Expr:
    """The `outlook`, which is the plain score where no roll can follow."""
    worth, is_same_turn = code.register(), event_log(unit).turns.eq(0)
    code.if_else(
        const(0) if rolls_come_first(unit) else is_same_turn,
        lambda: code.set(worth, code.call(outlook(unit), me)),
        lambda: code.set(worth, code.call(score(unit), me)),
    )
    return worth


@memoised
def score_all(unit: Unit) -> tuple[Function, Region]:
    """The function scores each action of the current list, and gives the `standing`."""
    code, listed = unit.emitter(), action_list(unit)
    scores, done = unit.module.work.region(listed.actions.size), code.variable(0)
    me, now = code.hold(unit.slots.actor), standing(unit, code)
    code.set(listed.eager, 0)
    with each_successor(unit, code):
        code.set(scores[done], code.call(outlook(unit), me))
        code.increase(done)
    code.return_(now)
    return code.function(), scores


def standing(unit: Unit, code: Builder) -> Expr:
    """The score of whoever is to act. Where the hint fails, all but a loss is as good as that."""
    return code.call(score(unit), unit.slots.actor, on_fault=-SURE)


@contextmanager
def each_successor(
    unit: Unit, code: Builder, noted: Expr | None = None, *, to_score: bool = False
) -> Iterator[Expr]:
    """Plays each action of the list in turn, and puts the position back at the end.

    Should one fail, `noted` holds it. If it is only `to_score`, the next turn may not have begun.
    """
    game, listed, state = game_loop.state_machine(unit), action_list(unit), load(Memory.STATE, 0)
    saved, actions = (
        unit.module.work.region(game.size),
        unit.module.work.region(listed.actions.size),
    )
    count, turns = code.hold(listed.count), event_log(unit).turns
    first_turn = turn_starts.LAST_TURN if to_score and turn_starts.can_be_spared(unit) else 0
    charge(unit, code, count * (1 + game.size // COSTLY_STATE) * ACTION_STEPS)
    code.copy(saved[0], state, game.size)
    code.copy(actions[0], listed.actions[0], count)
    with code.count(0, count) as index:
        action = code.hold(actions[index])
        if noted is not None:
            code.set(noted, action)
        code.set(turns, first_turn)
        metered(unit, code, game.advance, action)
        if first_turn:
            code.increase(turns, -first_turn)
        yield action
        put_back(unit, code, saved)


@memoised
def outlook(unit: Unit, rolls: int = 0) -> Function:
    """Takes the player who has just acted, and scores the position for them.

    If they now roll in the same turn, the score is the average over the roll of their best
    action. That is how "roll or hold" is decided by a hint that only counts points.
    """
    code, slots = unit.emitter(), unit.slots
    me = code.parameter(slots.actor.range)
    still_mine = code.hold(both(slots.waiting > 0, event_log(unit).turns.eq(0), slots.actor.eq(me)))
    if rolls < _ROLLS_AHEAD:
        with code.when(both(still_mine, game_loop.is_chance(unit))):
            total, weights = code.variable(0), code.variable(0)
            metered(unit, code, game_loop.list_actions(unit))
            with each_successor(unit, code, to_score=True) as outcome:
                weight = outcome & (2**WEIGHT_BITS - 1)
                code.increase(total, code.call(outlook(unit, rolls + 1), me) * weight)
                code.increase(weights, weight)
            code.return_(total // greatest(weights, 1))
    if rolls:
        with code.when(both(still_mine, game_loop.is_chance(unit).eq(0))):
            code.return_(remembered(unit, code, lambda: code.call(_best_action(unit), me)))
    code.return_(code.call(score(unit), me))
    return code.function()


@memoised
def _best_action(unit: Unit) -> Function:
    code = unit.emitter()
    me, best = code.parameter(unit.slots.actor.range), code.variable(-WIN)
    metered(unit, code, game_loop.list_actions(unit))
    _thin_out_rerolls(unit, code)
    with each_successor(unit, code, to_score=True):
        code.set(best, greatest(best, code.call(score(unit), me)))
    code.return_(best)
    return code.function()


def _thin_out_rerolls(unit: Unit, code: Builder) -> None:
    """The choices of a move that begins by rolling all look alike to a hint that reads no dice.

    The first and the last stay on the list, since those may leave nothing to roll.
    """
    hint, listed = unit.ruleset.hint, action_list(unit)
    moves = enumerate(unit.ruleset.moves.values())
    rerolls = [n for n, m in moves if m.subsets and m.effect and isinstance(m.effect[0], RollStmt)]
    if not rerolls or (hint and {Part.DICE, Part.LEGALITY} & dependencies(hint).reads):
        return
    count, previous = code.hold(listed.count), code.variable(-1)
    code.set(listed.count, 0)
    with code.count(0, count) as index:
        move = code.hold(listed.actions[index] >> MOVE_SHIFT)
        following = select(index + 1 < count, listed.actions[index + 1] >> MOVE_SHIFT, -1)
        with code.when(either(move.ne(previous), move.ne(following), both(*map(move.ne, rerolls)))):
            code.set(listed.actions[listed.count], listed.actions[index])
            code.increase(listed.count)
        code.set(previous, move)


@memoised
def score(unit: Unit) -> Function:
    code, slots = unit.emitter(), unit.slots
    me = code.parameter(slots.actor.range)
    if slots.ranks:
        with code.when(both(slots.ranks[me] > 0, ((slots.winners >> me) & 1).eq(0))):
            ahead = code.hold(seats_ahead(unit, me))
            code.return_(select(ahead.eq(unit.players - 1), -WIN, WIN - ahead * _PLACE))
    with code.when(either(slots.waiting.eq(WON), (slots.out >> me) & 1)):
        code.return_(select((slots.winners >> me) & 1, WIN, -WIN))
    code.return_(metered(unit, code, queries.hint(unit), me) * UNIT)
    return code.function()

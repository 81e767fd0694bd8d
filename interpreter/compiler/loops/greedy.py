"""The greedy choice: the action after which the `hint` scores best."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    below,
    between,
    binary,
    both,
    either,
    greatest,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering import queries, turns
from rulelang.interpreter.compiler.lowering.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.notes import notes
from rulelang.interpreter.compiler.lowering.offers import action_list
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.slots import WON

UNIT = 256
"""Scores are hints times this, so that averages over a roll keep their fractions."""
WIN = 2**45
_ROLLS_AHEAD = 2
RANDOM = between(0, WIDE)


@once
def choose_greedily(program: Program) -> Function:
    """Takes a random number for ties. The action list must be current, and is not afterwards."""
    code, listed, ended = program.builder(), action_list(program), notes(program).turns
    random = code.parameter(RANDOM)
    choice = code.variable(listed.actions[0])
    with code.when(listed.count > 1):
        me, best, ties = (
            code.hold(program.slots.actor),
            code.variable(-WIDE),
            code.variable(0, RANDOM),
        )
        before, eager = code.hold(ended), code.hold(listed.eager)
        code.set(listed.eager, 0)
        with each_successor(program, code) as action:
            score = code.call(outlook(program), me)
            with code.when(score >= best):
                code.set(ties, select(score > best, 1, ties + 1))
                code.set(best, score)
                with code.when(below(binary("mix", random, action), ties).eq(0)):
                    code.set(choice, action)
        code.set(ended, before)
        code.set(listed.eager, eager)
    code.give(choice)
    return code.function()


@contextmanager
def each_successor(program: Program, code: Builder) -> Iterator[Expr]:
    """Plays each action of the list in turn, and puts the position back at the end."""
    game, listed, state = turns.course(program), action_list(program), load(Memory.STATE, 0)
    saved, actions = program.work.region(game.size), program.work.region(listed.actions.size)
    count = code.hold(listed.count)
    code.copy(saved[0], state, game.size)
    code.copy(actions[0], listed.actions[0], count)
    with code.count(0, count) as index:
        action = code.hold(actions[index])
        code.set(notes(program).turns, 0)
        code.call(game.advance, action)
        yield action
        code.copy(state, saved[0], game.size)


@once
def outlook(program: Program, rolls: int = 0) -> Function:
    """Takes the player who has just acted, and scores the position for them.

    If they now roll in the same turn, the score is the average over the roll of their best
    action. That is how "roll or hold" is decided by a hint that only counts points.
    """
    code, slots = program.builder(), program.slots
    me = code.parameter(slots.actor.range)
    still_mine = code.hold(both(slots.waiting > 0, notes(program).turns.eq(0), slots.actor.eq(me)))
    if rolls < _ROLLS_AHEAD:
        with code.when(both(still_mine, turns.is_chance(program))):
            total, weights = code.variable(0), code.variable(0)
            code.call(turns.list_actions(program))
            with each_successor(program, code) as outcome:
                weight = outcome & (2**WEIGHT_BITS - 1)
                code.increase(total, code.call(outlook(program, rolls + 1), me) * weight)
                code.increase(weights, weight)
            code.give(total // greatest(weights, 1))
    if rolls:
        with code.when(both(still_mine, turns.is_chance(program).eq(0))):
            best = code.variable(-WIN)
            code.call(turns.list_actions(program))
            with each_successor(program, code):
                code.set(best, greatest(best, code.call(score(program), me)))
            code.give(best)
    code.give(code.call(score(program), me))
    return code.function()


@once
def score(program: Program) -> Function:
    code, slots = program.builder(), program.slots
    me = code.parameter(slots.actor.range)
    with code.when(either(slots.waiting.eq(WON), (slots.out >> me) & 1)):
        code.give(select((slots.winners >> me) & 1, WIN, -WIN))
    code.give(code.call(queries.hint(program), me) * UNIT)
    return code.function()

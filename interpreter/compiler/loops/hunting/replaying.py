"""Plays a list of actions that has been cut about, as nearly as the rules allow."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, load, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.hunting.judging import judge
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

LONGEST = 4_000


@frozen
class Trail:
    """After a fault, these are the actions that led to it, the one that failed included."""

    start: Region
    """The position that they begin at, which the caller sets."""
    actions: Region
    length: Expr
    waits: Region
    """After `replay`, for each action, a number for the pause and the seat that it answers."""


@memoised
def trail(unit: Unit) -> Trail:
    work = unit.module.work
    return Trail(
        work.region(game_loop.state_machine(unit).size),
        work.region(LONGEST + 1),
        work.slot(between(0, LONGEST)),
        work.region(LONGEST + 1),
    )


@memoised
def replay(unit: Unit) -> Function:
    """Takes how many of the trail's actions to play, and whether to ask the hint for every seat.

    In place of an action that is not legal it plays the one that differs in the fewest bits.
    """
    code, walk, slots = unit.emitter(), trail(unit), unit.slots
    count, asks_hint = code.parameter(between(0, LONGEST)), code.parameter()
    code.copy(load(Memory.STATE, 0), walk.start[0], walk.start.size)
    code.set(action_list(unit).eager, 0)
    with code.block() as over, code.count(0, count + 1) as index:
        code.set(walk.length, index)
        code.leave(over, slots.waiting < 0)
        code.set(walk.waits[index], slots.waiting * (unit.players + 1) + slots.actor)
        with code.count(0, select(asks_hint, unit.players + 1, 1)) as seat:
            code.call(judge(unit), seat)
        code.call(game_loop.list_actions(unit))
        code.leave(over, index.eq(count))
        code.set(walk.actions[index], code.call(_nearest(unit), walk.actions[index]))
        code.set(walk.length, index + 1)
        code.call(game_loop.state_machine(unit).advance, walk.actions[index])
    return code.function()


def _nearest(unit: Unit) -> Function:
    code, listed = unit.emitter(), action_list(unit)
    wanted, fewest, found = code.parameter(), code.variable(64), code.variable(0)
    shift = code.hold(select(game_loop.is_chance(unit), WEIGHT_BITS, 0))
    with code.count(0, listed.count) as index, code.when(listed.actions[index].eq(wanted)):
        code.return_(wanted)
    with code.count(0, listed.count) as index:
        action = code.hold(listed.actions[index])
        differing, bits = (
            code.variable(((action | wanted) - (action & wanted)) >> shift),
            code.variable(0),
        )
        with code.loop() as counted:
            code.leave(counted, differing.eq(0))
            code.set(differing, differing & (differing - 1))
            code.increase(bits)
        with code.when(bits < fewest):
            code.set(fewest, bits)
            code.set(found, action)
    code.return_(found)
    return code.function()

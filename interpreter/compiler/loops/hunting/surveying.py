"""Judges every position that play can reach, breadth first. It can be stopped and called again."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, either, select
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import explore
from rulelang.interpreter.compiler.loops.explore import Atlas
from rulelang.interpreter.compiler.loops.greedy import each_successor
from rulelang.interpreter.compiler.loops.hunting.judging import judge
from rulelang.interpreter.compiler.loops.sorting import sort_actions
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

MOST_POSITIONS = 400_000
LISTING = -1
"""In place of an action."""


@frozen
class Survey:
    number: Function
    """Gives the present position a number. The first is where the survey begins."""
    function: Function
    """Takes the reading of the meter at which to stop. Gives whether there is no more room.

    After a fault, `tried` is the action that failed at the last position that is `done`.
    """
    atlas: Atlas
    parents: Region
    actions: Region
    """By position, the one that it was found from, and how. That is in its canonical form."""
    tried: Expr
    heap: int


@memoised
def survey(unit: Unit) -> Survey:
    atlas, code = explore.layout(unit, MOST_POSITIONS), unit.emitter()
    number, is_full = explore.number(unit, MOST_POSITIONS), explore.is_full(atlas, MOST_POSITIONS)
    heap = Allocator(Memory.HEAP)
    heap.region(atlas.heap)
    parents, actions, tried = (
        heap.region(atlas.actors.size),
        heap.region(atlas.actors.size),
        heap.slot(),
    )
    stop = code.parameter()
    code.set(action_list(unit).eager, 0)
    with code.loop() as paused:
        code.leave(paused, either(atlas.done.eq(atlas.found), stop < METER))
        explore.unpack(code, atlas)
        code.increase(atlas.done)
        decider = code.hold(select(game_loop.is_chance(unit), 0, unit.slots.actor))
        code.set(tried, LISTING)
        code.call(game_loop.list_actions(unit))
        code.call(sort_actions(unit))
        with each_successor(unit, code, tried) as action:
            code.call(judge(unit), decider)
            known = code.hold(atlas.found)
            code.call(number)
            with code.when(atlas.found > known):
                code.set(parents[known], atlas.done - 1)
                code.set(actions[known], action)
            code.leave(paused, is_full)
    code.return_(is_full)
    return Survey(number, code.function(), atlas, parents, actions, tried, heap.size)

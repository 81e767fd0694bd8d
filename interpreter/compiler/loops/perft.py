"""Counts the ways to play some whole turns, depth first. It can be stopped and called again."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, either, load
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import each_successor
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.faults import FaultSite
from rulelang.interpreter.compiler.lowering.state.slots import STALLED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_ROOM = 20_000_000
_MOST_STEPS = 2_000
HEADER = 2
"""A position on the stack follows the turns that it has left, and the steps of its turn so far."""


@frozen
class Perft:
    total: Expr
    height: Expr
    stack: Region
    heap: int


@memoised
def layout(unit: Unit) -> Perft:
    heap = Allocator(Memory.HEAP)
    return Perft(heap.slot(), heap.slot(between(0, _ROOM)), heap.region(_ROOM), heap.size)


@memoised
def count_ways(unit: Unit) -> Function:
    """Takes the most positions to go through. The count is complete when the stack is empty."""
    code, kept, slots = unit.emitter(), layout(unit), unit.slots
    size, state = game_loop.state_machine(unit).size, load(Memory.STATE, 0)
    message = "A turn of this game can go on too long for its ways to be counted."
    too_long = unit.module.fault(FaultSite("too-large", lambda _: message, None))
    positions = code.parameter()
    with code.block() as empty, code.count(0, positions):
        code.leave(empty, kept.height.eq(0))
        code.increase(kept.height, -size - HEADER)
        left, steps = (code.hold(kept.stack[kept.height + n]) for n in range(HEADER))
        code.copy(state, kept.stack[kept.height + HEADER], size)
        code.call(game_loop.list_actions(unit))
        with each_successor(unit, code):
            ended = code.hold(event_log(unit).turns)

            def go_deeper() -> None:
                with code.when(slots.waiting > 0):
                    with code.when(
                        either(kept.height + size + HEADER > _ROOM, steps > _MOST_STEPS)
                    ):
                        code.fail(too_long)
                    code.set(kept.stack[kept.height], left - ended)
                    code.set(kept.stack[kept.height + 1], (steps + 1) * ended.eq(0))
                    code.copy(kept.stack[kept.height + HEADER], state, size)
                    code.increase(kept.height, size + HEADER)

            complete = either(ended >= left, slots.waiting.eq(STALLED))
            code.if_else(complete, lambda: code.increase(kept.total), go_deeper)
    return code.function()

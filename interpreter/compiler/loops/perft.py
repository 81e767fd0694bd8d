"""Counts the ways to play some whole turns, depth first. It can be stopped and called again."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, either, load
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import each_successor
from rulelang.interpreter.compiler.lowering import turns
from rulelang.interpreter.compiler.lowering.notes import notes
from rulelang.interpreter.compiler.lowering.program import Failure, Program, once
from rulelang.interpreter.compiler.lowering.slots import STALLED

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


@once
def layout(program: Program) -> Perft:
    heap = Allocator(Memory.HEAP)
    return Perft(heap.slot(), heap.slot(between(0, _ROOM)), heap.region(_ROOM), heap.size)


@once
def count_ways(program: Program) -> Function:
    """Takes the most positions to go through. The count is complete when the stack is empty."""
    code, kept, slots = program.builder(), layout(program), program.slots
    size, state = turns.course(program).size, load(Memory.STATE, 0)
    message = "A turn of this game can go on too long for its ways to be counted."
    too_long = program.failure(Failure("too-large", lambda _: message, None))
    positions = code.parameter()
    with code.block() as empty, code.count(0, positions):
        code.leave(empty, kept.height.eq(0))
        code.increase(kept.height, -size - HEADER)
        left, steps = (code.hold(kept.stack[kept.height + n]) for n in range(HEADER))
        code.copy(state, kept.stack[kept.height + HEADER], size)
        code.call(turns.list_actions(program))
        with each_successor(program, code):
            ended = code.hold(notes(program).turns)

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
            code.either_way(complete, lambda: code.increase(kept.total), go_deeper)
    return code.function()

"""Keeps a few steps of a play-test for a closer look: some for each move, rule and pause."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    below,
    between,
    binary,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_ROOM = 600_000
_EACH = 4


@frozen
class Sample:
    key: int
    """The number of a reason that the step fired, or else that of its pause, after them."""
    cells: tuple[int, ...]
    action: int


@frozen
class Samples:
    """A step is its action, and then the position before it."""

    latest: Region
    counts: Region
    steps: Region
    first_pause: int

    @classmethod
    def allocate(cls, unit: Unit, heap: Allocator) -> "Samples":
        game, reasons = game_loop.state_machine(unit), len(unit.config.reasons)
        keys, width = reasons + max(game.waits, default=0) + 1, game.size + 1
        room = min(keys * _EACH, _ROOM // width) * width
        return cls(
            heap.region(width), heap.region(keys, between(0, 2**40)), heap.region(room), reasons
        )

    def note(self, code: Builder, pause: Expr, action: Expr) -> None:
        """Before each step."""
        code.set(self.latest[0], action)
        code.copy(self.latest[1], load(Memory.STATE, 0), self.latest.size - 1)
        self.offer(code, pause + self.first_pause)

    def offer(self, code: Builder, key: Expr) -> None:
        """Every step that is offered is as likely to be among those kept in the end."""
        count, width = code.hold(self.counts[key]), self.latest.size
        code.increase(self.counts[key])
        drawn = code.hold(select(count < _EACH, count, below(binary("mix", count, key), count + 1)))
        with code.when(drawn < _EACH):
            place = (key * _EACH + drawn) % (self.steps.size // width)
            code.copy(self.steps[place * width], self.latest[0], width)

    def read(self, heap: Sequence[int]) -> Iterator[Sample]:
        width = self.latest.size
        for place, start in enumerate(range(self.steps.start, self.steps.span.stop, width)):
            if any(step := heap[start : start + width]):
                yield Sample(place // _EACH, tuple(step[1:]), step[0])

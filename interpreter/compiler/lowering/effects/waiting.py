"""The pauses of a game, in its own function and in those that it calls."""

from collections.abc import Callable, Mapping

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Memory, load
from rulelang.interpreter.compiler.ir.pauses import Frame, resumable
from rulelang.interpreter.compiler.ir.statements import Body, Function, with_callees
from rulelang.interpreter.compiler.lowering.moves.questions import Asking
from rulelang.interpreter.compiler.lowering.state.module import Emitter
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.ruleset import Move

SavedPieces = Callable[[Frame], list[int]]


@frozen
class Wait:
    """What the game waits for at one pause."""

    die: str
    moves: tuple[Move, ...]
    rule: str
    asking: Asking | None = None
    together: bool = False
    named: tuple[str, ...] = ()
    """The moves as the `play` names them. `moves` are all that it offers, in the order declared."""


class Pauses:
    def __init__(self, unit: Unit) -> None:
        self.waits: list[Wait | None] = []
        """By number, from 1. None for a pause around a call, in which something else waits."""
        self.saved_pieces: dict[int, list[int]] = {}
        self.dice = {name: die.result for name, die in unit.slots.dice.items() if not die.handful}
        self._waiting, self._end = unit.slots.waiting, len(unit.slots.initial)
        self._frames: dict[Function, Mapping[int, Frame]] = {}

    def number(self, wait: Wait | None) -> int:
        self.waits.append(wait)
        return len(self.waits)

    def callee(self, code: Emitter, body: Body, saved: SavedPieces) -> Function:
        return self._split(code, body, saved, is_called=True)

    def outermost(
        self, code: Emitter, body: Body, saved: SavedPieces
    ) -> tuple[Function, dict[int, Frame]]:
        """Gives also the frames of all the pauses that it can come to."""
        function = self._split(code, body, saved, is_called=False)
        reached = with_callees([function]) if len(self._frames) > 1 else [function]
        frames = (item for each in reached for item in self._frames.get(each, {}).items())
        return function, dict(sorted(frames))

    def _split(self, code: Emitter, body: Body, saved: SavedPieces, *, is_called: bool) -> Function:
        """Each function's frames lie after those of the last, so none overlaps a callee's."""
        place = self._waiting
        if is_called or self._frames:
            place, self._end = load(Memory.STATE, self._end), self._end + 1
        dice = self.dice.values()
        frames = resumable(code, body, self._waiting, self._end, dice, place, is_called=is_called)
        self._end = max((frame.end for frame in frames.values()), default=self._end)
        self.saved_pieces |= {number: saved(frame) for number, frame in frames.items()}
        self._frames[function := code.function()] = frames
        return function

    @property
    def size(self) -> int:
        """Of a state."""
        return self._end


@memoised
def pauses(unit: Unit) -> Pauses:
    return Pauses(unit)

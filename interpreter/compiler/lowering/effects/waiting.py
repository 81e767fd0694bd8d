"""The pauses of a game, in its own function and in those that it calls."""

from collections.abc import Callable, Mapping

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Memory, load
from rulelang.interpreter.compiler.ir.pauses import Frame, resumable
from rulelang.interpreter.compiler.ir.statements import (
    Body,
    Call,
    Function,
    Pause,
    walk,
    with_callees,
)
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
        self.needs: dict[Function, tuple[Function, ...]] = {}
        """Of all the pauses in a callee. It does not call them, so its callers would not see it."""
        self.dice = {name: die.result for name, die in unit.slots.dice.items() if not die.handful}
        self.size = self._start = len(unit.slots.initial)
        """Of a state, once the outermost function is made."""
        self._waiting = unit.slots.waiting
        self._ends: dict[Function, int] = {}
        self._frames: dict[Function, Mapping[int, Frame]] = {}

    def number(self, wait: Wait | None) -> int:
        self.waits.append(wait)
        return len(self.waits)

    def callee(self, code: Emitter, body: Body, saved: SavedPieces) -> Function:
        function = self._split(code, body, saved, is_called=True)
        needs = (each for s in walk(body) if isinstance(s, Pause) for each in s.needs)
        self.needs[function] = tuple(dict.fromkeys(needs))
        return function

    def outermost(
        self, code: Emitter, body: Body, saved: SavedPieces
    ) -> tuple[Function, dict[int, Frame]]:
        """Gives also the frames of all the pauses that it can come to."""
        function = self._split(code, body, saved, is_called=False)
        reached = with_callees([function]) if len(self._frames) > 1 else [function]
        frames = (item for each in reached for item in self._frames.get(each, {}).items())
        return function, dict(sorted(frames))

    def _split(self, code: Emitter, body: Body, saved: SavedPieces, *, is_called: bool) -> Function:
        """Its frames lie after those of all that it calls."""
        called = (s.function for s in walk(body if self._ends else ()) if isinstance(s, Call))
        start = max((self._ends.get(each, 0) for each in called), default=0) or self._start
        place = self._waiting
        if is_called or start > self._start:
            place, start = load(Memory.STATE, start), start + 1
        dice = self.dice.values()
        frames = resumable(code, body, self._waiting, start, dice, place, is_called=is_called)
        self.saved_pieces |= {number: saved(frame) for number, frame in frames.items()}
        self._frames[function := code.function()] = frames
        self.size = self._ends[function] = max((f.end for f in frames.values()), default=start)
        return function


@memoised
def pauses(unit: Unit) -> Pauses:
    return Pauses(unit)

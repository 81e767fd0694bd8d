"""A seat's log of a game in a batch. It is that of `Match.log`, made on the batch's back end."""

from collections.abc import Sequence
from functools import lru_cache, partial

from rulelang.interpreter.bots.sampler import machine
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.runtime.actions import Action, decision
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.logs import LogStep, SeatLog
from rulelang.interpreter.runtime.told import as_written

_REMEMBERED_ACTIONS = 2**14


class Logbook:
    """It plays the true game again, with the seat listening. No bot is given it."""

    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat, unit = game, seat, game.unit
        self._run, ears, number = machine(game, 0), hearing(unit), game.seat_number(seat)
        self._run.work[address(ears.listeners)] = 1 << number
        slots = (ears.digests[number], ears.masks[number], ears.marked, event_log(unit).count)
        self._slots, self._marks = tuple(map(address, slots)), ears.marks.start
        self._advance = state_machine(unit).advance
        self._written = lru_cache(_REMEMBERED_ACTIONS)(partial(_written, game))
        self.begin()

    def begin(self) -> None:
        """A new game."""
        self._run.put(self._game.stepper.initial)
        self._opening = self._hear(0).digest
        self.steps: list[LogStep] = []

    def add(self, actions: Sequence[int]) -> None:
        self.steps += map(self._hear, actions)

    def log(self, turns: int, legal: Sequence[int]) -> SeatLog:
        """Takes the seat's actions in order."""
        actions = dict(map(self._written, legal))
        return SeatLog(self._game, self._seat, self._opening, tuple(self.steps), turns, actions)

    def _hear(self, action: int) -> LogStep:
        work, state, stepper = self._run.work, self._run.state, self._game.stepper
        actor, wait = stepper.actor(state), stepper.wait(state)
        for slot in self._slots:
            work[slot] = 0
        self._run.call(self._advance, action)
        digest, mask, marked, _ = map(work.__getitem__, self._slots)
        marks = tuple(work[self._marks : self._marks + marked])
        return LogStep(actor, bool(wait and wait.die), action & mask, mask, digest, marks)


def _written(game: Game, number: int) -> tuple[Action, int]:
    written = as_written(game.unit, number)
    return decision(game.unit, written), written

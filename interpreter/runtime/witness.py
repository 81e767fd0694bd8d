"""The history of a game with secrets, as one seat was told it."""

from collections.abc import Sequence

from attrs import evolve

from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.logs import LogStep, SeatLog
from rulelang.interpreter.runtime.moment import Moment
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.runtime.told import Told, as_written, decision, events, result


class Witness:
    """It is handed the true history each time, and works out only what is new in it."""

    def __init__(self, game: Game, seat: str | None) -> None:
        self._game, self._seat, self._number = game, seat, game.seat_number(seat)
        self._told: list[Told] = []
        self._moments: list[Moment] = []
        self._steps: list[LogStep] = []

    def rewind(self, actions: int) -> None:
        del self._told[actions + 1 :], self._moments[actions + 1 :], self._steps[actions:]

    def moments(self, history: Sequence[Moment]) -> Sequence[Moment]:
        self._listen(history)
        for n in range(len(self._moments), len(history)):
            before = history[n - 1].state if n else None
            self._moments.append(as_seen(before, history[n], self._seat, self._told[n]))
        return self._moments

    def log(self, history: Sequence[Moment]) -> SeatLog:
        self._listen(history)
        game, now = self._game, history[-1]
        for n in range(len(self._steps), len(history) - 1):
            before, (mask, digest, marks, _) = history[n].state, self._told[n + 1]
            actor, known = game.stepper.actor(before.cells), _number(before, history[n + 1]) & mask
            self._steps.append(LogStep(actor, before.is_chance, known, mask, digest, marks))
        legal = {} if now.state.is_chance else now.state.seen_by(self._seat).numbers()
        actions = {action: as_written(game.unit, n) for action, n in legal.items()}
        return SeatLog(
            game, self._seat, self._told[0].digest, tuple(self._steps), now.turns, actions
        )

    def _listen(self, history: Sequence[Moment]) -> None:
        for n in range(len(self._told), len(history)):
            self._told.append(tell(history[n - 1].state if n else None, history[n], self._number))


def tell(before: State | None, moment: Moment, seat: int) -> Told:
    """`before` is None at the start."""
    stepper = moment.state.game.stepper
    return stepper.tell(before.cells if before else stepper.initial, _number(before, moment), seat)


def as_seen(
    before: State | None, moment: Moment, seat: str | None, told: Told | None = None
) -> Moment:
    """One moment of a game with secrets, as a seat was told it. Its own report is not read."""
    game, action = moment.state.game, moment.action
    told = told or tell(before, moment, game.seat_number(seat))
    if before and action and before.is_chance:
        action = result(game.unit, before.cells, action, _number(before, moment), told.mask)
    elif action:
        action = decision(game.unit, _number(before, moment), told.mask)
    report = Report(events(game.unit, told), (), moment.report.turns)
    return evolve(moment, state=moment.state.seen_by(seat), action=action, report=report)


def _number(before: State | None, moment: Moment) -> int:
    return before.numbers()[moment.action] if before and moment.action else 0

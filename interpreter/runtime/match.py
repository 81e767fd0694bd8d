"""A game being played: its seed, and everything that has happened in it."""

from collections.abc import Sequence

from attrs import evolve, frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.loops.playouts import BOT_STREAM, DICE_STREAM
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.logs import Log, Step
from rulelang.interpreter.runtime.stepper import Report
from rulelang.interpreter.runtime.told import Told, as_written, decision, events, result

_IDLE_ROLLS = 4
_MOST_IDLE_STATES = 3_000
_SHOWN_ACTIONS = 60


@frozen
class Moment:
    """A state, with how the game came to it."""

    state: State
    action: Action | None
    """None at the start."""
    report: Report
    turns: int = 0
    rolls: int = 0
    decisions: int = 0
    """These three count from the start of the game."""
    idle: int = 0
    """How many states in a row, up to this one, have waited for a roll."""


class Match:
    """The n-th roll depends only on the seed and n, so that undoing never rolls again."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game = game
        self.seed = seed
        start, report = game.begin()
        self.history = [Moment(start, None, report, report.turns, idle=int(start.is_chance))]
        self._texts: list[str] = []
        self._told: dict[int, list[Told]] = {}
        self._steps: dict[int, list[Step]] = {}
        self._seen: dict[int, list[Moment]] = {}
        """These three are by seat, and are made as far as they are asked for."""

    @property
    def now(self) -> Moment:
        return self.history[-1]

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def actions(self) -> list[Action]:
        return [moment.action for moment in self.history if moment.action]

    def texts(self) -> tuple[str, ...]:
        """Those of the actions so far. Each is written out only once, however often it is saved."""
        self._texts += [str(moment.action) for moment in self.history[len(self._texts) + 1 :]]
        return tuple(self._texts)

    def roll(self) -> Action:
        """What the dice show at this chance step."""
        random = mix(mix(self.seed, DICE_STREAM), self.now.rolls)
        return self.state.numbered(self.game.stepper.roll(self.state.cells, random))

    def random(self) -> int:
        """The number that a bot draws its choices from at this decision."""
        return mix(mix(self.seed, BOT_STREAM), self.now.decisions)

    def play(self, action: Action | str) -> Moment:
        """Raises `IllegalAction`, or `RulesetError` if a rule fails. Then nothing has changed."""
        now = self.now
        action = now.state.resolve(action)
        try:
            state, report = now.state.step(action)
        except RulesetError as failure:
            raise with_way(failure, [*self.actions, action]) from None
        rolled = now.state.is_chance
        counts = (now.turns + report.turns, now.rolls + rolled, now.decisions + (not rolled))
        idle = now.idle + 1 if state.is_chance else 0
        self.history.append(Moment(state, action, report, *counts, idle))
        return self.now

    def rewind(self, actions: int) -> None:
        """Goes back to when so many actions had been played."""
        del self._texts[actions:]
        for moments in (self.history, *self._seen.values()):
            del moments[actions + 1 :]
        for told in self._told.values():
            del told[actions + 1 :]
        for steps in self._steps.values():
            del steps[actions:]

    def seen_by(self, seat: str | None) -> Sequence[Moment]:
        """The history as a seat was told it, or with None, an onlooker."""
        number = self.game.seat_number(seat)
        if not self.game.ruleset.secrets:
            return self.history
        seen, told = self._seen.setdefault(number, []), self._told_to(number)
        for n in range(len(seen), len(told)):
            seen.append(
                as_seen(self.history[n - 1].state if n else None, self.history[n], seat, told[n])
            )
        return seen

    def log(self, seat: str | None) -> Log:
        """All that a bot is given, in a game with secrets."""
        number, stepper = self.game.seat_number(seat), self.game.stepper
        steps, told = self._steps.setdefault(number, []), self._told_to(number)
        for n in range(len(steps), len(told) - 1):
            before, (mask, digest, marks, _) = self.history[n].state, told[n + 1]
            known = _number(before, self.history[n + 1]) & mask
            steps.append(
                Step(stepper.actor(before.cells), before.is_chance, known, mask, digest, marks)
            )
        legal = {} if self.state.is_chance else self.state.seen_by(seat).numbers()
        actions = {action: as_written(self.game.unit, n) for action, n in legal.items()}
        return Log(self.game, seat, told[0].digest, tuple(steps), self.now.turns, actions)

    def _told_to(self, seat: int) -> list[Told]:
        told = self._told.setdefault(seat, [])
        for n in range(len(told), len(self.history)):
            told.append(tell(self.history[n - 1].state if n else None, self.history[n], seat))
        return told

    def is_stuck(self) -> bool:
        """Whether nobody can ever decide anything again, nor the game end, whatever is rolled."""
        if self.state.is_stalled:
            return True
        idle = self.now.idle
        # Looking only at powers of two keeps a long run of mere bad luck cheap.
        return idle >= _IDLE_ROLLS and idle & (idle - 1) == 0 and only_rolls_follow(self.state)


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


def only_rolls_follow(state: State) -> bool:
    """False too if there are more positions than are worth going through."""
    seen, pending = {state}, [state]
    while pending and len(seen) <= _MOST_IDLE_STATES:
        current = pending.pop()
        if not current.is_chance and not current.is_stalled:
            return False
        for outcome in current.actions():
            try:
                following = current.apply(outcome)
            except RulesetError:
                return False
            if following not in seen:
                seen.add(following)
                pending.append(following)
    return not pending


def with_way(failure: RulesetError, actions: Sequence[Action]) -> RulesetError:
    """A run-time error, with the actions that led to it."""
    shown = ", ".join(map(str, actions[-_SHOWN_ACTIONS:]))
    way = (
        "These actions"
        if len(actions) <= _SHOWN_ACTIONS
        else f"{len(actions):,} actions, ending with these,"
    )
    details = f"{way} led there: {shown}" if actions else ""
    return RulesetError(*(evolve(problem, details=details) for problem in failure.diagnostics))

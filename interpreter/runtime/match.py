"""A game being played: its seed, and everything that has happened in it."""

from collections.abc import Sequence

from attrs import evolve

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.loops.playouts import BOT_STREAM, DICE_STREAM
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.logs import SeatLog
from rulelang.interpreter.runtime.moment import Moment
from rulelang.interpreter.runtime.witness import Witness

_IDLE_ROLLS = 4
_MOST_IDLE_STATES = 3_000
_SHOWN_ACTIONS = 60


class Match:
    """The n-th roll depends only on the seed and n, so that undoing never rolls again."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game = game
        self.seed = seed
        start, report = game.begin()
        self.history = [Moment(start, None, report, report.turns, idle=int(start.is_chance))]
        self._texts: list[str] = []
        self._witnesses: dict[str | None, Witness] = {}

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
        del self.history[actions + 1 :]
        for witness in self._witnesses.values():
            witness.rewind(actions)

    def seen_by(self, seat: str | None) -> Sequence[Moment]:
        """The history as a seat was told it, or with None, an onlooker."""
        witness = self._witness(seat)
        return witness.moments(self.history) if self.game.ruleset.secrets else self.history

    def log(self, seat: str | None) -> SeatLog:
        """All that a bot is given, in a game with secrets."""
        return self._witness(seat).log(self.history)

    def _witness(self, seat: str | None) -> Witness:
        if seat not in self._witnesses:
            self._witnesses[seat] = Witness(self.game, seat)
        return self._witnesses[seat]

    def is_stuck(self) -> bool:
        """Whether nobody can ever decide anything again, nor the game end, whatever is rolled."""
        if self.state.is_stalled:
            return True
        idle = self.now.idle
        # Looking only at powers of two keeps a long run of mere bad luck cheap.
        return idle >= _IDLE_ROLLS and idle & (idle - 1) == 0 and only_rolls_follow(self.state)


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

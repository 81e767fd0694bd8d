"""Races settings against each other, in rounds that double the games of those still in it.

Every setting plays the same seeds. Each decision is made from whole rounds, so neither the clock
nor the number of workers changes it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from attrs import Factory, define, evolve, frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.simulation import simulate_all
from rulelang.interpreter.studies.tuning.aims import (
    Aim,
    Estimate,
    Reading,
    WinningHalf,
    aim_for,
    badness,
)
from rulelang.interpreter.studies.tuning.settings import MOST_SETTINGS, Setting, Space
from rulelang.interpreter.studies.workers import Workers

_MOST_ROUNDS = 6
_FEWEST_GAMES = 50
_MOST_COMPILED = 50
"""A round of more settings lets go of their code as it goes, since each holds some megabytes."""
_FINALISTS = 4
"""The last round has room for so many, the one before it for twice as many, and so on. A crowded
round still takes the better half of those that may be the best."""


class NothingToTune(Exception):
    """The games that were played say nothing about the aim."""


@define
class Entrant:
    setting: Setting
    study: Batch
    """`tally` is of exactly its games."""
    tally: Tally = Factory(Tally)

    @property
    def is_often_unfinished(self) -> bool:
        return self.tally.unfinished >= self.tally.games / 20


@frozen
class Tuning:
    space: Space
    aim: Aim
    trials: list[Entrant]
    """The winner, with only the games that confirm it, and then the others from the nearest on."""
    level: list[Entrant]
    """Those of the others that the race could not tell from the winner."""
    failures: dict[Setting, RulesetError]
    games: int
    seed: int
    """Of the race."""

    @property
    def best(self) -> Entrant:
        return self.trials[0]


class Race:
    def __init__(
        self, space: Space, study_at: Callable[[dict[str, str]], Batch], turns: int | None
    ) -> None:
        """`study_at` gives, for some options, the most games that a setting plays in the race."""
        self._space, self._study_at, self._turns = space, study_at, turns
        self._trials: dict[Setting, Entrant] = {}
        self._failures: dict[Setting, RulesetError] = {}
        self._played = 0
        self._enter(space.first_settings())
        self.sample = next(iter(self._trials.values())).study
        """What all the settings have in common can be read from this."""
        self._aim = aim_for(turns, self.sample.game.players, ())

    def run(self, workers: Workers, progress: Callable[[int], None] = lambda _: None) -> Tuning:
        """Raises the first setting's error if the ruleset fails at every one."""

        def play(trials: Sequence[Entrant], games: int) -> None:
            for start in range(0, len(trials), _MOST_COMPILED):
                some = trials[start : start + _MOST_COMPILED]
                self._play(some, games, workers, lambda done: progress(self._played + done))
                if len(trials) > _MOST_COMPILED:
                    for trial in some:
                        trial.study = _uncompiled(trial.study)
            self._take_stock()

        most, seed = len(self.sample.numbers), self.sample.seed
        for number, games in enumerate(_rounds(most)):
            if not number:
                play(list(self._trials.values()), games)
                self._check_contest()
            elif len(field := self._field()) > 1:
                play(field[: max(_FINALISTS * most // games, -(-len(field) // 2))], games)
            while newcomers := self._between():
                play(self._enter(newcomers), games)
        while True:
            field = self._field()
            winner = min(field, key=lambda trial: self._badness(trial).high)
            # The winner's own figures flatter it, since it was chosen for them.
            confirmed = Entrant(winner.setting, evolve(winner.study, seed=(seed + 1) % 2**63))
            play([confirmed], most)
            if winner.setting not in self._failures:
                break
        trials = [confirmed, *(trial for trial in self._ranked() if trial is not winner)]
        level = [trial for trial in field if trial is not winner]
        failures = dict(sorted(self._failures.items()))
        return Tuning(self._space, self._aim, trials, level, failures, self._played, seed)

    def _enter(self, settings: Iterable[Setting]) -> list[Entrant]:
        entered = []
        for setting in settings:
            try:
                study = self._study_at(self._space.options(setting))
            except RulesetError as failure:
                self._failures[setting] = failure
            else:
                entered.append(Entrant(setting, _uncompiled(study)))
        self._trials |= {trial.setting: trial for trial in entered}
        self._check_failures()
        return entered

    def _play(
        self,
        trials: Sequence[Entrant],
        games: int,
        workers: Workers,
        progress: Callable[[int], None],
    ) -> None:
        """Brings each up to so many games."""
        studies = [evolve(each.study, numbers=range(each.tally.games, games)) for each in trials]
        for trial, found in zip(trials, simulate_all(studies, workers, progress), strict=True):
            if isinstance(found, RulesetError):
                self._failures[trial.setting] = found
                del self._trials[trial.setting]
            else:
                trial.tally.add(found)
                trial.study = evolve(trial.study, numbers=range(games))
                self._played += found.games

    def _take_stock(self) -> None:
        """Only the games tell whether the seats play against each other."""
        self._check_failures()
        tallies = [trial.tally for trial in self._trials.values()]
        self._aim = aim_for(self._turns, self.sample.game.players, tallies)
        if not any(self._aim.read(tally).figures for tally in tallies):
            raise NothingToTune(
                "Every finished game was a tie, at every setting."
                if any(tally.finished for tally in tallies)
                else "No game finished, at any setting. Each stalled, or reached --max-turns."
            )

    def _check_failures(self) -> None:
        if not self._trials:
            raise self._failures[min(self._failures)]

    def _check_contest(self) -> None:
        if isinstance(self._aim, WinningHalf) and not any(
            trial.tally.losses for trial in self._trials.values()
        ):
            raise NothingToTune(
                "Nobody lost a game, at any setting, so there are no chances to make equal. "
                "To aim for a length, use --turns N."
            )

    def _badness(self, trial: Entrant) -> Estimate:
        return badness(self._aim, trial.tally)

    def _ranked(self) -> list[Entrant]:
        return sorted(self._trials.values(), key=lambda t: (self._badness(t).value, t.setting))

    def _field(self) -> list[Entrant]:
        """Those that may still be the best. One that was left behind can come back."""
        bar = min(self._badness(trial).high for trial in self._trials.values())
        return [trial for trial in self._ranked() if self._badness(trial).low <= bar]

    def _between(self) -> list[Setting]:
        """In a wide range, the middle of each gap that may hide a better setting."""
        if (wide := self._space.wide) is None:
            return []
        lines: dict[Setting, list[Setting]] = defaultdict(list)
        for setting in sorted([*self._trials, *self._failures]):
            lines[setting[:wide] + setting[wide + 1 :]].append(setting)
        leader = self._ranked()[0]
        middles = [
            (*a[:wide], (a[wide] + b[wide]) // 2, *a[wide + 1 :])
            for line in lines.values()
            for a, b in pairwise(line)
            if b[wide] - a[wide] > 1 and self._promises(a, b, leader)
        ]
        return middles[: MOST_SETTINGS - len(self._trials) - len(self._failures)]

    def _promises(self, a: Setting, b: Setting, leader: Entrant) -> bool:
        first, second = self._reading(a), self._reading(b)
        beside_leader = leader.setting in (a, b)
        if not (first.figures and second.figures):
            return beside_leader
        pairs = list(zip(first.figures, second.figures, strict=True))
        if all(abs(x.value - y.value) <= min(x.margin, y.margin) for x, y in pairs):
            return False
        hope = max(_outside(first.target, x.value, y.value) for x, y in pairs) / first.unit
        return beside_leader or hope < self._reading(leader.setting).miss.value

    def _reading(self, setting: Setting) -> Reading:
        return self._aim.read(self._trials[setting].tally if setting in self._trials else Tally())


def _uncompiled(study: Batch) -> Batch:
    """And hasty, since most settings play too few games to repay LLVM's optimising."""
    return evolve(study, game=study.game.on(study.game.engine.backend, hasty=True))


def _rounds(most: int) -> list[int]:
    """How many games a setting has played after each."""
    halved = (-(-most // 2**n) for n in range(_MOST_ROUNDS - 1, 0, -1))
    return [*(games for games in halved if games >= _FEWEST_GAMES), most]


def _outside(target: float, a: float, b: float) -> float:
    """How near to the target a figure comes on its way from `a` to `b`."""
    return max(min(a, b) - target, target - max(a, b), 0)

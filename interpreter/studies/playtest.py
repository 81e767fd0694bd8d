"""Plays whole games against the invariants, with players who follow the hint more or less."""

from collections import defaultdict

from attrs import Factory, define, evolve

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.policies import EpsilonGreedyBot
from rulelang.interpreter.bots.selfplay import Batch, BatchPlayer, Tally
from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.compiler.loops.samples import Sample
from rulelang.interpreter.compiler.lowering.state.module import EXHAUSTED
from rulelang.interpreter.runtime.bot_names import greediness
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.counterexamples import FaultKey
from rulelang.interpreter.studies.hunting.ground import Catch, Way

MAX_TURNS = 1_000
_GREEDS = (100, 95, 90, 75, 50, 0)
_TABLES = 12
_MOST_FAILURES = 5
"""After so many games have failed, more would tell the author little."""
_SAMPLES_EACH = 8


@define
class Playtest:
    game: Game
    tally: Tally = Factory(Tally)
    catches: dict[FaultKey, Catch] = Factory(dict)
    """The way may stop short of a fault that only a greedy look ahead has met."""
    stall: Way | None = None
    """A game that stalled, if any did."""
    _samples: dict[int, dict[int, Sample]] = Factory(lambda: defaultdict(dict))
    _failures: int = 0

    @property
    def samples(self) -> list[Sample]:
        """A few steps for each move, rule and pause."""
        return list({n: s for kept in self._samples.values() for n, s in kept.items()}.values())

    def play(self, batch: Batch) -> None:
        """After a fault it goes on with a lower limit, in the hope of meeting it sooner."""
        while self._failures < _MOST_FAILURES and batch.max_turns:
            player, failure = _played(batch)
            self.tally.add(played := player.tally())
            for sample in player.samples():
                self._keep(sample)
            if played.stalled and self.stall is None:
                again = evolve(batch, numbers=range(player.last_stalled, player.last_stalled + 1))
                self.stall = tuple(_played(again)[0].trail)
            if failure is None:
                return
            self._failures += 1
            self.tally.games += 1
            Catch(failure.diagnostics[0], tuple(player.trail)).keep_in(self.catches)
            batch = evolve(batch, numbers=range(player.number + 1, 2**30), max_turns=player.turns)

    def _keep(self, sample: Sample) -> None:
        """The hash of some numbers is the same in every run, and favours no batch."""
        kept = self._samples[sample.key]
        kept[hash((sample.cells, sample.action))] = sample
        if len(kept) > _SAMPLES_EACH:
            del kept[max(kept)]


def playtest(game: Game, seed: int, work: int) -> Playtest:
    """The first table is wholly greedy. A game that is under way may take as much work again."""
    found, players = Playtest(game), range(len(game.players))
    for table in range(_TABLES):
        if found.tally.effort >= work:
            break
        drawn = mix(mix(seed % 2**63, len(players)), table)
        greeds = [
            _GREEDS[below(mix(drawn, seat), len(_GREEDS)) if table else 0] for seat in players
        ]
        seats = tuple(f"greedy:{greed}" for greed in greeds)
        effort = work // _TABLES, 2 * work - found.tally.effort
        found.play(Batch(game, seats, drawn, range(2**30), MAX_TURNS, effort=effort))
    if not (found.tally.finished or found.catches):
        # Where choosing is costly, only those who do not choose may get to the end.
        seats = ("random",) * len(players)
        found.play(Batch(game, seats, seed, range(2**30), MAX_TURNS, effort=(work // 2, 2 * work)))
    return found


def _played(batch: Batch) -> tuple[BatchPlayer, RulesetError | None]:
    player = BatchPlayer(batch, [EpsilonGreedyBot(greediness(seat) or 0) for seat in batch.seats])
    try:
        player.play()
    except RulesetError as failure:
        if failure.diagnostics[0].code != EXHAUSTED:
            return player, failure
    return player, None

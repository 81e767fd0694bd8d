"""Plays guided games against the invariants, with Hypothesis drawing how they are played."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Mapping, Sequence

from attrs import Factory, define, evolve, frozen

from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.bots.policies import Bot, EpsilonGreedyBot
from rulelang.interpreter.bots.selfplay import Batch, BatchPlayer, Tally, replay
from rulelang.interpreter.compiler.loops.samples import Sample
from rulelang.interpreter.runtime.bot_names import greediness
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.shrinking import (
    Counterexample,
    check_invariants,
    reproduce,
    search_from,
    shrink,
)

MAX_TURNS = 1_000
_GREEDS = (100, 95, 90, 75, 50, 0)
_MOST_RETRACED = 5
"""After so many games have failed, more would tell the author little."""
_SAMPLES_EACH = 8


@frozen
class _PlaytestBudget:
    effort: int
    """For each number of players. See `Playouts.effort`."""
    draws: int


_BUDGETS = {True: _PlaytestBudget(2_400_000, 24), False: _PlaytestBudget(30_000, 4)}
"""By whether the back end is native."""


@frozen
class _TestCase:
    seed: int
    players: int
    greeds: tuple[int, ...]


@define
class Playtest:
    tally: Tally = Factory(Tally)
    counterexamples: list[Counterexample] = Factory(list)
    stall: Match | None = None
    """A game that stalled, if any did."""
    samples: list[tuple[State, int]] = Factory(list)
    """A few positions for each move, rule and pause, with the number of the action played."""


def playtest(games: Mapping[int, Game], seed: int, progress: Callable[[int], object]) -> Playtest:
    """`games` has one game for each number of players."""
    budget = _BUDGETS[next(iter(games.values())).engine.bulk_is_native]
    draws = _draw_cases(list(games), seed, budget.draws)
    result, spent = Playtest(), dict.fromkeys(games, 0)
    faults = _FaultCollector()
    for done, draw in enumerate(draws):
        progress(100 * done // len(draws))
        seats = tuple(f"greedy:{greed}" for greed in draw.greeds[: draw.players])
        effort = (budget.effort // budget.draws, 2 * budget.effort - spent[draw.players])
        batch = Batch(games[draw.players], seats, draw.seed, range(2**30), MAX_TURNS, effort=effort)
        if spent[draw.players] < budget.effort and faults.retraced < _MOST_RETRACED:
            tally = faults.play(batch)
            spent[draw.players] += tally.effort
            result.tally.add(tally)
    if not (result.tally.finished or faults.counterexamples):
        # Where choosing is costly, only those who do not choose may get to the end.
        game = next(iter(games.values()))
        seats, effort = ("random",) * len(game.players), (budget.effort // 2, budget.effort)
        batch = Batch(game, seats, seed, range(2**30), MAX_TURNS, effort=effort)
        result.tally.add(faults.play(batch))
    result.counterexamples = [shrink(trace) for trace in faults.counterexamples.values()]
    result.stall = faults.stall
    result.samples = list(dict(ChainMap(*faults.samples.values())).values())
    return result


class _FaultCollector:
    """Keeps the shortest game seen for each fault."""

    def __init__(self) -> None:
        self.counterexamples: dict[object, Counterexample] = {}
        self.retraced = 0
        self.stall: Match | None = None
        self.samples: dict[int, dict[int, tuple[State, int]]] = defaultdict(dict)

    def play(self, batch: Batch) -> Tally:
        """After a fault it goes on with a lower limit, in the hope of meeting it sooner."""
        tally, bots = Tally(), [EpsilonGreedyBot(greediness(seat) or 0) for seat in batch.seats]
        while self.retraced < _MOST_RETRACED and batch.max_turns:
            player, failure = BatchPlayer(batch, bots), None
            try:
                player.play()
            except RulesetError as caught:
                failure = caught
            played = player.tally()
            tally.add(played)
            for sample in player.samples():
                self._keep(batch.game, sample)
            if failure is None:
                if played.stalled and self.stall is None:
                    self.stall = batch.match(player.last_stalled)
                    replay(self.stall, bots, MAX_TURNS)
                break
            turns = self._retrace(batch.match(player.number), bots, failure.diagnostics[0])
            tally.games += 1
            batch = evolve(batch, numbers=range(player.number + 1, 2**30), max_turns=turns)
        return tally

    def _keep(self, game: Game, sample: Sample) -> None:
        """The hash of some numbers is the same in every run, and favours no batch."""
        kept = self.samples[sample.key]
        kept[hash((sample.cells, sample.action))] = State(game, sample.cells), sample.action
        if len(kept) > _SAMPLES_EACH:
            del kept[max(kept)]

    def _retrace(self, match: Match, bots: Sequence[Bot], problem: Diagnostic) -> int:
        """Plays the game that failed again, to keep its actions. Gives its length in turns."""
        game = match.game
        self.retraced += 1
        try:
            replay(
                match,
                bots,
                MAX_TURNS,
                lambda state: check_invariants(game, state.cells) is not None,
            )
            problem = check_invariants(game, match.state.cells) or problem
        except RulesetError as failure:
            problem = evolve(failure.diagnostics[0], details="")
        known = self.counterexamples.get((problem.code, problem.span))
        if known is None or len(match.actions) + 1 < len(known.actions):
            # The fault may lie a few actions on, where only a greedy look ahead has been.
            actions = [*match.actions, *(search_from(match.state, problem) or [])]
            trace = reproduce(game, actions, problem) or Counterexample(
                problem, tuple(actions), match.state
            )
            self.counterexamples[trace.fault] = trace
        return match.now.turns


def _draw_cases(counts: list[int], seed: int, each: int) -> list[_TestCase]:
    """Every number of players first gets one table of wholly greedy players."""
    import hypothesis
    import platformdirs
    from hypothesis import strategies as st
    from hypothesis.configuration import set_hypothesis_home_dir

    # Left alone, Hypothesis would keep its files in the author's folder.
    set_hypothesis_home_dir(platformdirs.user_cache_path("rulelang") / "hypothesis")
    draws = [_TestCase(seed, players, (100,) * players) for players in counts]
    # Hypothesis mixes large numbers from whatever code is loaded into its draws, but no small ones.
    digits = st.tuples(*[st.integers(0, 63)] * 5)
    greeds = st.tuples(*[st.sampled_from(_GREEDS)] * max(counts))

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=(each - 1) * len(counts),
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(digits, st.sampled_from(counts), greeds)
    def note(digits: tuple[int, ...], players: int, greeds: tuple[int, ...]) -> None:
        drawn = sum(digit << 6 * place for place, digit in enumerate(digits))
        draws.append(_TestCase((drawn << 12) + len(draws), players, greeds))

    note()
    return draws

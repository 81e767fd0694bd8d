"""Plays guided games against the invariants, with Hypothesis drawing how they are played."""

from collections.abc import Callable, Mapping

from attrs import Factory, define, evolve, frozen

from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.game import Game
from rulelang.interpreter.studies.batches import Batch, BatchPlayer, Tally, replay
from rulelang.interpreter.studies.shortening import Way, follow, inspect, search_from, shorten

MAX_TURNS = 1_000
_GREEDS = (100, 95, 90, 75, 50, 0)
_MOST_FAULTS = 3
_SECOND_LOOKS = 4


@frozen
class _Budget:
    effort: int
    """For each number of players: the actions played, and those tried in choosing them."""
    draws: int


_BUDGETS = {True: _Budget(2_400_000, 24), False: _Budget(30_000, 4)}
"""By whether the back end is native."""


@frozen
class _Draw:
    seed: int
    players: int
    greeds: tuple[int, ...]


@define
class Playtest:
    tally: Tally = Factory(Tally)
    ways: list[Way] = Factory(list)


def playtest(games: Mapping[int, Game], seed: int, progress: Callable[[int], object]) -> Playtest:
    """`games` has one game for each number of players."""
    budget = _BUDGETS[next(iter(games.values())).engine.bulk_is_native]
    draws = _draw(list(games), seed, budget.draws)
    result, spent = Playtest(), dict.fromkeys(games, 0)
    ways: dict[object, Way] = {}
    for done, draw in enumerate(draws):
        progress(100 * done // len(draws))
        left = budget.effort - spent[draw.players]
        seats = tuple(f"greedy:{greed}" for greed in draw.greeds[: draw.players])
        effort = (budget.effort // budget.draws, 2 * budget.effort - spent[draw.players])
        batch = Batch(games[draw.players], seats, draw.seed, range(2**30), MAX_TURNS, effort=effort)
        if left > 0 and len(ways) < _MOST_FAULTS:
            tally = _play(batch, ways)
            spent[draw.players] += tally.effort
            result.tally.add(tally)
    result.ways = [shorten(way) for way in ways.values()]
    return result


def _play(batch: Batch, ways: dict[object, Way]) -> Tally:
    """After a fault it goes on with a lower limit, in the hope of meeting it sooner."""
    tally = Tally()
    for _ in range(1 if ways else _SECOND_LOOKS):
        player = BatchPlayer(batch)
        try:
            player.play()
        except RulesetError as failure:
            turns = _retrace(batch, player, failure.diagnostics[0], ways)
            batch = evolve(batch, numbers=range(player.number + 1, 2**30), max_turns=turns)
        else:
            tally.add(player.tally())
            break
        tally.add(player.tally())
    return tally


def _retrace(
    batch: Batch, player: BatchPlayer, problem: Diagnostic, ways: dict[object, Way]
) -> int:
    """Plays the game that failed again, to keep its actions. Gives its length in turns."""
    game, match = batch.game, batch.match(player.number)
    known = next((way for way in ways.values() if way.problem.span == problem.span), None)
    try:
        replay(match, player.bots, MAX_TURNS, lambda state: inspect(game, state.cells) is not None)
        problem = inspect(game, match.state.cells) or problem
    except RulesetError as failure:
        problem = evolve(failure.diagnostics[0], details="")
    if known is None or len(match.actions) < len(known.actions):
        # The fault may lie a few actions on, where only a greedy player's look ahead has been.
        actions = [*match.actions, *(search_from(match.state, problem) or [])]
        way = follow(game, actions, problem) or Way(problem, tuple(actions), match.state)
        if way.fault not in ways or len(way.actions) < len(ways[way.fault].actions):
            ways[way.fault] = way
    return match.now.turns


def _draw(counts: list[int], seed: int, each: int) -> list[_Draw]:
    """Every number of players first gets one table of wholly greedy players."""
    import hypothesis
    import platformdirs
    from hypothesis import strategies as st
    from hypothesis.configuration import set_hypothesis_home_dir

    # Left alone, Hypothesis would keep its files in the author's folder.
    set_hypothesis_home_dir(platformdirs.user_cache_path("rulelang") / "hypothesis")
    draws = [_Draw(seed, players, (100,) * players) for players in counts]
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
        draws.append(_Draw((drawn << 12) + len(draws), players, greeds))

    note()
    return draws

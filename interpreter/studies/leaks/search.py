"""Looks for leaks with every number of players, and gives the shortest proof of each."""

from collections.abc import Callable, Iterator, Mapping

from attrs import evolve, frozen

from rulelang.diagnostics import Diagnostic, Span
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.leaks.differences import Giveaway, differences
from rulelang.interpreter.studies.leaks.proofs import proof
from rulelang.interpreter.studies.leaks.shrinking import shrink
from rulelang.interpreter.studies.leaks.twins import Sighting, Twins, TwinSearch

_EFFORTS = {True: 1_200_000, False: 12_000}
"""About so many actions for each number of players, by whether the back end is native."""
_GREEDS = (0, 90)
_MOST_LEAKS = 5
"""More would tell the author little, and each takes time to shrink."""


@frozen
class Leak:
    problem: Diagnostic
    twins: Twins


@frozen
class Findings:
    leaks: tuple[Leak, ...]
    pairs: int
    """How many pairs of games were played."""


def find_leaks(
    games: Mapping[int, Game], seed: int, stopped: Callable[[], bool] = lambda: False
) -> Findings:
    """`games` has one game for each number of players."""
    best: dict[Span | None, Sighting] = {}
    pairs = 0
    for game in games.values():
        if stopped():
            return Findings((), pairs)
        search = TwinSearch(game, seed)
        for seen in _suspects(game, search):
            for difference in differences(seen.seat, seen.first, seen.second):
                span = difference.problem.span
                best[span] = min(best.get(span, seen), seen, key=_cost)
        pairs += search.pairs
    shortest = sorted(best, key=lambda span: _cost(best[span]))[:_MOST_LEAKS]
    return Findings(tuple(_leak(span, best[span].twins()) for span in shortest), pairs)


def _suspects(game: Game, search: TwinSearch) -> Iterator[Sighting]:
    greeds = _GREEDS if game.ruleset.hint else _GREEDS[:1]
    for greed in greeds:
        yield from search.suspects(_EFFORTS[game.engine.bulk_is_native] // len(greeds), greed)


def _cost(seen: Sighting) -> tuple[bool, int]:
    """A leak to a player is plainer to see than one to an onlooker."""
    return seen.seat is None, len(seen.numbers)


def _leak(span: Span | None, twins: Twins) -> Leak:
    def shown_by(twins: Twins) -> Giveaway | None:
        found = differences(twins.seat, twins.first, twins.second)
        return next((each for each in found if each.problem.span == span), None)

    twins = shrink(twins, lambda twins: bool(shown_by(twins)))
    difference = shown_by(twins)
    assert difference
    return Leak(evolve(difference.problem, details=proof(twins, difference.seen)), twins)

"""What `tune` aims for, and how far a tally is from it."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import ClassVar

from attrs import frozen

from rulelang.interpreter.bots.selfplay import Tally
from rulelang.interpreter.studies import statistics


@frozen
class Estimate:
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


@frozen
class Reading:
    """What a tally says of an aim."""

    figures: tuple[Estimate, ...]
    """Empty if no game counts."""
    target: float
    """What each of them should be."""
    unit: float = 1
    """Of a miss."""

    @property
    def miss(self) -> Estimate:
        """That of the figure which is furthest out."""
        if not self.figures:
            return Estimate(inf, inf, inf)
        at = self.target
        return Estimate(
            max(abs(each.value - at) for each in self.figures) / self.unit,
            max(max(each.low - at, at - each.high, 0) for each in self.figures) / self.unit,
            max(max(each.high - at, at - each.low) for each in self.figures) / self.unit,
        )


@frozen
class EvenChances:
    """Each seat wins an equal share of the games that somebody wins."""

    seats: tuple[str, ...]
    near: ClassVar[float] = 0.03

    def read(self, tally: Tally) -> Reading:
        if not (won := tally.won):
            return Reading((), 0)
        shares = tuple(_share(tally.wins[seat], won) for seat in self.seats)
        return Reading(shares, tally.wins.total() / won / len(self.seats))


@frozen
class WinningHalf:
    """A lone player, or players who only win together, win as often as they lose."""

    near: ClassVar[float] = 0.03

    def read(self, tally: Tally) -> Reading:
        decided = tally.finished - tally.ties
        return Reading((_share(tally.won, decided),) if decided else (), 0.5)


@frozen
class GameLength:
    """A finished game takes so many turns on average. A miss is a share of them."""

    turns: int
    near: ClassVar[float] = 0.05

    def read(self, tally: Tally) -> Reading:
        length = statistics.mean(tally.turn_sum, tally.turn_squares, tally.finished)
        if length is None:
            return Reading((), self.turns)
        # One game says nothing of how far the next may differ.
        margin = length.margin if length.count > 1 else length.mean
        figure = Estimate(length.mean, max(length.mean - margin, 0), length.mean + margin)
        return Reading((figure,), self.turns, self.turns)


Aim = EvenChances | WinningHalf | GameLength


def aim_for(turns: int | None, seats: Sequence[str], tallies: Iterable[Tally]) -> Aim:
    if turns:
        return GameLength(turns)
    together = all(tally.wins[seat] == tally.won for tally in tallies for seat in seats)
    return WinningHalf() if together else EvenChances(tuple(seats))


def badness(aim: Aim, tally: Tally) -> Estimate:
    """The miss, and on top of it the unfinished games for each that finished."""
    miss = aim.read(tally).miss
    if not tally.unfinished or not tally.finished:
        return miss
    lost = _share(tally.unfinished, tally.games)
    return Estimate(
        miss.value + _odds(lost.value), miss.low + _odds(lost.low), miss.high + _odds(lost.high)
    )


def _share(hits: int, count: int) -> Estimate:
    found = statistics.rate(hits, count)
    return Estimate(found.rate, found.low, found.high)


def _odds(share: float) -> float:
    return share / (1 - share) if share < 1 else inf

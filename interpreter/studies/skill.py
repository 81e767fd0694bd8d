"""How often one stronger bot wins among weaker ones."""

from collections.abc import Callable
from math import sqrt

from attrs import astuple, evolve, frozen

from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies import statistics
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.statistics import Mean, Rate
from rulelang.interpreter.studies.workers import Workers


@frozen
class Pairing:
    stronger: str
    weaker: str
    most_games: int

    def tables(self, study: Batch) -> list[Batch]:
        """With the stronger bot in each seat in turn, and then in none."""
        players = study.game.players
        numbers = range(-(-min(len(study.numbers), self.most_games) // len(players)))
        seatings = (
            tuple(self.stronger if seat == strong else self.weaker for seat in players)
            for strong in (*players, None)
        )
        return [evolve(study, seats=seats, numbers=numbers, weighed=range(0)) for seats in seatings]


@frozen
class Skill:
    pairing: Pairing
    games: int
    wins: int
    usual_wins: int
    """Of the weaker bot in the same seats."""
    usual_variance: float
    """Of those, which vary only as far as some games have no winner."""

    @property
    def rate(self) -> Rate:
        return statistics.rate(self.wins, self.games)

    @property
    def even(self) -> float:
        return self.usual_wins / self.games

    @property
    def edge(self) -> Mean:
        """What being stronger gains. The rate alone would also grow if more seats won together."""
        variance = self.rate.rate * (1 - self.rate.rate) + self.usual_variance / self.games
        return Mean(self.rate.rate - self.even, sqrt(variance), self.games)

    def __add__(self, other: "Skill") -> "Skill":
        pairs = zip(astuple(self)[1:], astuple(other)[1:], strict=True)
        return Skill(self.pairing, *(mine + theirs for mine, theirs in pairs))


def pairing(*studies: Batch) -> Pairing:
    """With a hint, a careless greedy player shows what mistakes cost, and costs little time."""
    if all(study.game.ruleset.hint for study in studies):
        return Pairing("greedy", "greedy:75", 4_000)
    return Pairing("search:100", "greedy", 400)


def skill(
    study: Batch, bots: Pairing, workers: Workers, progress: Callable[[int], None] = lambda _: None
) -> Skill:
    tallies = []
    for table in bots.tables(study):
        tallies.append(simulate(table, workers))
        progress(sum(tally.games for tally in tallies))
    *mixed, weak = tallies
    wins = sum(tally.wins[seat] for seat, tally in zip(study.game.players, mixed, strict=True))
    won, usual = weak.won, weak.wins.total()
    variance = usual**2 / max(won, 1) * (1 - won / weak.games)
    return Skill(bots, weak.games * len(mixed), wins, usual, variance)

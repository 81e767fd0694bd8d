"""What a change did to a game: which of its figures moved by more than noise."""

from collections.abc import Callable, Iterator

from attrs import evolve, frozen

from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies import statistics
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.statistics import Mean, Rate
from rulelang.interpreter.studies.workers import Workers

PLACE = "place_"


@frozen
class Pairing:
    stronger: str
    weaker: str
    most_games: int


@frozen
class Skill:
    """One stronger bot among weaker ones, in each seat in turn."""

    pairing: Pairing
    games: int
    wins: int
    even: float
    """What a seat wins, on average, when all are the weaker bot."""

    @property
    def rate(self) -> Rate:
        return statistics.rate(self.wins, self.games)


@frozen
class Measurement:
    study: Batch
    tally: Tally
    skill: Skill


@frozen
class FigureChange:
    figure: str
    """`turns`, `wins`, `place_2` and so on, `ties`, `losses`, `unfinished` or `skill`."""
    seat: str | None
    a: float
    b: float
    beyond_noise: bool


def pairing(*studies: Batch) -> Pairing:
    """With a hint, a careless greedy player shows what mistakes cost, and costs little time."""
    if all(study.game.ruleset.hint for study in studies):
        return Pairing("greedy", "greedy:75", 4_000)
    return Pairing("search:100", "greedy", 400)


def skill_games(study: Batch, bots: Pairing) -> int:
    """For each seat, and once more for a table of weaker bots."""
    return -(-min(len(study.numbers), bots.most_games) // len(study.seats))


def measure(
    study: Batch, bots: Pairing, workers: Workers, progress: Callable[[int], None]
) -> Measurement:
    tally = simulate(study, workers, progress)
    players, each = study.game.players, skill_games(study, bots)
    tallies: list[Tally] = []
    for strong in (*players, None):
        seats = tuple(bots.stronger if seat == strong else bots.weaker for seat in players)
        tallies.append(simulate(evolve(study, seats=seats, numbers=range(each)), workers))
        progress(tally.games + len(tallies) * each)
    games = each * len(players)
    wins = sum(played.wins[seat] for seat, played in zip(players, tallies, strict=False))
    return Measurement(study, tally, Skill(bots, games, wins, tallies[-1].wins.total() / games))


def turns(tally: Tally) -> Mean | None:
    return statistics.mean(tally.turn_sum, tally.turn_squares, tally.finished)


def changes(a: Measurement, b: Measurement) -> list[FigureChange]:
    """The more figures are compared, the further apart each must be."""
    found = list(_gaps(a, b))
    needed = statistics.threshold(len(found))
    return [FigureChange(figure, seat, x, y, gap > needed) for figure, seat, x, y, gap in found]


def _gaps(a: Measurement, b: Measurement) -> Iterator[tuple[str, str | None, float, float, float]]:
    first, second = turns(a.tally), turns(b.tally)
    if first and second:
        yield "turns", None, first.mean, second.mean, statistics.means_apart(first, second)
    games = a.tally.games, b.tally.games
    seats = [seat for seat in a.study.game.players if seat in b.study.game.players]
    shares = [("wins", seat, (a.tally.wins[seat], b.tally.wins[seat]), games) for seat in seats]
    shares += [
        (f"{PLACE}{n}", seat, (a.tally.places[seat, n], b.tally.places[seat, n]), games)
        for n in a.study.places[1 : len(b.study.places)]
        for seat in seats
    ]
    others = [
        (figure, None, (getattr(a.tally, figure), getattr(b.tally, figure)), games)
        for figure in ("ties", "losses", "unfinished")
    ]
    skill = ("skill", None, (a.skill.wins, b.skill.wins), (a.skill.games, b.skill.games))
    for figure, seat, hits, counts in [*shares, *(row for row in others if any(row[2])), skill]:
        gap = statistics.rates_apart(hits, counts)
        yield figure, seat, hits[0] / counts[0], hits[1] / counts[1], gap

"""What a change did to a game: which of its figures moved by more than noise, and how far."""

from collections.abc import Callable, Iterable, Iterator

from attrs import evolve, frozen

from rulelang.analysis.outline import is_an_ending
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies import statistics
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.skill import Pairing, Skill, skill
from rulelang.interpreter.studies.statistics import Gap, Mean
from rulelang.interpreter.studies.workers import Workers

PLACE = "place_"
RULE = "rule"
_RARE, _RARE_ENDING = 0.25, 0.05
"""A rule that comes up less often in a game is hardly used. One that ends it counts for more."""
_WORTH_TELLING = 1.1
"""How many times as often a rule must happen, in a game and in a turn."""


@frozen
class Measurement:
    study: Batch
    tally: Tally
    skill: Skill


@frozen
class FigureChange:
    figure: str
    """`turns`, `wins`, `place_2` and so on, `ties`, `losses`, `unfinished`, `skill`,
    `lead_changes`, `comebacks` or `rule`."""
    subject: str | None
    """The seat, or the rule."""
    a: float
    b: float
    size: float
    beyond_noise: bool


def measure(
    study: Batch, bots: Pairing, workers: Workers, progress: Callable[[int], None]
) -> Measurement:
    tally = simulate(study, workers, progress)
    return Measurement(
        study, tally, skill(study, bots, workers, lambda done: progress(tally.games + done))
    )


def turns(tally: Tally) -> Mean | None:
    return statistics.mean(tally.turn_sum, tally.turn_squares, tally.finished)


def lead_changes(tally: Tally) -> Mean | None:
    """In a finished game. None if nobody ever led one."""
    seen = tally.seen
    return statistics.mean(seen.lead_changes, seen.lead_squares, seen.led and tally.finished)


def use(rule: str, tally: Tally) -> float:
    """How often in a game a rule or move happens, or holds a player back."""
    seen = tally.seen
    return seen.happened[rule] / tally.games + seen.held_back[rule] / max(seen.weighed, 1)


def is_hardly_used(name: str, played: Iterable[tuple[Batch, Tally]]) -> bool:
    def enough(study: Batch) -> float:
        rule = study.game.ruleset.rules.get(name)
        return _RARE_ENDING if rule and is_an_ending(rule) else _RARE

    return all(use(name, tally) < enough(study) for study, tally in played)


def changes(a: Measurement, b: Measurement) -> list[FigureChange]:
    """The largest first. The more figures are compared, the further apart each must be."""
    gaps = [*_gaps(a, b), *_rule_gaps(a, b)]
    needed = statistics.threshold(len(gaps))
    found = (FigureChange(f, of, g.a, g.b, g.size, g.errors > needed) for f, of, g in gaps)
    return sorted(found, key=lambda change: -round(change.size, 9))


def is_own_shift(change: FigureChange, a: Measurement, b: Measurement) -> bool:
    """Of a rule: whether it moved by enough to matter, and not only because the length did."""
    first, second = (
        max(s.tally.turn_sum + (s.tally.unfinished - s.tally.stalled) * s.study.max_turns, 1)
        for s in (a, b)
    )
    pairs = (change.a, change.b), (change.a / first, change.b / second)
    return all(y > x * _WORTH_TELLING for x, y in pairs) or all(
        x > y * _WORTH_TELLING for x, y in pairs
    )


def _gaps(a: Measurement, b: Measurement) -> Iterator[tuple[str, str | None, Gap]]:
    for figure, mean in (("turns", turns), ("lead_changes", lead_changes)):
        first, second = mean(a.tally), mean(b.tally)
        if first and second:
            yield figure, None, statistics.means_apart(first, second)

    games = a.tally.games, b.tally.games
    for seat in (seat for seat in a.study.game.players if seat in b.study.game.players):
        yield "wins", seat, statistics.rates_apart((a.tally.wins[seat], b.tally.wins[seat]), games)
        for n in a.study.places[1 : len(b.study.places)]:
            hits = a.tally.places[seat, n], b.tally.places[seat, n]
            yield f"{PLACE}{n}", seat, statistics.rates_apart(hits, games)
    for figure in ("ties", "losses", "unfinished"):
        if any(hits := (getattr(a.tally, figure), getattr(b.tally, figure))):
            yield figure, None, statistics.rates_apart(hits, games)
    edges = statistics.means_apart(a.skill.edge, b.skill.edge)
    yield "skill", None, evolve(edges, a=a.skill.rate.rate, b=b.skill.rate.rate)
    if all(chances := (a.tally.seen.chances, b.tally.seen.chances)):
        hits = a.tally.seen.comebacks, b.tally.seen.comebacks
        yield "comebacks", None, statistics.rates_apart(hits, chances)


def _rule_gaps(a: Measurement, b: Measurement) -> Iterator[tuple[str, str, Gap]]:
    for rule in (rule for rule in a.study.game.ruleset.rules if rule in b.study.game.ruleset.rules):
        first, second = (
            statistics.mean(tally.seen.happened[rule], tally.seen.squares[rule], tally.games)
            for tally in (a.tally, b.tally)
        )
        if first and second and (first.mean or second.mean):
            yield RULE, rule, statistics.means_apart(first, second)

"""Chooses the bots of a comparison, and the number of its games, by counted work."""

from collections.abc import Collection, Sequence

from attrs import evolve, frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, BatchPlayer
from rulelang.interpreter.studies.batches import play_batch
from rulelang.interpreter.studies.comparison import is_hardly_used
from rulelang.interpreter.studies.simulation import simulate
from rulelang.interpreter.studies.skill import Pairing, Skill, pairing, skill
from rulelang.interpreter.studies.workers import Workers

WORK = 12_000_000_000
"""For the games of both rulesets, in steps of the rules. Each takes about a nanosecond."""
_SKILL_SHARE = 3
"""The games of skill may take a third of that again."""
_PYTHON_SLOWER = 100
_FEWEST_GAMES = 10
_FEWEST_SEARCHED = 200
_PILOT_GAMES = 60
_TRIAL_GAMES = 100
_ROUNDS = (50, 200)
_WEIGHED_IF_CUT = range(50)


@frozen
class Casting:
    studies: Sequence[Batch]
    pairing: Pairing
    is_cut: bool = False
    """Whether there are fewer games than usual, to keep the wait short."""
    trial: Skill | None = None
    """Of `search` among greedy players, if there was time for that."""


def cast(
    studies: Sequence[Batch], differing: Collection[str], workers: Workers, *, may_cut: bool
) -> Casting:
    """Takes studies of greedy players. `search` plays instead if it is affordable and stronger.

    It is worth some games, if those may be cut, where greedy players hardly use what differs.
    """
    work = WORK // (1 if studies[0].game.engine.bulk_is_native else _PYTHON_SLOWER)
    games, bots = len(studies[0].numbers), pairing(*studies)
    greedy = _cost(studies, work)
    if may_cut:
        tables = [bots.tables(study)[0] for study in studies]
        each = (greedy if bots.stronger == "greedy" else _cost(tables, work)) * 3 // 2
        bots = evolve(bots, most_games=_within(work // _SKILL_SHARE, each, bots.most_games))
    most = _within(work, greedy, games) if may_cut else games
    plain = Casting(_seated(studies, "greedy", most), bots, most < games)
    if plain.is_cut:
        plain = evolve(plain, studies=[evolve(s, weighed=_WEIGHED_IF_CUT) for s in plain.studies])
    fewest = min(games, _FEWEST_SEARCHED)
    # A round at each of a game's decisions costs about as much as a greedy game, which is free
    # only if nobody has a choice. With secrets, `search` gains too little for its cost.
    if any(s.game.ruleset.secrets for s in studies) or not 0 < _ROUNDS[0] * greedy * fewest <= work:
        return plain
    if not (may_cut and differing and _are_neglected(studies, differing, workers)):
        fewest = games
    if not (found := _strongest(studies, greedy, work, fewest)):
        return plain
    bot, most = found
    first, second = (skill(s, Pairing(bot, "greedy", _TRIAL_GAMES), workers) for s in studies)
    trial = first + second
    if trial.rate.low <= trial.even:
        return evolve(plain, trial=trial)
    return Casting(_seated(studies, bot, most), bots, most < games, trial)


def _are_neglected(studies: Sequence[Batch], rules: Collection[str], workers: Workers) -> bool:
    played = [(s, simulate(evolve(s, numbers=range(_FEWEST_SEARCHED)), workers)) for s in studies]
    return all(is_hardly_used(rule, played) for rule in rules)


def _strongest(
    studies: Sequence[Batch], greedy: int, work: int, fewest: int
) -> tuple[str, int] | None:
    """A `search` and its games. A longer search is not worth any games."""
    found, games, each_round = None, len(studies[0].numbers), greedy
    for rounds in _ROUNDS:
        if rounds * each_round * fewest > work:
            break
        cost = _cost(_seated(studies, f"search:{rounds}", games), work)
        most = _within(work, cost, games)
        if most < fewest or cost * most > work:
            break
        found, fewest, each_round = (f"search:{rounds}", most), games, cost // rounds
    return found


def _seated(studies: Sequence[Batch], bot: str, games: int) -> list[Batch]:
    return [evolve(s, seats=(bot,) * len(s.seats), numbers=range(games)) for s in studies]


def _within(work: int, cost: int, wanted: int) -> int:
    """A round number of games."""
    most = work // max(cost, 1)
    step = 10 if most < 200 else 50
    return min(wanted, max(most - most % step, _FEWEST_GAMES))


def _cost(studies: Sequence[Batch], work: int) -> int:
    """Of a game of each. A rare long game can cost more than many others, so a few will not do."""
    total = 0
    for study in studies:
        costs: list[int] = []
        while len(costs) < len(study.numbers[:_PILOT_GAMES]) and sum(costs) < work // 25:
            costs.append(_game_cost(study, len(costs), work // (2 * _FEWEST_GAMES)))
        total += sum(costs) // len(costs)
    return total


def _game_cost(study: Batch, number: int, most: int) -> int:
    """When a costly game is stopped depends on the clock, so it always counts as `most`."""
    batch = evolve(study, numbers=range(number, number + 1))
    bots = [make_bot(seat, batch.game) for seat in batch.seats]
    player: BatchPlayer = BatchPlayer(batch, bots, lambda: player.work > most)
    try:
        player.play()
    except RulesetError:
        play_batch(batch)  # It raises the same, with the way there.
        raise
    return min(player.work, most)

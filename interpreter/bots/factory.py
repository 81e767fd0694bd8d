"""Makes a bot from its name and level."""

from collections.abc import Callable

from attrs import frozen

from rulelang.interpreter.bots.easy import EasyBot
from rulelang.interpreter.bots.policies import Bot, EpsilonGreedyBot, FairBot
from rulelang.interpreter.bots.search import SearchBot
from rulelang.interpreter.runtime.bot_names import check_bot, greediness
from rulelang.interpreter.runtime.game import Game


@frozen
class _SearchBudget:
    seconds: float
    rounds: int
    """The budget instead of `seconds` where a run must be repeatable."""


_BUDGETS = {"normal": _SearchBudget(0.2, 1_000), "hard": _SearchBudget(2.0, 10_000)}
_EASY_GREED = 25
"""The easy level does not search, and overlooks every gain but a win in the other decisions."""
_GREEDY_SECONDS = 1.0
"""With secrets even a greedy choice can take long, if it is hard to find a game that fits."""
STUDY_ROUNDS = 200
"""The budget of a plain `search` in a study. `search:N` gives another."""


def make_bot(
    name: str,
    game: Game,
    level: str | None = None,
    *,
    repeatable: bool = True,
    stopped: Callable[[], bool] = lambda: False,
) -> Bot | FairBot:
    """`level` is for `search`, which thinks by the clock unless it must be `repeatable`.

    A search that is under way gives its best so far as soon as `stopped` turns true.
    A game with secrets gets a `FairBot`. `policies.decide` asks either kind.
    """
    if problem := check_bot(name):
        raise ValueError(problem)
    if (greed := greediness(name)) is not None:
        return _greedy(game, greed, repeatable, stopped)
    rounds = name.partition(":")[2]
    if rounds or level is None:
        return searching(game, rounds=int(rounds or STUDY_ROUNDS), stopped=stopped)
    if level == "easy":
        return _greedy(game, _EASY_GREED, repeatable, stopped, is_easy=True)
    budget = _BUDGETS[level]
    if repeatable:
        return searching(game, rounds=budget.rounds, stopped=stopped)
    return searching(game, seconds=budget.seconds, stopped=stopped)


def searching(
    game: Game,
    *,
    rounds: int | None = None,
    seconds: float = float("inf"),
    stopped: Callable[[], bool] = lambda: False,
) -> Bot | FairBot:
    if not game.ruleset.secrets:
        return SearchBot(game, rounds=rounds, seconds=seconds, stopped=stopped)
    from rulelang.interpreter.bots.fair import SamplingBot  # Most games do without it.

    return SamplingBot(game, rounds=rounds, seconds=seconds, stopped=stopped)


def _greedy(
    game: Game, greed: int, repeatable: bool, stopped: Callable[[], bool], *, is_easy: bool = False
) -> Bot | FairBot:
    if not game.ruleset.secrets:
        return EasyBot(greed) if is_easy else EpsilonGreedyBot(greed)
    from rulelang.interpreter.bots.fair import SamplingBot

    seconds = float("inf") if repeatable else _GREEDY_SECONDS
    return SamplingBot(
        game, care=greed, is_easy=is_easy, rounds=0, seconds=seconds, stopped=stopped
    )

"""The players that are programs. Each decides from the state and a number, and sees no roll."""

import re
from collections.abc import Callable
from typing import Protocol

from attrs import frozen

from rulelang.diagnostics import suggest
from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.compiler.loops.greedy import choose_greedily
from rulelang.interpreter.compiler.lowering.turns import list_actions
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State

BOTS = ("random", "greedy", "search")


@frozen
class Level:
    seconds: float
    rounds: int
    """The budget instead of `seconds` where a run must be repeatable."""


LEVELS = {"easy": Level(0.0, 0), "normal": Level(0.2, 1_000), "hard": Level(2.0, 10_000)}
_EASY_GREED = 60
"""The easy level does not search, and makes the other 40 of 100 decisions at random."""
STUDY_ROUNDS = 200
"""The budget of a plain `search` in a study. `search:N` gives another."""


class Bot(Protocol):
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        """Decides at a state that is not a chance step. `turns` have been played so far."""


class RandomBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        numbers = state.game.stepper.unsorted_actions(state.cells)
        return state.numbered(numbers[below(random, len(numbers))])


class GreedyBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        listing, choosing = list_actions(state.game.program), choose_greedily(state.game.program)
        run = state.game.engine.shared([listing, choosing])
        run.put(state.cells)
        run.call(listing)
        return state.numbered(run.call(choosing, random))


@frozen
class _Careless:
    greed: int

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        careful = below(mix(random, 0), 100) < self.greed
        return (GreedyBot() if careful else RandomBot()).choose(state, random, turns)


def check_bot(name: str) -> str | None:
    """What is wrong with the name of a bot, if anything."""
    kind, colon, number = name.partition(":")
    if kind not in BOTS:
        return f"There is no bot `{kind}`. {suggest(kind, BOTS)}"
    most = {"greedy": 100, "search": 10**9}.get(kind, -1)
    if colon and not (re.fullmatch("[0-9]{1,10}", number) and int(number) <= most):
        return (
            f"There is no bot `{name}`. `search:500` thinks for 500 rounds, "
            "and `greedy:75` follows the hint 75 times in 100."
        )
    return None


def greediness(name: str) -> int | None:
    """Of 100 decisions, how many this bot makes by the hint. None for `search`."""
    kind, _, number = name.partition(":")
    return {"random": 0, "greedy": int(number or 100)}.get(kind)


def make_bot(
    name: str,
    game: Game,
    level: str | None = None,
    *,
    repeatable: bool = True,
    stopped: Callable[[], bool] = lambda: False,
) -> Bot:
    """`level` is for `search`, which thinks by the clock unless it must be `repeatable`.

    A search that is under way gives its best so far as soon as `stopped` turns true.
    """
    if problem := check_bot(name):
        raise ValueError(problem)
    if (greed := greediness(name)) is not None:
        return _Careless(greed)
    rounds = name.partition(":")[2]
    from rulelang.interpreter.bots.search import SearchBot

    if rounds or level is None:
        return SearchBot(game, rounds=int(rounds or STUDY_ROUNDS), stopped=stopped)
    budget = LEVELS[level]
    if not budget.rounds:
        return _Careless(_EASY_GREED)
    if repeatable:
        return SearchBot(game, rounds=budget.rounds, stopped=stopped)
    return SearchBot(game, seconds=budget.seconds, stopped=stopped)

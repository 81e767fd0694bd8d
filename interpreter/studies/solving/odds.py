"""How a game ends, and how soon, when everyone plays best."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial

import numpy as np
from attrs import frozen

from rulelang.diagnostics import error
from rulelang.interpreter.compiler.loops.explore import ENDINGS, STALL, TIE
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.solving import fairness
from rulelang.interpreter.studies.solving.equations import solve_linear
from rulelang.interpreter.studies.solving.exploration import OutOfRoom, explore_states
from rulelang.interpreter.studies.solving.graph import (
    Array,
    Graph,
    Progress,
    counting,
    marked,
    matrix,
    towards,
)
from rulelang.interpreter.studies.solving.strategy import best_steps, quickest_steps

MOST_POSITIONS = 3_000_000
MOST_POSITIONS_IN_PYTHON = 200_000
Watch = Callable[[str, int | None], AbstractContextManager[Progress]]
"""Is given each stage's name and its number of positions, and then how many are done."""


@frozen
class Odds:
    wins: Mapping[str, float]
    ties: float
    all_lose: float
    never_ends: float
    turns: float | None
    """Of all the players together. None if the game may never end."""
    positions: int


def _unwatched(description: str, total: int | None) -> AbstractContextManager[Progress]:
    return nullcontext(lambda _: None)


def solve(game: Game, most: int | None = None, watch: Watch = _unwatched) -> Odds:
    """Raises `RulesetError` for more than `most` positions, three sides, or choices in the dark."""
    most = most or (MOST_POSITIONS if game.engine.bulk_is_native else MOST_POSITIONS_IN_PYTHON)
    inspect = None
    if secret := fairness.obstacle(game):
        fairness.refuse_early(game, secret)
        inspect = partial(fairness.refuse_choices, game, secret)
    try:
        with watch("Finding positions", None) as progress:
            graph, start, turns = explore_states(game, most, progress, inspect)
        graph = _best_play(game, graph, start, watch)
        with watch("Adding up the odds", graph.in_play) as progress:
            visits = _visits(graph, start, progress)
    except OutOfRoom as reason:
        hint = "Try smaller options, raise `--max-positions`, or estimate with `simulate`."
        message = f"`{game.ruleset.name}` is too large to solve: {reason}, which is the limit."
        raise error("too-large", message, None, hint) from None
    except MemoryError:
        message = f"`{game.ruleset.name}` is too large to solve in the memory that there is."
        raise error("too-large", message, None) from None
    stuck = (graph.counts == 0) & marked(graph.size, np.append(graph.targets, start))
    stuck[:STALL] = False
    length = turns + (visits[graph.sources] * graph.chances * graph.turns).sum()
    return Odds(
        {name: _chance(visits[:TIE][_won(seat)]) for seat, name in enumerate(game.players, 1)},
        _chance(visits[TIE]),
        _chance(visits[0]),
        _chance(visits[stuck]),
        None if stuck.any() else _rounded(length),
        graph.size - ENDINGS,
    )


def _best_play(game: Game, graph: Graph, start: int, watch: Watch) -> Graph:
    """Keeps one action a decision: the best, then the surest to end, then the quickest.

    Positions from which the game can no longer end lose their steps.
    """
    if graph.choices.any():
        signs, ends = _sides(game, graph)
        with watch("Finding best play", graph.in_play) as progress:
            graph = graph.keeping(best_steps(graph, signs, ends, progress)).reached_from(start)
    endings = np.arange(graph.size) < STALL
    can_end = towards(endings, graph.sources, graph.targets) >= 0
    graph = graph.keeping(can_end[graph.sources])
    if graph.choices.any() and not can_end[graph.targets].all():
        with watch("Finding the surest end", graph.in_play) as progress:
            surest = best_steps(graph, np.ones(len(game.players) + 1), endings, progress)
        graph = graph.keeping(surest).reached_from(start)
    if graph.choices.any():
        with watch("Finding the quickest end", graph.in_play) as progress:
            return graph.keeping(quickest_steps(graph, progress)).reached_from(start)
    rolls = graph.actors[graph.sources] == 0
    return graph.keeping(rolls | marked(len(rolls), graph.first[:-1][graph.counts > 0]))


def _sides(game: Game, graph: Graph) -> tuple[Array, Array]:
    """Seats that always win together are a side. Gives each seat's sign, and each end's value."""
    possible = marked(graph.size, graph.targets)[:TIE]
    wins = [_won(seat) & possible for seat in range(1, len(game.players) + 1)]
    sides = list({won.tobytes(): won for won in wins}.values())
    if len(sides) > 2:
        message = (
            f"`{game.ruleset.name}` has {len(sides)} sides with choices to make, and best play has "
            "no one meaning for more than two."
        )
        hint = "Solve it for two players, or estimate with `simulate`."
        raise error("too-many-sides", message, None, hint)
    ends = np.zeros(graph.size)
    ends[:TIE] = sides[0].astype(float) - (sides[1] if len(sides) == 2 else 0)
    return np.array([0, *(1 if (won == sides[0]).all() else -1 for won in wins)]), ends


def _won(seat: int) -> Array:
    """Which endings this seat wins."""
    return np.arange(TIE) & (1 << (seat - 1)) > 0


def _visits(graph: Graph, start: int, progress: Progress) -> Array:
    """How often play comes to each position, on average. For an end, that is its chance."""
    visits = marked(graph.size, np.array(start)).astype(float)
    for layer in counting(reversed(list(graph.layers())), progress):
        chances, inside = graph.chances[layer.steps], layer.targets >= 0
        if inside.any():
            arrivals = matrix(
                layer.size, layer.targets[inside], layer.sources[inside], chances[inside]
            )
            visits[layer.positions] = solve_linear(arrivals, visits[layer.positions], layer.widest)
        flow = visits[layer.positions][layer.sources] * chances
        np.add.at(visits, graph.targets[layer.steps][~inside], flow[~inside])
    return visits


def _chance(parts: Array) -> float:
    return _rounded(np.clip(parts.sum(), 0, 1))


def _rounded(value: float) -> float:
    """Drops the digits that are only rounding, so that a certainty is 1."""
    return float(f"{value:.12g}")

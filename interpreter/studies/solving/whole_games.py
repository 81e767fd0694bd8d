"""The number of whole games. Each position is counted once, however many ways lead to it."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from rulelang.diagnostics import RulesetError, error
from rulelang.interpreter.compiler.loops.explore import ENDINGS
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.solving.exploration import OutOfRoom, explore_states
from rulelang.interpreter.studies.solving.graph import Graph, Progress

MOST_POSITIONS = 500_000
MOST_POSITIONS_IN_PYTHON = 10_000
_MOST_DIGITS = 1_000
_INSTEAD = "Count some turns instead, with a DEPTH in place of `--to-end`."


def whole_games(game: Game, most: int | None = None, progress: Progress = lambda _: None) -> int:
    """A game that stalls is whole, since no action can follow. Each roll is a branch."""
    most = most or (MOST_POSITIONS if game.engine.bulk_is_native else MOST_POSITIONS_IN_PYTHON)
    try:
        graph, start, _ = explore_states(game, most, progress, lambda g: _refuse_circles(game, g))
    except OutOfRoom as reason:
        raise _too_large(game, str(reason), " Or raise `--max-positions`.") from None
    games, too_many = np.zeros(graph.size, object), 10**_MOST_DIGITS
    games[:ENDINGS] = 1
    for layer in graph.layers():
        games[layer.positions] = np.add.reduceat(games[graph.targets[layer.steps]], layer.first)
        if games[layer.positions].max() >= too_many:
            raise _too_large(game, f"their number has more than {_MOST_DIGITS:,} digits")
    return int(games[start])


def _refuse_circles(game: Game, graph: Graph) -> None:
    groups, _ = connected_components(graph.links(), connection="strong")
    if groups < graph.size or (graph.sources == graph.targets).any():
        message = (
            f"A game of `{game.ruleset.name}` can go on for ever, since a position can come round "
            "again. So its whole games cannot be counted."
        )
        raise error("endless-game", message, None, _INSTEAD)


def _too_large(game: Game, reason: str, advice: str = "") -> RulesetError:
    message = (
        f"`{game.ruleset.name}` is too large for its whole games to be counted: {reason}, "
        "which is the limit."
    )
    return error("too-large", message, None, _INSTEAD + advice)

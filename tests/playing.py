"""What the tests of the interpreter share."""

from functools import cache
from pathlib import Path

import pytest

from rulelang.interpreter import Game
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.policies import EpsilonGreedyBot
from rulelang.interpreter.bots.selfplay import replay
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.runtime.match import Match
from rulelang.loading import load
from rulelang.variants.sources import bundled

needs_native = pytest.mark.skipif(not has_native(), reason="llvmlite is not installed")
BACKENDS = ["python", pytest.param("native", marks=needs_native)]

CAVE_HOUSE_RULES = [
    f"cave/{name}"
    for name in ("event_cards", "head_start", "second_roll", "straight_diagonal", "troll")
]
CAVES = [
    name
    for name in bundled()
    if name.startswith("cave/") and name not in ("cave/small", *CAVE_HOUSE_RULES)
]
"""The seven games of the rule sheet."""
SMALL_CAVES = [f"{name}+cave/small" for name in CAVES]
ruleset_of = cache(load)
_LOADED = {name: ruleset_of(name) for name in [*bundled(), *SMALL_CAVES]}
TABLES = [(name, n) for name, ruleset in _LOADED.items() for n in ruleset.player_counts]
"""Every bundled ruleset with every number of players."""
FULLEST = dict(TABLES)
WITH_SECRETS = [name for name, ruleset in _LOADED.items() if ruleset.secrets]
THREE_PAIRS = """
extends memory/base
replace enum picture: star, heart, moon
replace board squares:
    map:
        | . . .
        | . . .
"""


def game_of(name, players=None, backend="python"):
    """Each is lowered only once, whichever tests and back ends use it."""
    return _game(name, ruleset_of(name).player_counts[0] if players is None else players, backend)


@cache
def _game(name, players, backend):
    if backend == "python":
        return Game(ruleset_of(name), players, backend=backend)
    return _game(name, players, "python").on(backend)


def greed_for(game, greed):
    """Random play ends these games, and in Python a greedy choice in them takes long."""
    most = {"yacht": 3, "go": 5, "chess": 10, "backgammon": 20, "hex": 30}
    return min(greed, most.get(game.ruleset.name.split("/")[0], 100))


def guided(game, seed, greed=100, turns=2_000):
    """A game between bots that follow the hint so many times in 100, and see every secret."""
    match, greed = Match(game, seed), greed_for(game, greed)
    bot = EpsilonGreedyBot(greed) if game.ruleset.secrets else make_bot(f"greedy:{greed}", game)
    replay(match, [bot] * len(game.players), turns)
    return match


def written(folder: Path, text: str, name="mine.rules") -> str:
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return str(path)


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state

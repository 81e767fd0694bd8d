"""The bundled classics against figures that were found without this interpreter."""

import tomllib
from collections import Counter, deque
from functools import cache
from pathlib import Path

import pytest

from rulelang.interpreter import Game
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.studies.perft import perft
from rulelang.interpreter.studies.solving.odds import solve
from rulelang.variants.sources import bundled

NATIVE = pytest.mark.skipif(not has_native(), reason="Too much for the Python back end.")
PYTHON_WAYS = 20_000
load = cache(Game.load)


def read(name):
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def perfts():
    for name, figure in read("perft").items():
        for depth, ways in enumerate(figure["ways"], 1):
            slow = [pytest.mark.slow] if depth > figure["quick"] else []
            yield pytest.param(name, depth, ways, "native", marks=[NATIVE, *slow])
            if ways <= PYTHON_WAYS:
                yield pytest.param(name, depth, ways, "python")


def odds():
    for figure in read("odds")["odds"]:
        marks = [pytest.mark.slow, NATIVE] if figure.get("slow") else []
        name = "-".join([figure["ruleset"], *map(str, figure.get("options", {}).values())])
        yield pytest.param(figure, marks=marks, id=name)


@pytest.mark.parametrize(("name", "depth", "ways", "backend"), list(perfts()))
def test_perft(name, depth, ways, backend):
    assert perft(load(name, backend=backend), depth) == ways


@pytest.mark.parametrize("figure", list(odds()))
def test_odds(figure):
    found = solve(Game.load(figure["ruleset"], options=figure.get("options")))
    pairs = [(found.wins[seat], text) for seat, text in figure.get("wins", {}).items()]
    pairs += [
        (getattr(found, key), figure[key]) for key in ("turns", "never_ends") if key in figure
    ]
    assert pairs
    for value, text in pairs:
        assert f"{value:.{len(text.partition('.')[2])}f}" == text


@pytest.mark.parametrize(("name", "figure"), read("whole_games").items())
def test_whole_games(name, figure):
    @cache
    def endings(state):
        if state.is_over:
            return Counter([state.winners])
        return sum((endings(state.apply(action)) for action in state.actions()), Counter())

    found = endings(load(name).start())
    assert found.total() == figure["games"]
    assert {winners[0]: count for winners, count in found.items() if winners} == figure["wins"]


@pytest.mark.parametrize("level", [name for name in bundled() if name.startswith("sokoban/")])
def test_each_sokoban_level_is_won_by_a_shortest_way(level):
    game = Game.load(level)
    steps, pending = {game.start(): 0}, deque([game.start()])
    while not (state := pending.popleft()).winners:
        for following in map(state.apply, state.actions()):
            if following not in steps:
                steps[following] = steps[state] + 1
                pending.append(following)
    found = solve(game)
    assert (found.wins, found.turns) == ({"red": 1}, steps[state])

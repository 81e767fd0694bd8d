"""The bundled classics against figures that were found without this interpreter."""

import re
import tomllib
from collections import Counter, deque
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from playing import written

from rulelang.interpreter import Game
from rulelang.interpreter.compiler.backends.availability import has_native
from rulelang.interpreter.studies.perft import perft
from rulelang.interpreter.studies.solving.odds import solve
from rulelang.interpreter.studies.solving.whole_games import whole_games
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


@pytest.mark.optimised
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
    assert found.total() == whole_games(load(name)) == figure["games"]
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


def chess_from(fen):
    """A variant that begins at a position in Forsyth-Edwards notation, with white to move."""
    ranks, _, rights, skipped = fen.split()
    rows = re.sub(r"\d", lambda gap: "." * int(gap[0]), ranks).split("/")
    corners = {"K": "@e1, @h1", "Q": "@e1, @a1", "k": "@e8, @h8", "q": "@e8, @a8", "-": ""}
    unmoved = {tile for right in rights for tile in corners[right].split(", ")}
    lines = ["extends chess/base", "amend board:", "    map:"]
    lines += [f"        | {' '.join(row)}" for row in rows]
    lines += ['rule position "The rest of the position.":', "    on setup:"]
    lines += [f"        unmoved = [{', '.join(sorted(unmoved))}]"]
    lines += [f"        skipped = {'none' if skipped == '-' else '@' + skipped}"]
    return "\n".join(lines)


@pytest.mark.parametrize("name", read("positions"))
@pytest.mark.parametrize(
    "backend", ["python", pytest.param("native", marks=[NATIVE, pytest.mark.slow])]
)
def test_perft_from_a_chess_position(name, backend, tmp_path):
    figure = read("positions")[name]
    game = Game.load(written(tmp_path, chess_from(figure["fen"])), backend=backend)
    ways = [count for count in figure["ways"] if backend == "native" or count < 3_000]
    assert [perft(game, depth) for depth in range(1, len(ways) + 1)] == ways


def test_kalah_by_actions_rather_than_turns():
    layer, found = [load("kalah").start()], []
    for _ in range(5):
        layer = [state.apply(action) for state in layer for action in state.actions()]
        found.append(len(layer))
    assert found == read("perft")["kalah"]["ways"]


@pytest.mark.parametrize(("dice", "positions"), [("1,2", 15), ("5,6", 7)])
def test_the_positions_that_backgammons_first_roll_can_reach(dice, positions):
    layer = {load("backgammon").start().apply(f"dice={dice}")}
    for _ in range(2):
        layer = {state.apply(action) for state in layer for action in state.actions()}
    assert {state.player for state in layer} == {"black"}
    assert len(layer) == positions


def test_the_chance_of_a_yacht_by_keeping_the_most_alike():
    def keeping(state):
        face, alike = Counter(state.position.dice["dice"]).most_common(1)[0]
        wanted = {"kept": ",".join([str(face)] * alike)}
        return next((action for action in state.actions() if action.choices == wanted), None)

    @cache
    def chance(state):
        if state.is_chance:
            return sum(roll.probability * chance(state.apply(roll)) for roll in state.actions())
        if action := keeping(state):
            return chance(state.apply(action))
        sheet = state.apply("score into=yacht").position.variables["sheet"]["red"]
        return Fraction(sheet["yacht"], 50)

    assert chance(load("yacht").start()) == Fraction(347897, 7558272)

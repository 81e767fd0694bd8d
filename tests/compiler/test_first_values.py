"""First values are worked out in the order that they need."""

import pytest
from playing import BACKENDS, written

from rulelang.interpreter import Game, RulesetError

TURNS = 'move m\nrule r "R.":\n    on turn: play m\n'
LINE = "board line 1..4\ntrack road: @1..@4\n"


@pytest.fixture(params=BACKENDS)
def start(request, tmp_path):
    def started(text, players="2..4"):
        path = written(tmp_path, f"players {players}\n{text}\n{TURNS}")
        return Game.load(path, backend=request.param).start()

    return started


@pytest.mark.parametrize(
    "text",
    [
        "var fuel: 0..9 = tank + 1\nvar tank: 0..9 = 5",
        "var fuel: 0..9 = more\nlet more = tank + 1\nvar tank: 0..9 = 5",
        "var fuel: 0..9 = blue.tank + 1\nvar tank: 0..9 per player = 5",
        LINE + "var fuel: 0..9 = @3.tank + 1\nvar tank: 0..9 per tile = index(road, tile) + 3",
        "piece man: 3 each\nvar fuel: 0..9 = sum(p.tank for p in pieces)\n"
        "var tank: 0..9 per piece = 1",
        "var fuel: 0..9 = 6 if can(m) else 0\nvar open: truth = true\n"
        'rule shut "S.":\n    block m if not open',
        "var fuel: 0..9 = red.tank\nvar tank: 0..9 per player = blue.tank if player == red else (\n"
        "    6 if can(m) else 0)",
    ],
    ids=["plain", "let", "player", "tile", "piece", "can", "itself and can"],
)
def test_a_later_variable_is_ready(text, start):
    assert start(text).position.variables["fuel"] == 6


def test_in_every_turn(start):
    text = "var left: 0..9 per turn = allowance\nvar allowance: 0..9 per turn = 3\n"
    text += "var was: 0..9 per turn = spent\nvar spent: 0..9 per turn\n"
    text += 'rule s "S.":\n    on m:\n        allowance = 0\n        spent = 4'
    variables = start(text).apply("m").position.variables
    assert variables == {"left": 3, "allowance": 3, "was": 0, "spent": 0}


def test_when_a_layout_is_laid(start):
    text = """var double: 0..9 per tile = 2 * tile.worth
var worth: 0..9 per tile
board squares:
    legend:
        "1" worth = 1
        "3" worth = 3
        "x" double = 9
    layout low:
        | 1 x
    layout high:
        | 3 x
rule s "S.":
    on m: lay high"""
    assert start(text).apply("m").position.tiles["a1"].variables == {"double": 6, "worth": 3}


def test_a_long_chain(start):
    text = "".join(f"var v{n}: 0..2000 = v{n + 1} + 1\n" for n in range(1100)) + "var v1100: 0..0"
    assert start(text).position.variables["v0"] == 1100


@pytest.mark.parametrize(("way", "depths"), [("-road", [0, 1, 2, 3]), ("road", [3, 2, 1, 0])])
def test_one_tile_may_build_on_another(way, depths, start):
    near = f"step(tile, {way})"
    state = start(f"{LINE}var depth: 0..9 per tile = 0 if {near} == none else {near}.depth + 1")
    assert [tile.variables["depth"] for tile in state.position.tiles.values()] == depths


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("var a: 0..9 = b\nvar b: 0..9 = a", "`a` → `b` → `a`"),
        ("var a: 0..9 = a + 1", "`a` → `a`"),
        ("var a: 0..9 per turn = a + 1", "not `per turn`"),
        ("var a: 0..9 = f\nlet f = b\nvar b: 0..9 per turn = a", "`a` → `b` → `a`"),
        ('var a: truth = can(m)\nrule s "S.":\n    block m if a', "`a` → `a`"),
        ("var a: 0..9 per player = player.a", "needs that very value"),
        ("var a: 0..9 per player = blue.a if player == red else red.a", "needs that very value"),
    ],
)
def test_a_circle_is_an_error(text, said, start):
    with pytest.raises(RulesetError, match=said) as caught:
        start(text)
    assert [(problem.code, problem.line) for problem in caught.value.diagnostics] == [
        ("recursion", 2)
    ]


@pytest.mark.parametrize(("first", "green"), [("7", 7), ("6 + index(seats, player)", 5)])
def test_a_colour_that_nobody_plays_gets_its_first_value_if_it_can(first, green, start):
    state = start(f"var s: 5..9 per player = {first}\nvar seen: 0..9 = green.s")
    assert state.position.variables["seen"] == green


def test_a_seated_colour_must(start):
    with pytest.raises(RulesetError, match="would become 10"):
        start("var s: 5..9 per player = 9 + index(seats, player)")

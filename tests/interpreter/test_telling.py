"""`say` and `show` tell what they can, and change nothing."""

import pytest
from playing import BACKENDS, written

from rulelang.interpreter import Game
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.events import UNKNOWN
from rulelang.model.events import EventKind

GAME = """players 2
piece man
var n: 0..9
board line 1..3:
    at @1: red man
move go:
    piece man
    to tiles
    do: n += 1
move wait
rule r "R.":
    block landing if 1 // (n - 1) > 9
    on turn: play wait
    on wait:
        let some = [n, n + 2]
        n += 1
        say "{me} has {some}, {[t for t in tiles if false]}, {@2.top.tile} and {can(go)}."
"""


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_value_that_fails_is_unknown_and_leaves_no_trace(backend, tmp_path):
    start = Game.load(written(tmp_path, GAME), backend=backend).start()
    state, report = start.step("wait")
    (said,) = (event.value for event in report.events if event.kind is EventKind.SAID)
    assert said.texts == ("", " has ", ", ", ", ", " and ", ".")
    assert [value for _, value in said.values] == ["red", (0, 2), (), UNKNOWN, UNKNOWN]
    assert state.cells == start.apply("wait").cells


def test_what_is_only_tried_is_not_told(tmp_path):
    rules = """players 1
var n: 0..9
move go:
    with k in 1..3
    do:
        n = k
        say "{k}"
rule r "R.":
    on turn: play go
    block afterwards if n == 3
    require most n
"""
    state, report = Game.load(written(tmp_path, rules)).start().step("go")
    kinds = [EventKind.CHANGED, EventKind.SAID, EventKind.TURN]
    assert [event.kind for event in report.events] == kinds and report.turns == 1
    assert list(map(str, state.actions())) == ["go k=2"]


def test_figures_are_for_the_game_each_player_or_each_tile(tmp_path):
    shows = """show "N" [n, n]
show "Men" count(me.pieces)
show "Holder" holder(tile)
show "Wrong" 1 // n
"""
    state, failures = Game.load(written(tmp_path, GAME + shows)).start(), []
    assert [(f.label, f.subject, f.value) for f in components.figures(state, failures)] == [
        ("N", None, (0, 0)),
        ("Men", "red", 1),
        ("Men", "blue", 0),
        ("Holder", "1", "red"),
    ]
    assert [failure.code for failure in failures] == ["division-by-zero"]

"""The actions of `may`, `choose`, `among` and handfuls, and how they can be typed."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pytest
from playing import BACKENDS, after, game_of, written

from rulelang.interpreter import Game
from rulelang.interpreter.compiler.ir.expressions import between
from rulelang.interpreter.compiler.lowering.moves.subsets import Subsets

HANDFUL = """players 1
die dice: 1, 2, 2, 5, 3 at once
move keep:
    with kept among dice
    with spare among [7, 8] if count(kept) == 3 else []
    do: roll dice keeping kept
rule r "R.":
    on turn:
        roll dice
        play keep
"""


def started(folder, text, backend="python"):
    return Game.load(written(folder, text), backend=backend).start()


def texts(state):
    return list(map(str, state.actions()))


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_handful_has_the_odds_of_its_dice(backend, tmp_path):
    state = started(tmp_path, HANDFUL, backend)
    falls = Counter(",".join(sorted(fall)) for fall in product("1225", repeat=3))
    odds = {f"dice={fall}": Fraction(ways, 64) for fall, ways in sorted(falls.items())}
    assert [(str(a), a.probability) for a in state.actions()] == list(odds.items())
    evenly = (state.game.stepper.roll(state.cells, n << 57) for n in range(64))
    assert Counter(str(state.numbered(n)) for n in evenly) == {t: p * 64 for t, p in odds.items()}


@pytest.mark.parametrize(("values", "most"), [(1, 4), (3, 0), (4, 3), (6, 5)])
def test_subsets_are_numbered_by_length_and_then_by_value(values, most):
    subsets, pool = Subsets(between(-1, values - 2), most), range(-1, values - 1)
    every = [some for n in range(most + 1) for some in combinations_with_replacement(pool, n)]
    assert [subsets.read(number) for number in range(subsets.size)] == every


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_subset_is_offered_once_and_reaches_the_rules(backend, tmp_path):
    pool = [4, 1, 4, 2, 4, 1]
    text = f"""players 1
var got: list of 1..4, at most 6
move pick:
    with some among {pool}
    do: got = some
rule r "R.":
    on turn: play pick
"""
    state = started(tmp_path, text, backend)
    every = [some for n in range(7) for some in sorted(set(combinations(sorted(pool), n)))]
    assert texts(state) == [f"pick some={','.join(map(str, some)) or 'none'}" for some in every]
    assert [state.apply(a).position.variables["got"] for a in state.actions()] == every


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("keep spare=none 5 2", "keep kept=2,5 spare=none"),
        ("kept=5, 2", "keep kept=2,5 spare=none"),
        ("kept=none", "keep kept=none spare=none"),
        ("spare=8,7 kept=2 5 2", "keep kept=2,2,5 spare=7,8"),
    ],
)
def test_a_list_can_be_typed_in_any_order(typed, meant, tmp_path):
    state = started(tmp_path, HANDFUL).apply("2 5 2")
    assert str(state.resolve(typed)) == meant


def test_a_refusal_says_what_a_list_can_hold(tmp_path):
    start = started(tmp_path, HANDFUL)
    assert "any 3 faces of it" in str(start.explain("dice=6"))
    assert "any of 2,2,5 here, not 1,2" in str(start.apply("2 5 2").explain("kept=2,1"))


def test_only_the_dice_that_are_kept_show_during_a_roll(tmp_path):
    state = after(started(tmp_path, HANDFUL), "2 5 2", "kept=5")
    assert state.position.dice["dice"] == (5,) and texts(state)[0] == "dice=1,1"


def test_a_chosen_piece_has_a_tile_and_alike_ones_are_one_action(tmp_path):
    text = """players 2
piece man: 3 each
piece dog
board line 1..2:
    at @2: blue man, blue man, dog
rule r "R.":
    on turn:
        choose it in pieces if it.owner != me
"""
    found = [(str(a), a.move, a.tile) for a in started(tmp_path, text).actions()]
    assert found == [
        ("it=dog/2", "it", "2"),
        ("it=blue/man", "it", None),
        ("it=blue/man/2", "it", "2"),
    ]


@pytest.mark.parametrize("typed", ["а1", "А1", "place а1"])
def test_a_tile_can_be_typed_with_a_cyrillic_letter(typed):
    assert str(game_of("tictactoe").start().resolve(typed)) == "place a1"


def test_a_refusal_speaks_of_the_move_that_the_piece_has():
    assert game_of("chess").start().explain("e2-e5").rule == "advance"
    assert "in 3 or 5 steps" in str(game_of("backgammon").start().apply("3 5").explain("24-20"))
    assert (
        str(game_of("chess").start().explain("e7-e5")) == "You have no piece on e7 that can move."
    )


def test_two_tiles_can_be_run_together():
    assert str(game_of("chess").start().resolve("e2e4")) == "advance e2-e4"


def test_an_element_after_a_comma_is_no_tile_and_no_other_choice(tmp_path):
    text = """players 1
piece man: 1 each
board line 1..3
move go:
    piece man from reserve
    with some among tiles
    to tiles
rule r "R.":
    on turn: play go
"""
    assert str(started(tmp_path, text).resolve("go 2 some=3,2")) == "go 2 some=2,3"

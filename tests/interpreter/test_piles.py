"""Piles and dealing, as the manual has them."""

from collections import Counter
from fractions import Fraction

import pytest
from playing import BACKENDS, after, written

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.compiler.switches import Switches
from rulelang.interpreter.runtime.match import Match

BOX = """players 2
piece card:
    n | copies
    1 | 3
    2 | 1
    3 | 2
pile stock face down
pile table face up
pile hand per player
board line 1..2
move wait
"""


@pytest.fixture
def start(tmp_path):
    def started(*setup, more=""):
        lines = "".join(f"        {line}\n" for line in setup)
        text = f'{BOX}{more}rule r "R.":\n    on turn: play wait\n    on setup:\n{lines}'
        return Game.load(written(tmp_path, text)).start()

    return started


def odds(state):
    return {str(action): action.probability for action in state.actions()}


def held(state, pile):
    return [piece.face["n"] for piece in state.position.piles[pile]]


def test_copies_are_one_outcome_and_what_is_dealt_is_gone(start):
    state = start("deal 3 from stock to red.hand")
    assert odds(state) == {f"stock={n}": Fraction(w, 6) for n, w in {1: 3, 2: 1, 3: 2}.items()}
    state = after(state, "2", "1")
    assert odds(state) == {"stock=1": Fraction(1, 2), "stock=3": Fraction(1, 2)}
    assert state.explain("stock=2")
    state = state.apply("3")
    assert not state.is_chance
    assert (held(state, "red.hand"), held(state, "stock")) == ([1, 2, 3], [1, 1, 3])


def test_only_a_face_up_pile_keeps_its_order(start):
    hand, table = (start(f"deal 2 from stock to {pile}") for pile in ("red.hand", "table"))
    assert after(hand, "1", "3") == after(hand, "3", "1")
    assert after(table, "1", "3") != after(table, "3", "1")
    assert held(after(table, "3", "1"), "table") == [3, 1]


def test_a_deal_stops_at_an_empty_pile_and_nothing_is_refilled(start):
    state = start("deal 9 from stock to table", "deal from stock to red.hand")
    state = after(state, *"113213")
    assert not state.is_chance and held(state, "stock") == held(state, "red.hand") == []


def test_to_put_cards_back_shuffles_them_in(start):
    first = start("deal 2 from stock to table", "put table on stock", "deal from stock to table")
    assert odds(after(first, "2", "3")) == odds(first)
    assert after(first, "2", "3") == after(first, "1", "1")


def test_a_deal_can_draw_from_a_hand_and_lay_face_down(start):
    state = start("deal 2 from stock to blue.hand", "deal from blue.hand to @2 face down")
    state = after(state, "2", "3")
    assert odds(state) == {"hand=2": Fraction(1, 2), "hand=3": Fraction(1, 2)}
    (card,) = state.apply("3").position.tiles["2"].pieces
    assert (card.face, card.tile, card.pile, card.face_down) == ({"n": 3}, "2", None, True)
    assert repr(card).endswith("face=mappingproxy({'n': 3}), face_down=True)")


def test_copies_that_a_variable_tells_apart_are_dealt_apart(start):
    lines = ("card(3).worn = true", "deal from stock to red.hand")
    state = start(*lines, more="var worn: truth per piece\n")
    assert odds(state)["stock=3"] == odds(state)["stock=3/2nd"] == Fraction(1, 6)
    dealt = (state.apply(f"stock={n}").position.piles["red.hand"][0] for n in ("3", "3/2nd"))
    assert {card.variables["worn"] for card in dealt} == {False, True}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("deal minus from stock to table", "this deals -1 pieces"),
        ("deal from @1.top.pile to table", "none"),
    ],
)
def test_a_deal_that_cannot_be_is_a_fault_of_its_line(start, line, message):
    with pytest.raises(RulesetError, match=message) as failure:
        start(line, "minus = 0", more="var minus: -1..0 = -1\n")
    assert failure.value.diagnostics[0].line == 16


@pytest.mark.parametrize("backend", BACKENDS)
def test_seeds_deal_by_the_odds_whichever_way_it_is_compiled(start, backend):
    ruleset = start("deal from stock to table").game.ruleset
    games = [
        Game(ruleset, backend=backend, switches=Switches(fixed_deals=on)) for on in (True, False)
    ]
    quick, plain = ([str(Match(game, seed).roll()) for seed in range(600)] for game in games)
    assert quick == plain
    assert Counter(quick) == pytest.approx({"stock=1": 300, "stock=2": 100, "stock=3": 200}, abs=35)

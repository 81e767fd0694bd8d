"""How a card may be typed, and what is said when it cannot be played."""

import pytest
from playing import after, game_of, written

from rulelang.interpreter import Game

MIXED = """players 2
enum suit: cups "c", coins "o"
piece card: one for each suit in suit, n in 1..3
piece chip each: one for each size in 1..2
pile stock face down
pile left face up
pile right face up
pile hand per player
board line 1..3
move lay:
    piece in me.hand
    to [left, right]
move set_down:
    piece in me.hand
    to tiles
move take_up:
    piece in [left.top, right.top]
    to me.hand
move ditch:
    do:
        choose which in me.hand
        put which on stock
rule r "R.":
    on setup:
        deal 4 from stock to red.hand
        deal from stock to blue.hand
        deal from stock to left
    on turn: play lay or set_down or take_up or ditch
rule threes "No threes on the right.":
    block landing by lay if tile == right and piece.n == 3
"""
EIGHTS = "♥8 ♥K ♣K ♠2 ♣10 ♦Q ♥2  ♣A ♣2 ♣3 ♣4 ♣5 ♣6 ♣7  ♥5"
DOMINOES = "2/5 5/5 0/1 3/4 6/6 1/2 0/0  2/2 2/3 3/5 1/1 4/4 5/6 0/6"
MATCHING = "A card must follow the suit, or match the top card's rank, or be an eight."


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    mixed = Game.load(written(tmp_path_factory.mktemp("rules"), MIXED)).start()
    mixed = after(mixed, "c1", "c3", "o2", "red 1", "c2", "o3")
    dominoes = after(game_of("dominoes").start(), *DOMINOES.split())
    return {
        "dealing": game_of("crazy_eights").start(),
        "eights": after(game_of("crazy_eights").start(), *EIGHTS.split()),
        "leading": dominoes,
        "laying": dominoes.apply("2/5"),
        "mixed": mixed,
        "ditching": mixed.apply("ditch"),
    }


MEANT = {
    ("dealing", "stock=hearts/king"): ["♥K", "stock=♥K", "king hearts"],
    ("eights", "lay hearts/eight"): [
        "♥8", "8♥", "♥ 8", "8", "eight", "hearts 8", "HEARTS/8", "eight/hearts", "hearts:8",
        "lay ♥\ufe0f8",
    ],
    ("eights", "lay hearts/king"): ["K", "k♥"],
    ("leading", "lead 2/5"): ["5/2", "5-2", "2:5", "2|5", "2 5"],
    ("leading", "lead 5/5"): ["5 5"],
    ("laying", "lay 2/3 at=2"): ["3/2", "3/2 2", "2 3"],
    ("laying", "lay 2/2 at=2"): ["2 2", "2/2 2"],
    ("laying", "lay 3/5 at=5"): ["3 5 5", "3/5 at=5"],
    ("mixed", "lay card/cups/1 left"): ["c1 left", "left cups 1"],
    ("mixed", "set_down card/cups/1 1"): ["c1 1", "1 c1", "cups 1 1"],
    ("mixed", "set_down card/cups/1 2"): ["c1 2"],
    ("mixed", "set_down red/chip/1 1"): ["chip 1 1", "red/1 1"],
    ("mixed", "take_up card/coins/3 left"): ["o3", "take_up"],
    ("ditching", "which=card/cups/3/red.hand"): ["c3", "which=c3", "3"],
}  # fmt: skip


@pytest.mark.parametrize(("where", "action"), MEANT)
def test_a_card_can_be_typed_in_many_ways(states, where, action):
    texts = MEANT[where, action]
    assert {t: str(states[where].resolve(t)) for t in texts} == dict.fromkeys(texts, action)


REFUSED = {
    "eights": {
        "♠2": MATCHING,
        "10♣": MATCHING,
        "♣A": "You have no clubs/ace.",
        "ace": "You have no ace.",
        "♥": "`♥` could mean `lay hearts/two`, `lay hearts/eight` or `lay hearts/king`.",
        "harts/eight": "There is no `harts/eight` in this game. Did you mean `hearts`?",
        "99": "`99` is no move, piece or place of this game.",
        "//": "There is no `//` in this game.",
        "♥8 ♥K": "`♥8 ♥K` is not possible here.",
        "lay card": "Leave out `card`.",
        "♥8 discards": "`lay` always goes to `discards`, so leave that out.",
        "♥8 red.hand-discards": "`lay` always takes from `hand`, so leave that out.",
        "stock=♥2": "It is not time for `stock`.",
    },
    "laying": {
        "2/3 at=5": "A domino must match one end of the line.",
        "2/3 at=3": "`at` can be 2 or 5 here, not 3.",
        "5/5": "You have no 5/5.",
        "7/1": "There is no `7/1` in this game.",
    },
    "mixed": {
        "c3 right": "No threes on the right.",
        "lay c1 stock": "`lay` cannot go to stock.",
        "lay cups coins left": "There is no `cups/coins` in this game.",
        "take_up c2": "You see no cups/2 that can `take_up`.",
        "take_up o3 hand": "`take_up` always goes to `hand`, so leave that out.",
    },
}


@pytest.mark.parametrize("where", REFUSED)
def test_a_refusal_names_the_cause(states, where):
    wanted = REFUSED[where]
    said = {text: str(states[where].explain(text))[: len(wanted[text])] for text in wanted}
    assert said == wanted


def test_a_refusal_is_the_same_wherever_the_missing_card_is(states):
    other = after(states["dealing"], *EIGHTS.replace("♣A", "♠A").split())
    for text in ("♣A", "♠A", "lay ace", "lay ♣A discards", "draw ♣A"):
        assert other.explain(text) == states["eights"].explain(text) is not None


def test_a_refused_deal_does_not_list_what_is_left(states):
    refusals = {states["dealing"].apply(card).explain("nonsense") for card in ("♣A", "♠K")}
    assert [refusal.sentence for refusal in refusals] == [
        "`nonsense` is not possible now. First comes one of what is left in `stock`, "
        "written like `stock=clubs/ace`."
    ]


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("", "19, 20 or 10 more here, not 31."),
        ('"Guess a day."', "cannot be 31 here. Guess a day."),
    ],
)
def test_a_long_list_of_choices_is_not_cut_short_in_silence(tmp_path, sentence, said):
    text = (
        f'players 1\nmove guess {sentence}:\n    with n in 1..30\nrule r "R.": on turn: play guess'
    )
    assert Game.load(written(tmp_path, text)).start().explain("n=31").sentence.endswith(said)


ORDERED = """players 1
piece card: one for each attack in 1..3, shield in 1..3
pile hand per player
move lay:
    piece in me.hand
    with mood in [1]
    do: discard piece
rule r "R.":
    on setup: for c in pieces: put c on red.hand
    on turn: play lay
rule bold "Attack with a 3.":
    block lay if piece.attack == 1
rule keeping "Keep the 2/3.":
    block afterwards if card(2, 3) == none
"""


def test_the_very_text_of_a_refused_card_does_not_mean_another(tmp_path):
    state = Game.load(written(tmp_path, ORDERED)).start()
    assert [state.explain(text).rule for text in ("lay 1/3", "1/3 mood=1", "1:3")] == ["bold"] * 3
    assert state.explain("lay 2/3").rule == "keeping"
    assert [state.resolve(text).face for text in ("3/1", "LAY 3/2 1")] == ["3/1", "3/2"]

"""What a seat is told of a closed tile, or of a text that is no action, in each language."""

import re
from random import Random

import pytest
from playing import game_of

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.catalogues import parts
from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.interpreter import Refusal
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.reasons import Reason
from rulelang.interpreter.runtime.saves import Seat, Setting

ON_A_DIAGONAL = ("pips=3", "f7-e9", "pips=1", "g6-h6")


def view_of(name, *actions, language="en"):
    match = Match(game_of(name), 1)
    for action in actions:
        match.play(action)
    seats = tuple(Seat(player, "human") for player in match.game.players)
    return SeatView(Table(match, Setting(seats)), match.state.player, language=language)


def tapped(view, tile):
    return view.speaker.plain(view.pick_tile(tile).sentence)


@pytest.mark.parametrize("count", [1, 2, 1200])
def test_the_engine_and_the_table_read_the_english_alike(count):
    for key, source in parts("en")["refusals"].items():
        given = dict.fromkeys(re.findall(r"\$(\w+)", source), "{ $x }_") | {"count": count}
        lists = re.findall(r"OR\(\$(\w+)", source)
        ground = Reason(key, given | {name: ["a", "b", "c"] for name in lists})
        phrase = Phrase(key, (*(given | dict.fromkeys(lists, ("a", "b", "c"))).items(),))
        assert str(ground) == Speaker().plain(phrase)


def test_a_refusal_is_still_its_rule_and_its_sentence():
    refusal = game_of("cave").start().explain("f7-f8")
    sentence = "`f7-f8` is not possible now. First comes `pips`, which can be 1, 2, 3, 4, 5 or 6."
    assert refusal == Refusal("pips", sentence)
    assert repr(refusal) == f"Refusal(rule='pips', sentence={sentence!r})"


def test_from_a_plain_tile_nothing_is_said_of_diagonals():
    state = game_of("cave").start().apply("pips=3")
    refusals = {tile: state.explain(f"f7-{tile}") for tile in state.position.tiles}
    told = {t: r.sentence for t, r in refusals.items() if r and r.rule == "walk"}
    assert len(told) > 100
    assert told == {t: f"There is no way from f7 to {t} in exactly 3 steps." for t in told}


def test_only_the_line_that_is_at_fault_is_quoted():
    said = game_of("cave").ruleset.moves["walk"].sentences
    view = view_of("cave", *ON_A_DIAGONAL, "pips=2")
    no_way = "You cannot get there in exactly 2 steps."
    assert tapped(view, "f10") == f"{no_way} {said['along']}"
    assert tapped(view, "k3") == no_way
    back = view_of("cave", "pips=2").enter("f7-f7")
    assert Speaker().plain(back.sentence).endswith(f"2 steps. {said['path']}")


@pytest.mark.parametrize(
    ("language", "tap", "typed"),
    [
        ("bg", "Дотам не се стига с точно 3 стъпки.", "Не се стига от f7 до k3 с точно 3 стъпки."),
        ("ru", "Туда не дойти ровно за 3 шага.", "Не дойти от f7 до k3 ровно за 3 шага."),
    ],
)
def test_a_refusal_is_in_the_language_of_the_view(language, tap, typed):
    view = view_of("cave", "pips=3", language=language)
    assert (tapped(view, "k3"), view.speaker.plain(view.enter("f7-k3").sentence)) == (tap, typed)
    view = view_of("cave", "pips=1", language=language)
    rule = game_of("cave").in_language(language).ruleset.rules["private_tiles"].sentence
    assert tapped(view, "g7") == view.speaker.plain(view.enter("f7-g7").sentence) == rule
    assert not re.search("[a-z]", rule)


@pytest.mark.parametrize("name", ["cave", "moles", "kalah", "ludo", "battleship"])
@pytest.mark.parametrize("language", LANGUAGES[::2])
def test_a_tap_is_answered_in_the_words_of_players(name, language):
    random, match, told = Random(1), Match(game_of(name), 1), set()
    for _ in range(24):
        match.play(random.choice(match.state.actions()))
    while match.state.is_chance:
        match.play(match.roll())
    view = view_of(name, *match.actions, language=language)
    for tile in random.choices([*match.state.position.tiles], k=12):
        if tile not in view.scene().question.open and (reply := view.pick_tile(tile)):
            told.add(view.speaker.plain(reply.sentence))
    assert told and not re.search(r"[`_=]|Ruling|For example|\b[a-z]\d", " ".join(told))

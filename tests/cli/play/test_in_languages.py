"""Whole games, and what is typed, in Bulgarian and Russian."""

import re

import pytest
from playing import game_of, guided

from rulelang.cli.table.log import by_turns
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting
from rulelang.variants.sources import bundled

QUICK = ("cave/small", "moles", "crazy_eights", "liars_dice", "memory")


def view_of(match, language):
    seats = tuple(Seat(player, "human") for player in match.game.players)
    return SeatView(
        Table(match, Setting(seats, dice="table")), match.state.player, "utf-8", language
    )


@pytest.mark.parametrize(
    "name", [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in bundled()]
)
def test_a_whole_game_is_told_in_every_language(name):
    match = guided(game_of(name), 1, turns=200)
    is_translated = name.startswith(("cave", "moles"))
    for language in ("bg", "ru"):
        view = view_of(match, language)
        told = [view.speaker.plain(turn) for turn in by_turns(view.passages(0))]
        assert re.search("[а-я]{3}", "".join(told))
        slips = r"[{}\u2068\u2069]|  " + r"|[a-z]{2}|×" * is_translated
        assert [turn for turn in told if re.search(slips, turn)] == []


@pytest.mark.parametrize(
    ("name", "before", "language", "typed", "action"),
    [
        ("cave/second_roll", ["1", "f7-f8", "1"], "bg", "не", "no"),
        ("cave/second_roll", ["1", "f7-f8", "1"], "ru", "Нет", "no"),
        ("cave/second_roll", ["1", "f7-f8", "1"], "ru", "д", "yes"),
        ("cave/second_roll", ["1", "f7-f8", "1"], "ru", "y", "yes"),
        ("liars_dice", ["1,2,3,4,6", "1,2,3,4,6"], "ru", "ставка 2 3", "2 3"),
        ("yacht", ["1,2,3,4,6"], "ru", "keep ничего", "none"),
    ],
)
def test_an_answer_is_typed_in_either_language(name, before, language, typed, action):
    match = Match(game_of(name), 1)
    for text in before:
        match.play(text)
    assert view_of(match, language).answer(typed) is None
    assert list(match.actions[len(before)].choices.values()) == action.split()


@pytest.mark.parametrize("language", ["bg", "ru"])
def test_a_button_is_typed_as_it_reads(language):
    match = Match(game_of("moles/advanced"), 1)
    for action in guided(match.game, 1, turns=200).actions:
        if "rest" in map(str, match.state.actions()):
            break
        match.play(action)
    view, made = view_of(match, language), len(match.actions)
    (button,) = (one for one in view.scene().question.buttons if one.action.move == "rest")
    assert (typed := view.speaker.plain(button.label)) != "rest"
    assert view.enter(typed) is None and str(match.actions[made]) == "rest"


@pytest.mark.parametrize("typed", ["Хвърли", "roll"])
def test_the_program_is_asked_to_roll_in_either_language(typed):
    match = Match(game_of("cave/second_roll"), 1)
    assert view_of(match, "bg").answer(typed) is None and match.actions[0].move == "pips"

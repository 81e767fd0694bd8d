"""Warnings of what does as the manual says, and surprised its author."""

import pytest
from playing import written

from rulelang.interpreter.studies.validation import validate


def warnings(tmp_path, text, static=True):
    name = written(tmp_path, text)
    verdict = validate(name, static=static, backend="python", players=None if static else 1)
    assert verdict.ok, verdict.diagnostics
    return [found for found in verdict.diagnostics if found.severity == "warning"]


def places(found):
    return [(warning.code, warning.line) for warning in found]


CARDS = """players 1
piece card: 3 each
var value: 0..3 per piece
move use:
    {}
rule r "Play one of your three cards.":
    on setup:
        for i in 0..2: pieces[i].value = i + 1
    on turn:
        play use
        win me
"""
KINDS = """players 1
piece fox, hen: 1 each
board line 1..3
move enter:
    {}
rule r "Bring a piece on.":
    on turn: play enter
    on landing: win me
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CARDS.format("piece in me.pieces"), "differ in `value` give the one action `use`"),
        (CARDS.format("piece card from reserve"), "differ in `value`"),
        (KINDS.format("piece fox, hen from reserve\n    to tiles"), "differ in `kind`"),
        (
            KINDS.format("piece fox, hen\n    steps 1").replace(
                "1..3", "1..3:\n    at @1: red fox, red hen"
            ),
            "the one action `enter 1-2`",
        ),
    ],
    ids=["list", "reserve", "kinds", "stack"],
)
def test_different_pieces_with_one_action(tmp_path, text, words):
    (found,) = warnings(tmp_path, text)
    assert found.code == "alike-actions" and words in found.message and "faces" in found.hint
    assert found.span.text.startswith("move ")
    advice = next(part for part in found.hint.split("`") if part.startswith("with "))
    move = found.span.text
    assert not warnings(tmp_path, text.replace(move, f"{move}\n    {advice}"))


@pytest.mark.parametrize(
    "text",
    [
        CARDS.format("piece in [p for p in pieces if p.value == 2]"),
        CARDS.format("piece card from reserve") + "    block use if piece.value != 3\n",
        CARDS.format("piece card from reserve").replace("i + 1", "2"),
    ],
    ids=["one is listed", "one is legal", "all are alike"],
)
def test_one_action_for_what_is_one_choice(tmp_path, text):
    assert not warnings(tmp_path, text)


def test_pieces_that_come_to_differ_only_in_play(tmp_path):
    text = """players 1
piece card: 2 each
var worn: 0..3 per piece
move use:
    piece card from reserve
    do: piece.worn += 1
rule r "Wear a card out.":
    on turn: play use
    on use if piece.worn == 3: win me
"""
    assert not warnings(tmp_path, text)
    assert places(warnings(tmp_path, text, static=False)) == [("alike-actions", 4)]


LEAP = """players 1
piece man
board line 0..2:
    at @0: red man
move fly:
    piece man
    to {}
rule r "Fly to an empty tile.":
    block landing if any(tile.pieces)
    on turn: play fly
    on landing if tile == @2: win me
"""


def test_a_leap_that_may_stand_still(tmp_path):
    (found,) = warnings(tmp_path, LEAP.format("tiles"))
    assert (found.code, found.line) == ("standing-still", 5) and "`fly 0-0`" in found.message
    assert not warnings(tmp_path, LEAP.format("tiles") + f"    {found.hint.split('`')[1]}\n")


def test_a_leap_that_stands_still_only_later(tmp_path):
    text = LEAP.format("[@1, @2]")
    assert not warnings(tmp_path, text)
    assert places(warnings(tmp_path, text, static=False)) == [("standing-still", 5)]


@pytest.mark.parametrize(
    "text",
    [
        LEAP.format("neighbours(origin)"),
        LEAP.format("[origin] + tiles"),
        LEAP.format("tiles") + "    on landing if tile == origin: tie\n",
    ],
    ids=["cannot", "listed", "asked about"],
)
def test_a_leap_that_is_no_surprise(tmp_path, text):
    assert not warnings(tmp_path, text)


TROLL = """extends cave/base
piece troll: 1 shared
{}
rule trolling "The troll begins on h8, and a six moves it.":
    on setup:
        for t in pieces if t is troll: put t on @h8
"""
STOMP = "move stomp beside walk:\n    {}\n    steps pips"


@pytest.mark.parametrize(
    ("move", "line", "hint"),
    [
        (STOMP.format("piece troll"), 3, "`move stomp on its own:`"),
        (STOMP.format("piece in [p for p in pieces if p is troll]"), 3, "on its own"),
        (STOMP.format("piece in [p for p in pieces if p.owner == none]"), 3, "on its own"),
        ("amend move walk:\n    piece dwarf, troll", 2, "a move of its own"),
    ],
)
def test_a_parents_rules_for_a_new_piece_of_nobodys(tmp_path, move, line, hint):
    (found,) = warnings(tmp_path, TROLL.format(move))
    assert (found.code, found.line) == ("inherited-rules", line) and hint in found.hint
    assert "`collecting`" in found.message and "`keep_moving`" not in found.message
    assert found.labels[0].span.source.name == "cave/base"


@pytest.mark.parametrize(
    "text",
    [
        TROLL.format(""),
        TROLL.format(STOMP.format("piece troll")).replace("1 shared", "1 each"),
        TROLL.format(STOMP.format("piece in [p for p in pieces if p is not troll]")),
        "extends reversi\nreplace piece disc: 70 shared\n",
    ],
    ids=["never moves", "has an owner", "left out", "not new"],
)
def test_a_piece_that_no_parent_mistakes(tmp_path, text):
    assert not warnings(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("snakes\namend board:\n    at @47: square\n    at @48: snake, leads_to = @26", ["@26"]),
        ("snakes\namend board:\n    at @40..@50: square", ["@26"]),
        ("snakes\namend board:\n    at @47: ladder", ["@26"]),
        ('snakes\nrule r "R.":\n    on setup: @47.kind = square', ["@26"]),
        ("cave\namend board:\n    at @b11: floor", ["red", "triangle"]),
        ("snakes\namend board:\n    at @47: square, leads_to = none", []),
        ("snakes\namend board:\n    at @47: ladder, leads_to = @50", []),
        ("snakes\namend board:\n    at @47: snake", []),
        ("cave\namend board:\n    at @b11: gem", []),
    ],
)
def test_a_value_that_is_left_over(tmp_path, text, left):
    found = warnings(tmp_path, f"extends {text}\n")
    assert places(found) == [("left-over-value", 3)] * len(left)
    assert [warning.labels[0].span.text for warning in found] == left

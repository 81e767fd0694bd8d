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
    assert found.code == "alike-actions" and words in found.message and "one for each" in found.hint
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


def test_a_move_on_its_own_is_left_alone(tmp_path):
    move = STOMP.format("piece troll").replace("walk", "walk on its own")
    assert not warnings(tmp_path, TROLL.format(move))


def test_different_pieces_with_one_answer(tmp_path):
    text = CARDS.format("do: tie").replace("play use", "choose taken in me.pieces")
    (found,) = warnings(tmp_path, text)
    assert (found.code, found.line) == ("alike-actions", 10)
    assert "the one action `taken=red/card`" in found.message and "`value`" in found.hint
    assert not warnings(tmp_path, text.replace("in me.pieces", "in [p.value for p in me.pieces]"))
    assert not warnings(tmp_path, text.replace("i + 1", "2"))


HEXES = """players 1
board hexes:
    map:
        | . . .
        | {}. .
rule r "Win.":
    on turn: win me
"""


def test_hexes_that_are_drawn_as_another_shape(tmp_path):
    assert not warnings(tmp_path, HEXES.format(" "))
    assert places(warnings(tmp_path, HEXES.format("   "))) == [("centred-map", 5)]


WALK = """players 1
piece man
board line 0..3:
    at @0: red man
track route: @0..@3
move walk:
    piece man
    steps 1
    along route
rule r "Walk to the end.":
    on turn: play walk
    on landing if tile == @3: win me
{}
"""


@pytest.mark.parametrize(
    ("line", "at_once"),
    [
        ('    on setup: say "{me}: {@1.top.kind}"', True),
        ('    on landing: say "{me}: {@1.top.kind}"', False),
        ('show "Kind" @1.top.kind', True),
        ('show "Kind" @0.top.kind', False),
        ('show "Kind" tile.top.kind', True),
    ],
)
def test_a_value_that_cannot_be_told(tmp_path, line, at_once):
    text = WALK.format(line)
    (found,) = warnings(tmp_path, text, static=at_once)
    assert (found.code, found.line) == ("failed-value", 13) and ".top" in found.span.text


def test_a_value_of_none_is_no_failure(tmp_path):
    text = WALK.format('    on landing: say "{holder(@1)}"\nshow "Holder" holder(tile)')
    assert not warnings(tmp_path, text, static=False)


def test_the_new_clauses_count_as_firing(tmp_path):
    text = """players 1
die pips: 1..2
var total: 0..99
move add:
    with n in 1..3
    do: total += n
rule turn "Roll and add.":
    on turn:
        roll pips
        play add
    on turn end if total > 9: win me
rule ahead "No fives.": block afterwards if total == 5
rule much "Add all that you can.": require most total if pips == 2
rule telling "Tell.": on roll pips: say "Rolled."
rule asking "Ask.":
    on turn end:
        choose _n in 1..2
rule idle_ahead "Never.": block afterwards if total == 50
rule idle_much "Never.": require least total if pips == 3
"""
    found = warnings(tmp_path, text, static=False)
    assert places(found) == [("never-fired", 18), ("never-fired", 19)]


@pytest.mark.parametrize(
    ("first", "effect", "is_vain"),
    [
        ("", "for p in seats: deal from stock to p.hand", False),
        ("", "for p in seats: deal from stock to hand", True),
        ("", "for n in 1..2: deal from stock to hand", False),
        ("", "as seats: deal from stock to hand", False),
        ("", "for p in others: deal from p.hand to hand\n    on turn: put stock on hand", False),
        ("pile trumps", "deal from stock to hand", True),
        ("pile tricks per player", "deal from stock to hand", False),
        ("pile trumps", "deal from stock to hand\n    on turn: put trumps on stock", False),
        ("pile trumps\nlet heap = stock", "deal from stock to heap", False),
    ],
)
def test_a_deal_from_an_empty_pile_or_always_to_one_hand(tmp_path, first, effect, is_vain):
    text = (
        f"players 2\n{first}\npile stock face down\npile hand per player\n"
        f'piece card: one for each n in 1..4\nrule r "R.":\n    on setup: {effect}\n'
        "    on turn: tie\n"
    )
    assert [found.code for found in warnings(tmp_path, text)] == ["vain-deal"] * is_vain

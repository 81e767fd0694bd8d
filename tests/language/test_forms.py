"""What the checker makes of the forms that can be written in several ways."""

import pytest
from language.helpers import EVERY_CARD_WORD, EVERY_WORD, FIRST_KEYWORDS, faults, stacked

from rulelang.interpreter.studies.validation import validate
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.looks import Look
from rulelang.model.parts import Per
from rulelang.syntax.grammar import keywords
from rulelang.syntax.outline import read_rows
from rulelang.variants.sources import Disk


def effects(*lines, declared=""):
    body = "".join(f"    {line}\n" for line in lines)
    return stacked(top=f"{declared}\ndo d():\n{body}").procedures["d"].body


def given(*lines, declared=""):
    body = "".join(f"        {line}\n" for line in lines)
    ruleset = stacked(top=f'{declared}\nexample "E.":\n    given:\n{body}')
    [arranged] = ruleset.examples[0].given
    return [(p.owner, p.kind, ruleset.grid.names[p.tile - 1]) for p in arranged.pieces]


@pytest.mark.parametrize("sample", [EVERY_WORD, EVERY_CARD_WORD], ids=["words", "card words"])
def test_the_sample_of_every_word_is_a_sound_game(sample):
    assert [p for p in validate(sample, static=True).diagnostics if p.severity == "error"] == []


def test_the_sample_of_every_word_has_every_new_word():
    sources = (Disk().find(sample, "", None) for sample in (EVERY_WORD, EVERY_CARD_WORD))
    rows = [row for source in sources for row in read_rows(source)]
    assert keywords() - FIRST_KEYWORDS <= {token.text for row in rows for token in row.tokens}


@pytest.mark.parametrize(
    ("line", "look"),
    [
        ('tile x "*" called "y" coloured gray "Sentence."', Look("y", colour="grey")),
        ('tile x colored "#AABBCC" called "y" "*" "Sentence."', Look("y", colour="#aabbcc")),
        ('item w, x coloured gold "*" "Sentence.": 1', Look(colour="gold")),
        ('enum e: w "+", x called "y" "*" coloured pink, z', Look("y", "*", "pink")),
        ('replace players 2 of red coloured blue, x called "y" "Sentence."', Look("y")),
        ('var x quietly called "y" "Sentence.": truth', Look("y", quiet=True)),
        ('var x "Sentence.": truth per turn = true called "y" quietly', Look("y", quiet=True)),
        ('die x: 1..6, 2 at once quietly called "y"', Look("y", quiet=True)),
        ('deck x: 1, 2 each quietly', Look(quiet=True)),
        ('deck x each quietly:\n    card c', Look(quiet=True)),
        ('let x called "y" = 1 "Sentence."', Look("y")),
        ('rule x called "y" after winning "Sentence.":\n    on turn: again', Look("y")),
    ],
)  # fmt: skip
def test_looks_stand_in_any_order(line, look):
    assert stacked(top=line).look("x") == look


@pytest.mark.parametrize("faces", ["card, other each", "card each", "card if true else other each"])
def test_a_decks_faces_may_stand_below_its_sentence_even_if_one_is_called_card(faces):
    deck = stacked(top=f'enum e: card, other\ndeck d "A long sentence.":\n    {faces}').dice["d"]
    assert (deck.type.name, deck.cards, deck.each) == ("e", (), True)


@pytest.mark.parametrize(
    ("written", "type", "per", "key"),
    [
        ("truth per player per box", "true or false", Per.PLAYER, "box"),
        ("truth per box per player", "true or false", Per.PLAYER, "box"),
        ("truth per 1..runners per turn", "true or false", Per.TURN, "number"),
        ("list of boxes per tile, at most 2", "a list of boxs", Per.TILE, None),
        ("list of 1..6 = [1], at most 2", "a list of numbers", Per.GAME, None),
        ("list of tile kinds, at most 2 per box", "a list of tile kinds", Per.GAME, "box"),
        ("kind per piece", "a piece kind", Per.PIECE, None),
    ],
)
def test_a_variable(written, type, per, key):
    var = stacked(top=f"enum box: ones, twos\nvar x: {written}").vars["x"]
    assert (str(var.type), var.per, var.keys and var.keys.local) == (type, per, key)


@pytest.mark.parametrize(
    ("text", "texts", "values"),
    [
        ("Plain", ("Plain",), []),
        ("{me}{ pips + 1 }!", ("", "", "!"), ["me", "pips + 1"]),
        ("{{me}} is {{{me}}} # }", ("{me} is {", "} # }"), ["me"]),
    ],
)
def test_the_holes_of_a_saying(text, texts, values):
    [said] = effects(f'say "{text}"')
    assert (said.texts, [value.span.text for value in said.values]) == (texts, values)


def test_a_choice_holds_the_rest_of_its_block_and_no_more():
    lines = [
        "if true:",
        "    again",
        "    choose p in others",
        "    choose n in 1..2",
        "    skip p",
    ]
    branching, last = effects(*lines, "tie")
    before, first = branching.branches[0].body
    [second] = first.body
    assert [s.span.text for s in (before, *second.body, last)] == ["again", "skip p", "tie"]


def test_a_card_takes_the_types_of_each_draw():
    declared = 'deck event:\n    card told: say "{x}"'
    _, first, _, second = effects(
        "let x = 1", "draw event", "let x = me", "draw event", declared=declared
    )
    told = [draw.effect[0].branches[0].body[0].values[0].type for draw in (first, second)]
    assert told == [types.NUMBER, types.PLAYER]


def test_drawing_again_within_on_draw_needs_none_of_the_cards_names():
    deck = "deck event:\n    card slip: discard piece\n"
    rule = 'rule r "R.":\n    on landing: draw event\n    on draw event: draw event'
    clauses = stacked(top=deck + rule).rules["r"].clauses
    assert [bool(clause.body[0].effect) for clause in clauses] == [True, False]


def test_a_move_on_its_own_is_only_in_the_clauses_that_name_it():
    move = "move stomp on its own:\n    piece runner\n    to tiles\nmove rest\n"
    clauses = "block afterwards\n    on landing: again\n    on landing by stomp or run: again"
    found = stacked(top=f'{move}rule r "R.":\n    {clauses}').rules["r"].clauses
    assert [clause.moves for clause in found] == [("run", "rest"), ("run",), ("stomp", "run")]


@pytest.mark.parametrize("asks", ["can(run, rival)", "any(landings(run, first(pieces)))"])
def test_only_looking_ahead_may_ask_about_the_move_that_it_judges(asks):
    ruleset = stacked(
        top=f'rule r "R.":\n    block afterwards if {asks}\n    require most 1 if {asks}'
    )
    assert ruleset.blocks(Trigger.AFTERWARDS, "run") and ruleset.requirements
    assert [p.code for p in faults(top=f'rule r "R.":\n    block run if {asks}')] == ["recursion"]


def test_a_list_of_pieces_counts_and_runs():
    assert given("only 2 red runner on @a1, @c1..@d1, blue runner on @a1") == [
        *((1, 1, tile) for tile in ("a1", "a1", "c1", "c1", "d1", "d1")),
        (2, 1, "a1"),
    ]


def test_a_map_of_pieces_goes_by_the_legend_and_then_by_first_letters():
    declared = 'piece rock: 1 shared\namend board:\n    legend:\n        "b" rock'
    drawn = given("map:", "    | . . rm .", "    | b rr . .", declared=declared)
    assert drawn == [(0, 2, "a1"), (1, 1, "b1"), (1, 1, "b1"), (1, 1, "c2")]


def test_a_first_letter_is_the_first_kind_that_players_own():
    declared = (
        "players 2\npiece rock: 1 shared\npiece man\nboard squares:\n    map:\n        | . .\n"
    )
    drawn = given("map:", "    | . b", declared=declared + "    at @a1: 3 red man")
    assert drawn == [(2, 2, "b1")]

"""Keywords are contextual and a ruleset's names come first, so that the language can grow."""

import pytest
from language.helpers import faults, stacked

from rulelang.checking.definitions import prelude
from rulelang.model import builtins, types
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import LetCall
from rulelang.model.statements import AssignStmt, IfStmt
from rulelang.model.traversal import subexpressions
from rulelang.syntax.grammar import RESERVED, keywords

OWN_NAMES = {"board", "players", "hint"}
WORDS = sorted(keywords() - RESERVED - OWN_NAMES)
HEADER = "players 2\nboard line 1..3\npiece pawn: 1 each\n"


@pytest.mark.parametrize("word", WORDS)
def test_a_keyword_can_name_a_variable(word):
    ruleset = stacked(
        top=f"{HEADER}var {word}: 0..9 = 1\n"
        f'rule r "R.":\n    on turn if {word} > 1 and {word} + {word} < {word}:\n'
        f"        {word} = {word} + 1\n        {word} += 1\n        if {word} == 2: {word} = 0\n"
        f'always a "A.":\n    {word} >= 0\nhint {word}'
    )
    assert list(map(type, ruleset.rules["r"].clauses[0].body)) == [AssignStmt, AssignStmt, IfStmt]
    assert ruleset.hint.field.name == word


@pytest.mark.parametrize("word", WORDS)
def test_a_keyword_can_name_a_move_an_item_a_piece_or_a_rule(word):
    clauses = f"block {word} if false\n    on turn: play {word} or {word}\n    on {word}: again"
    move = stacked(top=f'players 2\nmove {word}\nrule r "R.":\n    {clauses}')
    effects = f"collect {word}\n        spend 2 of {word}"
    item = stacked(top=f'players 2\nitem {word}: 2\nrule r "R.":\n    on turn:\n        {effects}')
    piece = stacked(top=f"{HEADER}piece {word}: 1 each\nmove m:\n    piece {word} from reserve")
    rule = stacked(top=f'players 2\nrule {word} "R.":\n    on turn: again')
    names = [*move.moves, item.items[0].name, piece.piece_kinds[1].name, *rule.rules]
    assert names == [word] * 4


@pytest.mark.parametrize("word", sorted(RESERVED))
def test_the_few_reserved_words_say_so(word):
    [problem] = faults(top=f"let {word} = 1")
    assert f"`{word}` cannot be a name" in problem.hint


@pytest.mark.parametrize("word", sorted(OWN_NAMES))
def test_board_players_and_hint_are_taken_by_their_declarations(word):
    assert [p.code for p in faults(top=f"hint 1\nlet {word} = 1")] == ["duplicate-name"]


def test_a_move_hides_push_but_not_the_events_that_every_game_needs():
    ruleset = stacked(top='move turn\nmove landing\nmove push\nrule r "R.":\n    on push: again')
    triggers = [clause.trigger for clause in ruleset.clauses]
    assert triggers == [Trigger.SETUP, Trigger.TURN, *[Trigger.LANDING] * 2, After("push")]


@pytest.mark.parametrize("name", sorted({*prelude(), *builtins.NAMES, "north", "me"} - OWN_NAMES))
def test_a_rulesets_name_hides_a_built_in_one(name):
    assert stacked(top=f"{HEADER}let {name} = 7\nhint {name}").hint.type == types.NUMBER


def test_a_let_hides_a_built_in_function():
    hint = stacked(top="let count(n: number) = n\nhint count(3)").hint
    assert (hint.let.name, hint.let.in_prelude) == ("count", False)


def test_the_prelude_keeps_its_own_meaning_of_a_hidden_name():
    ruleset = stacked(
        top="let holder = 1\nlet others = 2\nhint in_a_row(@a1) + rival.laps + holder"
    )
    inner = subexpressions([ruleset.hint.first.let.value])
    calls = [node for node in inner if isinstance(node, LetCall) and node.let.name == "holder"]
    assert {call.type for call in calls} == {types.PLAYER}
    assert ruleset.lets["holder"].value.type == types.NUMBER


def test_a_rule_hides_no_value():
    ruleset = stacked(top='rule others "R.":\n    on turn: win others')
    assert ruleset.rules["others"].clauses[0].body[0].winners.let.in_prelude


def test_a_local_hides_a_declaration_only_within_its_block():
    text = (
        'rule r "R.":\n    on turn:\n        for mud in 1..2: me.laps = mud\n        me.laps = mud'
    )
    assert [(problem.code, problem.line) for problem in faults(top=text)] == [("wrong-type", 5)]

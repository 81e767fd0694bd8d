import ast
from pathlib import Path
from string import Formatter

import pytest

import rulelang.cli
from rulelang.cli.rulebook.wording import CATALOGUE
from rulelang.cli.table import narrator
from rulelang.cli.table.log import JOINED
from rulelang.cli.table.narrator import Narrator
from rulelang.cli.table.phrases import say
from rulelang.cli.table.wording import Inline, inlines, plain
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.actions import Action


def keys_of(node):
    if isinstance(node, ast.IfExp):
        return keys_of(node.body) + keys_of(node.orelse)
    assert isinstance(node, ast.Constant), f"line {node.lineno}: a key is not written out"
    return [node.value]


def calls_of_say():
    for path in Path(rulelang.cli.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                for key in keys_of(node.args[0]):
                    yield key, {keyword.arg for keyword in node.keywords}


def needs(key):
    entry = CATALOGUE[key]
    texts, names = ([entry], set()) if isinstance(entry, str) else (entry, {"count"})
    return names | {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}


def step(name, *actions):
    before = Game.load(name).start()
    for action in actions[:-1]:
        before = before.apply(action)
    after, report = before.step(actions[-1])
    return Narrator(before, before.resolve(actions[-1]), report, after)


def test_every_key_has_a_text_with_its_arguments_and_every_text_is_used():
    pairs = [(first, second) for first, seconds in JOINED.items() for second in seconds]
    calls = [*calls_of_say(), *((f"{a}-and-{b}", {"first", *needs(b)}) for a, b in pairs)]
    assert {key for key, _ in calls} == set(CATALOGUE)
    # `None` stands for `**arguments`.
    assert [key for key, given in calls if None not in given and needs(key) - given] == []


@pytest.mark.parametrize("count", [1, 2])
def test_every_text_can_be_put_into_words(count):
    for key in CATALOGUE:
        text = plain(say(key, **dict.fromkeys(needs(key), 7) | {"count": count}), {}, CATALOGUE)
        assert text and "{" not in text


def test_names_stay_text_and_players_are_marked():
    phrase = say("collects", player="red", item="{odd}_star", count=1200)
    assert inlines(phrase, {"red": "{Ann}_B"})[0] == Inline("{Ann}_B", "player", "red")
    assert plain(phrase) == "red collects 1,200 {odd} stars."
    assert plain(say("tiles", tiles=list("abcdefgh"), count=8)).endswith("e, f and 2 more")


def test_a_piece_that_is_promoted_moves_as_what_it_was(home):
    (home / "crown.rules").write_text(
        'extends draughts\nrule at_once "R.":\n    on landing: piece.kind = king\n', "utf-8"
    )
    told = step("crown.rules", "c3-d4")
    assert plain(told.deed()) == "red moves a man from c3 to d4."
    assert plain(phrase for _, phrase in told.effects()) == "red's man on d4 becomes a king."


def test_beside_a_rule_only_its_own_variables_are_told():
    told = step("pig", "roll", "4", "hold")
    ((rule, score),) = [pair for pair in told.effects() if pair[1]]
    assert plain(score) == "red's score is now 4."
    assert (rule, score) in told.effects(beside=rule)
    assert (rule, score) not in told.effects(beside="another")


def test_a_refused_action_is_told():
    state = Game.load("draughts").start()
    action = state.resolve("c3-d4")
    told = plain(narrator.refused(state, action), {"red": "Red"})
    assert told == f"Red may not {action.move} from c3 to d4."


def test_a_choice_whose_name_leads_on_is_refused_without_a_with():
    state = Game.load("dominoes", backend="python").start()
    laying = Action("lay at=5", "lay", choices=(("at", "5"),))
    assert plain(narrator.refused(state, laying)) == "red may not lay at the end 5."


def test_beside_a_rule_that_speaks_for_itself_its_variables_are_not_told(home):
    (home / "loud.rules").write_text(
        'extends pig\nrule bonus before holding "R.":\n'
        '    on hold:\n        me.score += 5\n        say "Five more!"\n',
        "utf-8",
    )
    told = step("loud.rules", "hold").effects(beside="bonus")
    assert plain(phrase for _, phrase in told) == "Five more!"

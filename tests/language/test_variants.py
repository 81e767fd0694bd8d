from itertools import permutations
from unicodedata import normalize

import pytest
from language.helpers import faults, said, stacked

from rulelang.diagnostics import RulesetError
from rulelang.loading import load
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.variants.catalogue import catalogue
from rulelang.variants.sources import bundled

RULES = ["lining_up", "take_turn", "sprinting", "winning"]


def rule(heading, sentence="Something."):
    return f'{heading} "{sentence}":\n    on turn: again\n'


def extending(*stems):
    return "extends " + ", ".join(f'"{stem}.rules"' for stem in stems) + "\n"


def test_every_bundled_ruleset_loads_under_the_title_that_the_catalogue_gives():
    assert [entry.name for entry in catalogue()] == list(bundled())
    for entry in catalogue():
        stack = load(entry.name).stack
        assert entry.title in (stack.title, entry.name)
        facts = [(entry.about, stack.about), (entry.age, stack.age), (entry.minutes, stack.minutes)]
        is_base = entry.name.endswith("/base")
        assert all(listed == loaded for listed, loaded in facts if listed or is_base)


def test_a_game_alone_means_its_base():
    assert said(load("cave")) == said(load("cave/base"))


@pytest.mark.parametrize(
    ("text", "order"),
    [
        (rule("rule new"), [*RULES, "new"]),
        (rule("rule new before lining_up"), ["new", *RULES]),
        (rule("rule new after take_turn"), [*RULES[:2], "new", *RULES[2:]]),
        (
            'rule new "Something." before winning:\n    on turn: again',
            [*RULES[:3], "new", "winning"],
        ),
        (rule("replace rule take_turn"), RULES),
        (rule("replace rule winning before lining_up"), ["winning", *RULES[:3]]),
        (rule("replace rule sprinting after take_turn"), RULES),
        ("remove sprinting", ["lining_up", "take_turn", "winning"]),
        ("remove sprinting\n" + rule("rule sprinting"), RULES),
        ("remove sprinting\n" + rule("rule new after sprinting"), [*RULES[:2], "new", "winning"]),
    ],
)
def test_the_order_of_rules(text, order):
    assert list(stacked(top=text).rules) == order


def test_replace_swaps_the_whole_rule():
    winning = stacked(top=rule("replace rule winning", "New.")).rules["winning"]
    assert (winning.sentence, [clause.trigger for clause in winning.clauses]) == (
        "New.",
        [Trigger.TURN],
    )


def test_replace_may_change_what_a_name_is():
    ruleset = stacked(top="replace let runners = 3")
    assert "runners" in ruleset.lets and not ruleset.options


def test_players_board_and_hint_are_their_own_names():
    ruleset = stacked(
        middle="hint 1",
        top=extending("middle") + "replace players 1..3\nreplace hint 2\n"
        "replace board squares:\n    map:\n        | . . . . .\n        | . . . . .",
    )
    assert (ruleset.player_counts, ruleset.hint.number) == (range(1, 4), 2)
    assert len(ruleset.grid.names) == 10


def test_set_changes_only_the_default():
    option = stacked(top="set runners = 3").options["runners"]
    assert (option.default.number, option.among.span.text) == (3, "1..3")


def test_amend_rule_changes_only_the_sentence():
    winning = stacked(top='amend rule winning "New."').rules["winning"]
    assert (winning.sentence, [clause.trigger for clause in winning.clauses]) == (
        "New.",
        [Trigger.LANDING],
    )


def test_amend_move_changes_only_the_lines_that_it_lists():
    run = stacked(top="amend move run:\n    steps 2\n    overshoot bounce").moves["run"]
    assert (run.steps[0].number, run.overshoot) == (2, "bounce")
    assert (run.along.span.text, run.choices[0][0]) == ("course", "extra")


def test_a_sentence_or_a_name_in_amend_move_takes_the_place_of_the_old():
    middle = 'amend move run called "dash" "Old.":\n    steps 2'
    ruleset = stacked(middle=middle, top=extending("middle") + 'amend move run "New."')
    run = ruleset.moves["run"]
    assert (run.sentence, run.steps[0].number, ruleset.called("run")) == ("New.", 2, "dash")


def test_amend_deck_changes_only_the_cards_that_it_lists():
    middle = 'deck d:\n    card a "A.": again\n    card b "B.": again\n    card c "C.": again\n'
    cards = 'card a, 3 copies\n    card b, 0 copies\n    card c "New."\n    card e: tie'
    ruleset = stacked(
        middle=middle + "do f(): draw d", top=extending("middle") + f"amend deck d:\n    {cards}"
    )
    deck, [effect] = ruleset.dice["d"], ruleset.procedures["f"].body[0].effect
    assert [card.text for card in deck.cards] == ["A.", "B.", "New.", ""]
    assert [face.number for face in deck.faces] == [1, 1, 1, 3, 4]
    assert [branch.condition.right.number for branch in effect.branches] == [1, 4]


def test_each_part_of_about_is_inherited_and_kit_steps_add_up():
    middle = 'about "Old.", from age 6, 20..30 minutes\nkit "Cut."'
    stack = stacked(middle=middle, top=extending("middle") + 'about 5 minutes\nkit "Fold."').stack
    assert (stack.about, stack.age, stack.minutes) == ("Old.", 6, (5, 5))
    assert stack.kit == ("Cut.", "Fold.")


def test_a_show_is_replaced_by_its_label_and_an_inherited_one_that_breaks_is_dropped():
    middle = 'let x = 1\nshow "A" 1\nshow "B" x\nshow "C" 3\nshow "D" 4'
    top = extending("middle") + 'remove x\nshow "C" none\nshow "A" me.laps'
    shows = stacked(middle=middle, top=top).shows
    assert [(show.label, show.value.span.text) for show in shows] == [("A", "me.laps"), ("D", "4")]


def test_labels_are_dropped_when_a_variant_redraws_the_board_in_another_size():
    middle = 'amend board:\n    files called "w", "x", "y", "z"\n    ranks called "p", "q"'
    top = extending("middle") + "amend board:\n    map:\n" + "        | . . . . .\n" * 2
    labels = stacked(middle=middle, top=top).labels
    assert (labels.files, labels.ranks) == ((), ("p", "q"))


def test_a_key_that_shares_its_line_is_amended_alone():
    ruleset = stacked(top='extends chess\namend board:\n    legend: "Q" white rook, "q" black pawn')
    kinds = ruleset.names(types.PIECE_KIND)
    found = [kinds[m.pieces[0][1] - 1] for m in ruleset.layouts["map"] if m.pieces]
    assert (found[2:5], found[-5]) == (["bishop", "rook", "king"], "pawn")


def test_an_empty_amend_board_changes_nothing():
    assert said(stacked(top="amend board:\n    # at @a1: mud"))[1] == said(stacked(top=""))[1]


@pytest.mark.parametrize(
    ("lines", "muddy"),
    [
        ("at @a1, @b2: mud", {"a1", "b2", "c2"}),
        ("at @c2: grass", set()),
        ('legend:\n        "m" grass', set()),
        ("map:\n        | m . . .\n        | . . . m", {"a2", "d1"}),
    ],
)
def test_amend_board(lines, muddy):
    ruleset = stacked(top=f"amend board:\n    {lines}")
    tiles = zip(ruleset.grid.names, ruleset.layouts["map"], strict=True)
    assert {name for name, marks in tiles if marks.kind == 2} == muddy


def test_a_move_beside_another_is_offered_with_it():
    ruleset = stacked(top="move rest beside run\nmove nap beside rest\nmove sulk")
    assert [move.name for move in ruleset.offered(("run",))] == ["run", "rest", "nap"]


def test_removing_a_track_removes_every_players():
    middle = "track way for red: @a1\ntrack way for blue: @b1"
    ruleset = stacked(middle=middle, top=extending("middle") + "remove way")
    assert [track.name for track in ruleset.tracks] == ["course"]


def test_invariants_are_inherited_and_examples_are_not():
    middle = 'always few "Few.":\n    me.laps < 3\nexample "Old":\n    expect me == red'
    ruleset = stacked(middle=middle, top=extending("middle"))
    assert list(ruleset.invariants) == ["few"]
    assert (ruleset.examples, [e.sentence for e in ruleset.inherited_examples]) == ((), ["Old"])


def test_an_inherited_example_that_no_longer_makes_sense_is_dropped():
    middle = 'let x = 1\nexample "Old":\n    expect x == 1\nexample "Kept":\n    expect true'
    ruleset = stacked(middle=middle, top=extending("middle") + "remove x")
    assert [example.sentence for example in ruleset.inherited_examples] == ["Kept"]


def test_names_are_resolved_after_merging():
    ruleset = stacked("a.rules+b.rules", a="let x = y + 1", b="let y = 2")
    assert ruleset.lets["x"].value.type.name == "number"


def test_in_a_diamond_each_file_counts_once_and_ancestors_come_first():
    ruleset = stacked(a=rule("rule a"), b=rule("rule b"), top=extending("b", "a", "race"))
    assert [name for name, _ in ruleset.bundle.texts] == [
        "race.rules", "b.rules", "a.rules", "top.rules",
    ]  # fmt: skip
    assert list(ruleset.rules) == [*RULES, "b", "a"]


def test_plus_stacks_as_extends_does_and_titles_never_conflict():
    texts = {"a": 'game "A"\n' + rule("rule a"), "b": 'game "B"\nremove sprinting'}
    plus = stacked("a.rules+b.rules", **texts)
    assert said(plus) == ("A + B", said(stacked(top=extending("a", "b"), **texts))[1])


def test_a_bundle_loads_again_without_the_disk():
    ruleset = stacked("a.rules+b.rules", a=rule("rule a"), b="set runners = 2")
    assert said(load(ruleset.name, ruleset.bundle)) == said(ruleset)


def test_a_parent_is_found_beside_its_child_and_a_plus_may_be_in_a_name(tmp_path):
    (tmp_path / "c++").mkdir()
    (tmp_path / "c++" / "child.rules").write_text('extends "../a+b.rules"', encoding="utf-8")
    (tmp_path / "a+b.rules").write_text("extends cave\nremove apart", encoding="utf-8")
    ruleset = load(f"cave/small+{tmp_path / 'c++' / 'child.rules'}")
    assert "apart" not in ruleset.invariants and ruleset.player_counts == range(2, 3)


CHANGES = {
    "replace": rule("replace rule winning"),
    "remove": "remove winning",
    "amend": 'amend rule winning "New."',
}
STEPS, OVERSHOOT = "amend move run:\n    steps 1\n", "amend move run:\n    overshoot stop\n"
OTHER_STEPS = STEPS.replace("1", "2")
REPLACED = "replace move run:\n    piece runner\n    with extra in 0..1\n    steps 3\n"
CLASHES = [
    *permutations(CHANGES.values(), 2),
    (CHANGES["replace"], rule("replace rule winning", "Another.")),
    (CHANGES["replace"], rule("replace rule winning before sprinting")),
    (CHANGES["amend"], 'amend rule winning "Another."'),
    ("set runners = 2", "set runners = 3"),
    (STEPS, OTHER_STEPS),
    (REPLACED + STEPS, REPLACED),
    ("amend board:\n    at @a1: mud", "amend board:\n    at @a1: grass"),
    (rule("rule new"), rule("rule new").replace("again", "tie")),
]
EQUAL = [
    *CHANGES.values(),
    "set runners = 2",
    STEPS,
    REPLACED + STEPS,
    'amend move run "New."',
    "amend board:\n    at @a1: red runner",
    rule("rule new after lining_up") + rule("rule newer after lining_up"),
    "var seen: truth per tile",
]


@pytest.mark.parametrize("change", EQUAL)
def test_strangers_that_make_equal_changes_agree(change):
    respelt = "# Another file.\n" + change.replace(" = ", "  =  ")
    assert said(stacked("a.rules+b.rules", a=change, b=respelt))[1] == said(stacked(top=change))[1]


def test_a_rule_that_two_strangers_add_stays_where_the_first_put_it():
    new = rule("rule new after lining_up")
    ruleset = stacked("a.rules+b.rules", a=new + rule("rule newer after lining_up"), b=new)
    assert list(ruleset.rules)[:3] == ["lining_up", "new", "newer"]


def test_the_reason_for_a_removal_is_no_part_of_it():
    assert "pushing" not in load("cave/pin+cave/in_order").rules


@pytest.mark.parametrize("stack", ["a.rules+b.rules+c.rules", "b.rules+c.rules", "c.rules+b.rules"])
def test_a_change_agrees_with_a_strangers_last_word(stack):
    texts = {"a": "set runners = 2", "b": "set runners = 3"}
    ruleset = stacked(stack, **texts, c=extending("a") + "set runners = 3")
    assert ruleset.options["runners"].default.number == 3


def test_a_stranger_that_agrees_only_with_the_parent_conflicts_with_the_child():
    texts = {"a": "set runners = 2", "b": "set runners = 2"}
    [conflict] = faults("c.rules+b.rules", **texts, c=extending("a") + "set runners = 3")
    assert conflict.code == "conflict"


@pytest.mark.parametrize(("a", "b"), CLASHES)
def test_strangers_that_change_one_thing_conflict_and_both_are_shown(a, b):
    [conflict] = faults("a.rules+b.rules", a=a, b=b)
    places = [conflict.span, *(label.span for label in conflict.labels)]
    assert conflict.code == "conflict"
    assert {place.source.name for place in places} == {"a.rules", "b.rules"}


@pytest.mark.parametrize(("a", "b"), list(permutations(CHANGES.values(), 2)))
@pytest.mark.parametrize("settler", ["replace", "remove"])
def test_a_file_that_extends_both_settles_a_conflict(a, b, settler):
    ruleset = stacked(a=a, b=b, top=extending("a", "b") + CHANGES[settler])
    assert ("winning" in ruleset.rules) == (settler == "replace")


def test_set_and_amend_settle_their_own_conflicts():
    ruleset = stacked(
        a=STEPS + "set runners = 2",
        b=OTHER_STEPS + "set runners = 3",
        top=extending("a", "b") + STEPS.replace("1", "5") + "set runners = 1",
    )
    assert ruleset.moves["run"].steps[0].number == 5
    assert ruleset.options["runners"].default.number == 1


def test_amending_another_line_or_seeing_only_one_side_settles_nothing():
    [other_line] = faults(a=STEPS, b=OTHER_STEPS, top=extending("a", "b") + OVERSHOOT)
    [one_side] = faults("a.rules+c.rules", a=STEPS, b=OTHER_STEPS, c=extending("b") + OTHER_STEPS)
    assert other_line.code == one_side.code == "conflict"


def test_amends_of_different_lines_add_up():
    run = stacked("a.rules+b.rules", a=STEPS, b=OVERSHOOT).moves["run"]
    assert (run.steps[0].number, run.overshoot) == (1, "stop")


def test_a_child_may_change_what_its_parent_changed():
    ruleset = stacked("a.rules+b.rules", a="set runners = 2", b=extending("a") + "set runners = 3")
    assert ruleset.options["runners"].default.number == 3


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("cave/pim", "Did you mean `cave/pin`?"),
        ("outer_push", "Did you mean `cave/outer_push`?"),
        ("mine", "Did you mean `mine.rules`?"),
        ("mien.rules", "Did you mean `mine.rules`?"),
        *(
            (name, "It has been saved as `notepad.rules.txt`. Take the `.txt` off its name.")
            for name in ("notepad.rules", "notepad.rules.txt", "notepad")
        ),
        ("folder.rules", ""),
    ],
)
def test_a_ruleset_that_is_not_there(name, hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.rules").touch()
    (tmp_path / "notepad.rules.txt").touch()
    (tmp_path / "folder.rules").mkdir()
    with pytest.raises(RulesetError) as failure:
        load(name)
    [problem] = failure.value.diagnostics
    assert name in problem.message and problem.hint == hint


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_file_is_found_however_its_accents_are_stored(stored, typed, tmp_path):
    folder = tmp_path / normalize(stored, "été")
    folder.mkdir()
    (folder / normalize(stored, "ёж.rules")).write_text('game "Found"\nplayers 2', encoding="utf-8")
    (folder / "child.rules").write_text(normalize(typed, 'extends "ёж.rules"'), encoding="utf-8")
    assert load(str(tmp_path / normalize(typed, "été/child.rules"))).title == "Found"

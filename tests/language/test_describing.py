import pytest
from language.helpers import RACE, stacked

from rulelang.describing.differences import differences
from rulelang.describing.rulebook import Sentence, rulebook
from rulelang.loading import load

ON_TURN = "\n    on turn: again\n"


def entry(name, **texts):
    return next(entry for entry in rulebook(stacked(**texts)).entries if entry.name == name)


def summaries(text):
    found = differences(stacked("race.rules"), stacked(top=text))
    return [change.summary for change in (*found.declarations, *found.tiles)]


def test_a_rule_has_its_sentence_its_files_and_its_text():
    winning = entry("winning", top='amend rule winning "Mud wins. (Ruling)"')
    assert winning.sentences == (Sentence("Mud wins.", True, "top.rules"),)
    assert winning.origins == ("race.rules", "top.rules")
    assert [span.text for span in winning.sources] == [
        RACE[RACE.index("rule winning") :].rstrip(),
        'amend rule winning "Mud wins. (Ruling)"',
    ]


def test_a_move_has_the_sentences_of_its_lines_and_its_amendments():
    run = entry("run", top='amend move run "Slower.":\n    steps "One step.": 1')
    assert [str(sentence) for sentence in run.sentences] == ["Slower.", "One step."]


def test_the_sentence_of_a_change_goes_when_the_change_is_undone():
    texts = {
        "middle": 'set runners = 2 "Two."\namend move run "Slower.":\n    steps 1',
        "top": 'extends "middle.rules"\nset runners = 3 "Three."\namend move run:\n    steps 9',
    }
    runners = entry("runners", **texts)
    assert ([s.text for s in runners.sentences], runners.value) == (["Three."], "3")
    assert [s.text for s in entry("run", **texts).sentences] == ["Slower."]


def test_what_is_removed_is_listed_apart_unless_it_is_declared_again():
    text = f'remove sprinting "Sprint freely."\nremove winning\nrule winning "New.":{ON_TURN}'
    book = rulebook(stacked(top=text))
    assert [(e.name, e.sentences[0].text) for e in book.removed] == [
        ("sprinting", "Sprint freely.")
    ]
    assert [rule.name for rule in book.of_kind("rule")] == ["lining_up", "take_turn", "winning"]


def test_layout_comments_and_titles_make_no_difference():
    copy = (
        RACE.replace("    ", "\t").replace("A race", "Copy").replace("pips + extra", "pips+extra #")
    )
    assert not differences(stacked("race.rules"), stacked(top=copy))


def test_rules_added_removed_changed_reworded_and_moved():
    text = (
        f'remove sprinting\nrule extra_turn "Again.":{ON_TURN}'
        f'replace rule take_turn "Pass.":{ON_TURN}amend rule lining_up "Line up."\n'
        'replace rule winning before lining_up "The first in the mud wins.":\n'
        "    on landing if tile is mud: win me"
    )
    assert summaries(text) == [
        "The rule `sprinting` is gone.",
        "The rule `winning` now runs first.",
        "The rule `lining_up` is worded differently.",
        "The rule `take_turn` has changed.",
        "The rule `extra_turn` is new.",
    ]


def test_options_players_and_definitions():
    assert summaries("replace players 2..3\nset runners = 2\nreplace let corners = [@a1]") == [
        "The game is now for 2 to 3 players, and was for 2 players.",
        "The option `runners` is now 2, and was 1.",
        "The definition `corners` has changed. That bears on `sprinting`.",
    ]
    assert summaries(
        "replace option runners in 1..5 = 1\nreplace let pips = 2\nremove take_turn"
    ) == [
        "The rule `take_turn` is gone.",
        "The option `runners` can now be 1..5.",
        "The die `pips` has become a definition.",
    ]


def test_a_die_tells_its_faces():
    (summary,) = summaries("replace die pips: 1, 1, 2")
    assert summary == "The die `pips` now has 1, 1 and 2, and had 1..3."


def test_tiles_added_removed_and_changed():
    wider = (
        "amend board:\n    map:\n        | m m . . .\n        | . . . . -\n    at @a1: red runner"
    )
    assert summaries(wider) == [
        "The board has changed.",
        "a1 is now grass with red runner, and was grass.",
        "a2 and b2 are now mud, and were grass.",
        "c2 is now grass, and was mud.",
        "e2 is new: grass.",
    ]
    [removed, *_] = differences(stacked(top=wider), stacked("race.rules")).tiles
    assert removed.summary == "1 tile is gone: e2."


def test_unrelated_games_differ_alike_in_both_directions():
    def names(a, b, change):
        found = differences(load(a), load(b)).declarations
        return {difference.name for difference in found if difference.change == change}

    for a, b in (("moles", "cave"), ("pig", "orchard")):
        assert names(a, b, "added") == names(b, a, "removed") != set()


def told(before, after):
    found = differences(stacked(top=before), stacked(top=after))
    return [difference.summary for difference in found.declarations]


@pytest.mark.parametrize(
    ("tiles", "how"),
    [
        ("@a1, @b1, @c1, @d1", None),
        ("@d1..@a1", "now runs the other way"),
        ("@a1..@d1, loop", "is now a loop"),
        ("@a1, @b2, @c1, @d1", "runs through b2 in place of b1"),
        ("@a1, @c1, @d1, @d2", "leaves out b1 and takes in d2 after d1"),
        ("@a2, @a1..@d1", "begins with a2"),
        ("@b1..@d1, @a1", "now runs through b1, c1, d1 and a1, and ran through a1, b1, c1 and d1"),
    ],
)
def test_how_a_track_has_changed(tiles, how):
    found = told("track way for red: @a1..@d1", f"track way for red: {tiles}")
    assert found == ([f"The track `way for red` {how}."] if how else [])


def test_how_a_deck_has_changed():
    deck = 'deck luck:\n    card nap "Sleep."\n    card hop "Hop."\n    card run_on "Run."\n'
    change = 'amend deck luck:\n    card nap, 0 copies\n    card hop, 3 copies\n    card dig "Dig."'
    [changed] = differences(stacked(top=deck), stacked(top=deck + change)).declarations
    assert changed.summary == (
        "The deck `luck` loses `nap`, gains `dig` and has 3 of `hop` in place of 1."
    )
    assert [s.text for s in (*changed.dropped, *changed.gained)] == ["Sleep.", "Dig."]
    assert told(deck, deck.replace("Hop.", "Jump.")) == ["The deck `luck` is worded differently."]


def test_looks_figures_ages_and_the_kit():
    before = 'enum suit: clubs\nvar trips: 0..9\nshow "Trips" trips\nshow "runner" 1'
    after = (
        'enum suit: clubs "♣" coloured green\nvar trips quietly: 0..9\nshow "Trips" trips + 1\n'
        'amend move run called "dash"\nabout from age 4\nkit "Fold."\n'
        'amend board:\n    ranks called "low", "high"'
    )
    assert told(before, after) == [
        "The figure “runner” is gone.",
        "The figure “Trips” has changed.",
        "`run` is now called “dash”.",
        "`trips` is no longer shown.",
        "`clubs` now has the glyph ♣ and is now coloured green.",
        "The ranks are now labelled low and high.",
        "The game now says from age 4, and said no age and no time.",
        "The steps for making the kit have changed.",
    ]

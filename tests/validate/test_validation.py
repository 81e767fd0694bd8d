"""The validator finds what a variant broke, and a short way there."""

import pytest
from attrs import evolve
from playing import BACKENDS, needs_native, written

from rulelang.interpreter.studies.examples import run_examples
from rulelang.interpreter.studies.hunting.budgets import BUDGETS
from rulelang.interpreter.studies.validation import validate
from rulelang.loading import load


def findings(tmp_path, text, **call):
    verdict = validate(written(tmp_path, text), **{"players": 2, **call})
    return verdict, [(d.severity, d.code) for d in verdict.diagnostics if d.severity != "note"]


def the_way(verdict):
    (found,) = verdict.findings.values()
    return found.problem, found.way


@pytest.mark.parametrize("backend", BACKENDS)
def test_without_pushing_rivals_meet(tmp_path, backend):
    text = "extends cave/base\nremove pushing\n"
    verdict, found = findings(tmp_path, text, players=None, backend=backend)
    assert found == [("error", "broken-invariant")]
    problem, way = the_way(verdict)
    assert "`apart`" in problem.message and len(way.actions) == 4
    pasted = text + problem.details[problem.details.index("example ") :]
    again, found = findings(tmp_path, pasted, static=True)
    assert found == [("error", "example-failed")] and "`apart`" in again.diagnostics[0].message


def test_without_the_invariant_too_it_is_sound(tmp_path):
    assert findings(tmp_path, "extends cave/base\nremove pushing\nremove apart\n")[1] == []


@pytest.mark.parametrize(
    "change",
    [
        "remove winning",
        'replace rule winning "Never.":\n    on landing if false: win me',
        "remove winning\ndo finish():\n    win me",
    ],
)
def test_a_game_that_nothing_can_end(tmp_path, change):
    verdict, found = findings(tmp_path, f"extends cave/base\n{change}\n", static=True)
    assert (
        found == [("error", "never-ends")] and "No game can end" in verdict.diagnostics[0].message
    )


def test_a_fault_deep_in_a_game_gets_a_way_shorter_than_most_games(tmp_path):
    text = 'extends cave/base\nvar found: 0..2 per player\nrule tally "Count.":\n'
    verdict, found = findings(tmp_path, text + "    on collect if item in gems: me.found += 1\n")
    assert found == [("error", "out-of-range")]
    problem, way = the_way(verdict)
    assert problem.line == 4 and len(way.actions) <= 24
    assert (
        sum(
            way.last.position.items[way.last.player][g]
            for g in ("triangle", "star", "heart", "circle")
        )
        == 2
    )


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (
            'rule r "R.":\n    on landing if tile is clover:\n'
            "        while true: collect clover_card",
            "endless-loop",
        ),
        ('rule r "R.":\n    block landing if tile is clover and tile.top.owner == me', "none-used"),
        ("replace hint 1 // (1 - held(me, clover_card))", "division-by-zero"),
        ('always odd "Odd.":\n    held(me, clover_card) == 0 or @a3.top.owner == me', "none-used"),
    ],
    ids=["effect", "legality", "hint", "invariant"],
)
def test_failures_wherever_they_stand(tmp_path, change, code):
    verdict, found = findings(tmp_path, f"extends cave/base\n{change}\n")
    assert found == [("error", code)]
    problem, way = the_way(verdict)
    assert problem.file.endswith("mine.rules") and 1 <= len(way.actions) <= 4


def test_a_failure_with_only_one_number_of_players(tmp_path):
    text = 'extends cave/base\nrule r "R.":\n    on setup:\n'
    text += "        collect [1, 1][count(seats) - 2] of clover_card\n"
    verdict, found = findings(tmp_path, text, players=None, static=True)
    assert found == [("error", "bad-index")] and "4 players" in verdict.diagnostics[0].details


def test_warnings(tmp_path):
    text = (
        "extends tictactoe\nmove wave\nmove nod beside place\n"
        'rule shy "No nodding.":\n    block nod if true\n'
        'rule idle "Never.":\n    on landing if in_a_row(tile) > 5: again\n'
    )
    verdict, found = findings(tmp_path, text)
    assert verdict.ok and found == [
        ("warning", c) for c in ("never-legal", "never-legal", "never-fired")
    ]
    assert "No rule says `play wave`" in verdict.diagnostics[0].hint


@pytest.mark.parametrize("ending", ["win me", "end turn", "do stop()"])
def test_a_rule_that_an_earlier_one_cuts_off(tmp_path, ending):
    text = 'players 1\nmove go\ndo stop(): tie\nrule turns "T.": on turn: play go\n'
    text += f'rule last "L.": on turn end: win me\nrule cut "C.": on go: {ending}\n'
    text += 'rule bonus{} "B.": on go: again\n'

    def hints(place):
        verdict = findings(tmp_path, text.format(place), players=1, backend="python")[0]
        return [d.hint for d in verdict.diagnostics if "`bonus`" in d.message]

    assert "`rule bonus before cut`" in hints("")[0] and not hints(" before cut")


def test_an_end_that_is_never_reached_is_a_warning_and_stalls_are_a_note(tmp_path):
    verdict, found = findings(tmp_path, "extends tictactoe\nreplace piece mark: 2 each\n")
    assert verdict.ok and ("warning", "no-end-seen") in found
    assert [d.code for d in verdict.diagnostics if d.severity == "note"] == ["stalled"]
    _, way = the_way(verdict)
    assert len(way.actions) == 4 and way.last.is_stalled


def test_a_rule_that_only_an_example_can_fire_gets_a_note(tmp_path):
    text = 'extends pig\nvar odd: truth\nrule r "R.":\n    block hold if odd\n'
    text += 'example "E":\n    given: odd = true\n    refuse "hold" by r\n'
    verdict, found = findings(tmp_path, text)
    assert not found and "only-in-examples" in [d.code for d in verdict.diagnostics]


def test_an_example_that_names_an_empty_seat(tmp_path):
    text = 'extends snakes\nexample "E":\n    given: put first(blue.pieces) on @5\n'
    assert "`players 2`" in findings(tmp_path, text, static=True)[0].diagnostics[0].hint


def test_a_seed_gives_one_verdict():
    first, second, other = (
        validate("ur", seed=seed, options={"stones": 7}).exercise.tally for seed in (3, 3, 4)
    )
    assert first == second != other


@needs_native
def test_costly_rules_get_fewer_games(tmp_path):
    costly = 'always sums "Sums.":\n    sum(n % (2 + count(reserve)) for n in 1..20000) >= 0\n'
    plain, slow = (findings(tmp_path, f"extends tictactoe\n{more}")[0] for more in ("", costly))
    assert 0 < slow.exercise.tally.games < plain.exercise.tally.games / 10


def test_a_game_too_costly_to_finish_greedily_is_finished_at_random(tmp_path, monkeypatch):
    monkeypatch.setitem(BUDGETS, False, evolve(BUDGETS[False], playing=300_000, hunting=100_000))
    verdict, found = findings(tmp_path, "extends yacht\n", players=1, backend="python")
    assert verdict.exercise.tally.finished and ("warning", "no-end-seen") not in found


def test_a_game_that_is_over_before_it_begins(tmp_path):
    verdict, found = findings(tmp_path, 'extends pig\nrule r "R.":\n    on setup: win me\n')
    assert verdict.ok and ("warning", "never-legal") in found
    assert "little-played" not in [problem.code for problem in verdict.diagnostics]


def test_an_example_may_name_the_move_that_a_lost_turn_did_not_offer(tmp_path):
    text = "players 1\ndie pips: 1..6\nmove go\nmove other\n"
    text += (
        'rule r "R.":\n    block go if pips > 3\n    on turn:\n        roll pips\n        play go\n'
    )
    for name in ("go", "pips", "other"):
        text += f'example "E":\n    play "pips=5"\n    refuse "go" by {name}\n'
    ruleset = load(written(tmp_path, text))
    assert [bool(t.problem) for t in run_examples(ruleset, ruleset.examples)] == [
        False,
        False,
        True,
    ]

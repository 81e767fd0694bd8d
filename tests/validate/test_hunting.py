"""The search finds what play does not meet, and says what it takes to get there."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve
from click.testing import CliRunner
from faults.planted import FAULTS
from playing import BACKENDS, needs_native, written

from rulelang.cli.main import cli
from rulelang.interpreter.studies import exercise
from rulelang.interpreter.studies.hunting.budgets import BUDGETS, MILLION
from rulelang.interpreter.studies.validation import validate

PLANTED = {fault.name: str(fault.path) for fault in FAULTS}
DICE = """
players 2
option goal in 1..500 = 200
die pips: 1..6
var score: 0..9999 per player
var sixes: 0..99
move go
rule turns "Roll, and add it up.":
    on turn:
        roll pips
        sixes = min(sixes + 1, 99) if pips == 6 else 0
        me.score += pips
        play go
        if me.score >= goal: win me
"""


@pytest.fixture
def without_play(monkeypatch):
    """Whatever is found, the search found."""
    monkeypatch.setattr(exercise, "playtest", lambda game, *_: exercise.Playtest(game))


def the_error(verdict):
    (found,) = (f for f in verdict.findings.values() if f.problem.severity == "error")
    return found


def codes(verdict):
    return [problem.code for problem in verdict.diagnostics]


def assert_pasting_shows_it(tmp_path, text, found):
    pasted = f"{text}\n{found.problem.details[found.problem.details.index('example ') :]}"
    (problem,) = validate(written(tmp_path, pasted, "pasted.rules"), static=True).diagnostics
    assert problem.code == "example-failed"
    assert problem.message.endswith(found.problem.message.partition(": ")[2])


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_player_who_keeps_three_cards(tmp_path, without_play, backend):
    path = PLANTED["first/three_cards"]
    found = the_error(validate(path, players=2, options={"dwarves": 1}, backend=backend))
    assert "`modest`" in found.problem.message and not found.setup.varied
    assert len(found.way.actions) <= (12 if backend == "native" else 20)
    assert_pasting_shows_it(tmp_path, Path(path).read_text("utf-8"), found)


@needs_native
def test_a_fault_that_needs_another_option():
    path = PLANTED["first/other_option"]
    (found,) = json.loads(CliRunner().invoke(cli, ["validate", path, "--json"]).stdout)[
        "diagnostics"
    ]
    assert (found["players"], found["options"], found["actions"]) == (4, {"dwarves": 4}, [])
    assert "with 4 players and `--set dwarves=4`" in found["details"]
    assert validate(path, players=4, options={"dwarves": 3}).ok


@needs_native
def test_it_chooses_the_rolls(tmp_path):
    text = DICE + 'always luck "Never thirty sixes in a row.": sixes < 30\n'
    found = the_error(validate(written(tmp_path, text)))
    assert list(map(str, found.way.actions)) == ["pips=6", "go"] * 29 + ["pips=6"]


@needs_native
@pytest.mark.parametrize(
    ("change", "code"),
    [
        ('var few: 0..24\nrule r "R.":\n    on go: few = sixes', "out-of-range"),
        ('var x: 0..99\nrule r "R.":\n    on go: x = 99 // abs(25 - sixes)', "division-by-zero"),
        ('rule r "R.":\n    block go if [false, false][sixes // 12]', "bad-index"),
        ('rule r "R.":\n    block go if first(n for n in 0..24 if n > sixes) < 0', "none-used"),
        (
            'rule r "R.":\n    on go: while sixes == 25 and me.score > 60: sixes = 25',
            "endless-loop",
        ),
        ('item coin: 99\nrule r "R.":\n    on go: spend sixes // 25 of coin', "out-of-range"),
        ("hint 7 // abs(25 - sixes)", "division-by-zero"),
        (
            'var x: 0..9\ndo cut(n: number): x = -n\nrule r "R.":\n    on go: do cut(sixes // 25)',
            "out-of-range",
        ),
    ],
)
def test_each_kind_of_failure_is_steered_to(tmp_path, change, code):
    verdict = validate(written(tmp_path, f"{DICE}{change}\n"), options={"goal": 200})
    found = the_error(verdict)
    assert found.problem.code == code and not verdict.exercise.playtests[0].catches
    assert len(found.way.actions) <= 50


@needs_native
def test_a_rule_that_only_the_search_fires_is_a_note_and_no_warning(tmp_path):
    text = DICE + 'rule luck "Lucky.":\n    on go if sixes == 25: win me\n'
    text += 'rule never "Never.":\n    on go if sixes > 25: tie\n'
    verdict = validate(written(tmp_path, text), options={"goal": 200})
    assert codes(verdict) == ["only-in-search", "never-fired"]


@needs_native
def test_only_the_options_that_it_needs_are_named(tmp_path):
    text = DICE.replace("= 200", "= 200\noption fast = false\noption bonus in 0..9 = 5")
    text += 'always fair "Fair.": not (fast and goal > 300 and sixes == 3)\n'
    found = the_error(validate(written(tmp_path, text)))
    assert dict(found.setup.varied) == {"goal": 500, "fast": True}
    assert (
        "It needs `--set goal=500` and `--set fast=true`, and takes 5 actions"
        in found.problem.details
    )
    assert_pasting_shows_it(tmp_path, text, found)


def test_an_option_with_which_the_game_cannot_be_set_up(tmp_path):
    text = DICE.replace("= 200", "= 200\noption other in 0..9 = 5") + "var left: 2..goal\n"
    found = the_error(validate(written(tmp_path, text), backend="python"))
    assert (found.problem.code, found.setup.varied, found.way) == (
        "out-of-range",
        (("goal", 1),),
        None,
    )


@needs_native
def test_a_costly_game_is_played_little_and_the_report_says_so(tmp_path):
    costly = 'var n: 0..9\nrule work "Work.":\n    on go:\n        for i in 1..1000:\n'
    costly += "            for j in 1..1000: n = (n + i + j) % 10\n"
    plain, slow = (
        validate(written(tmp_path, DICE + more), options={"goal": 200}) for more in ("", costly)
    )
    assert "little-played" in codes(slow) and "little-played" not in codes(plain)
    assert 0 < slow.exercise.tally.steps < 1_000 < plain.exercise.tally.steps
    assert slow.exercise.tally.effort < 5 * BUDGETS[True].playing


@needs_native
def test_loops_too_short_to_count_their_steps_count_as_work(tmp_path):
    line = "    on go: for i in 1..900: n = (n * i + sixes) % 10\n"
    costly = 'var n: 0..9\nrule work "Work.":\n' + line * 80
    plain, slow = (
        validate(written(tmp_path, DICE + more), options={"goal": 200}) for more in ("", costly)
    )
    assert slow.exercise.searched < plain.exercise.searched / 50


def outcome(verdict):
    ways = [(str(f.problem), f.problem.details) for f in verdict.findings.values()]
    return ways, verdict.exercise.tally, verdict.exercise.searched


@needs_native
def test_a_seed_gives_one_verdict_on_any_number_of_cores(monkeypatch):
    found = []
    for cores, seed in ((1, 5), (4, 5), (4, 6)):
        monkeypatch.setattr(exercise, "cores", lambda cores=cores: cores)
        found.append(outcome(validate(PLANTED["first/long_streak"], players=2, seed=seed)))
    assert found[0] == found[1] != found[2]


@needs_native
def test_with_one_budget_both_back_ends_search_alike(tmp_path, monkeypatch):
    budget = evolve(BUDGETS[False], playing=MILLION, hunting=4 * MILLION, each_statement=1)
    monkeypatch.setitem(BUDGETS, True, budget)
    monkeypatch.setitem(BUDGETS, False, budget)
    monkeypatch.setattr("rulelang.interpreter.studies.hunting.ground._CALLS", {True: 9, False: 9})
    path = written(tmp_path, DICE + 'always luck "Luck.": sixes < 9\n')
    slow, fast = (outcome(validate(path, backend=backend)) for backend in ("python", "native"))
    assert slow == fast and slow[0] and slow[2]


def test_no_verdict_can_depend_on_hypothesis():
    code = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from rulelang.interpreter.studies.validation import validate\n"
        "assert validate('sokoban/corner', backend='python').exercise.tally.games"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

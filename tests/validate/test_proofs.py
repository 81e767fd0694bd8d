"""`validate` says "proved" only when it has judged every position, of every setup."""

import json

import pytest
from click.testing import CliRunner
from playing import BACKENDS, needs_native, written

from rulelang.cli.main import cli
from rulelang.interpreter.studies import exercise
from rulelang.interpreter.studies.validation import validate

LOCK = """
players 1..2
option length in 1..4 = 3
var right: 0..9
var tries: 0..9
move dial:
    with digit in 0..9
rule dialling "Dial the digits of a code.":
    on turn: play dial
    on dial:
        right += 1 if digit == (7 * tries + 3) % 10 else 0
        tries += 1
        if tries == length: tie
"""
TWINS = """
players 1
tile spot
board line 1..3
piece stone: 2 each
die pips: 1..2
var turns: 0..3
var moved: truth per turn
move wait
move step_on:
    piece stone
    to tiles
rule starting "Start.":
    on setup: for s in pieces: put s on @1
rule turns_taken "Roll, and move.":
    block landing if not empty(tile)
    on turn:
        roll pips
        play step_on
        moved = true
        play wait
        turns += 1
        if turns == 3: tie
"""


@pytest.fixture(autouse=True)
def without_play(monkeypatch):
    monkeypatch.setattr(exercise, "playtest", lambda game, *_: exercise.Playtest(game))


def run(*call):
    return CliRunner().invoke(cli, ["validate", *call]).stdout


@needs_native
def test_tic_tac_toe_has_its_known_number_of_positions():
    """Of 5,478 positions, 958 are ends."""
    assert "Listed every position (4,520), and proved that no rule fails" in run("tictactoe")


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_proof_covers_every_value_of_the_options(tmp_path, backend):
    path = written(tmp_path, LOCK.replace("1..2", "1").replace("1..4 = 3", "1..3 = 3"))
    (found,) = json.loads(run(path, "--json", "--backend", backend))["rulesets"]
    assert found["proved"] and not found["searched"]
    done = validate(path, backend=backend).exercise
    assert {dict(s.varied).get("length", 3): n for s, n in done.proofs.items()} == {
        1: 1,
        2: 3,
        3: 6,
    }


def test_options_that_were_not_tried_leave_no_proof(tmp_path):
    path = written(tmp_path, LOCK.replace("1..4", "1..9"))
    text = run(path, "--backend", "python")
    assert "listed only with 1 to 2 players" in text and "proved" not in text
    assert "proved" in run(path, "--backend", "python", "--set", "length=5")


def test_a_fault_is_found_by_its_shortest_way_and_nothing_is_proved(tmp_path):
    path = written(tmp_path, LOCK + 'always shut "Shut.": right < 3\n')
    verdict = validate(path, players=1, backend="python")
    (found,) = verdict.findings.values()
    assert list(map(str, found.way.actions)) == ["dial digit=3", "dial digit=0", "dial digit=7"]
    assert found.setup.varied == (("length", 4),) and not verdict.exercise.is_proved


@pytest.mark.parametrize(
    "condition",
    [
        "pieces[0].tile != @3 or pieces[1].tile != @2",
        "pieces[0].tile != @2 or pieces[1].tile != @3",
        "pips != 1 or turns < 2 or not moved",
        "pips != 2 or turns < 2 or not moved",
    ],
)
def test_positions_that_only_an_invariant_tells_apart_are_both_judged(tmp_path, condition):
    """No rule asks which stone is which, or what was rolled."""
    assert validate(written(tmp_path, TWINS), backend="python").exercise.is_proved
    text = f'{TWINS}always odd "Odd.": {condition}\n'
    verdict = validate(written(tmp_path, text), backend="python")
    (found,) = verdict.findings.values()
    assert found.problem.code == "broken-invariant"


def test_a_rule_that_can_never_fire_is_said_to(tmp_path):
    text = LOCK + 'rule never "Never.":\n    on dial if right > tries + 1: tie\n'
    assert "never fired in any position" in run(written(tmp_path, text), "--set", "length=3")

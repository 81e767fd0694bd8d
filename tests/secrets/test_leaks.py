"""`validate` finds each leak, blames the right line, and proves it with two games.

The first line of each ruleset in leaky/ says what is to be found, and which text is pointed at.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from attrs import evolve
from click.testing import CliRunner
from playing import needs_native, written

from rulelang.cli.main import cli
from rulelang.interpreter import Game
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.hunting.budgets import BUDGETS
from rulelang.interpreter.studies.leaks import search, twins
from rulelang.interpreter.studies.validation import validate

HERE = Path(__file__).parent
CASES = {
    path.stem: path.read_text("utf-8").splitlines()[0].removeprefix("# leak: ").split(" | ")
    for path in sorted((HERE / "leaky").glob("*.rules"))
}
LEAKY = [name for name, expected in CASES.items() if expected != ["none"]]


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setitem(search._EFFORTS, False, 3_000)
    monkeypatch.setitem(BUDGETS, False, evolve(BUDGETS[False], playing=400_000, hunting=1_000_000))


@cache
def game_of(name):
    return Game.load(HERE / "leaky" / f"{name}.rules", backend="python")


@cache
def found_in(name, seed=0):
    return search.find_leaks({2: game_of(name)}, seed)


def played(game, actions):
    match = Match(game, 0)
    for action in actions:
        match.play(str(action))
    return match


def assert_proves(leak):
    """By the matches and logs that a table uses, and not by the search's own digests."""
    seat, game = leak.twins.seat, leak.twins.first.game
    one, other = (played(game, actions) for actions in leak.twins.games)
    assert one.log(seat).steps == other.log(seat).steps and one.state != other.state
    if "`show`" in leak.problem.message:
        ours, theirs = (components.figures(m.state.seen_by(seat)) for m in (one, other))
        assert ours != theirs
    else:
        text = leak.problem.message.split("`")[3]
        assert one.state.player == seat and one.state.explain(text) != other.state.explain(text)


@pytest.mark.parametrize("name", LEAKY)
def test_a_leak_is_found_blamed_and_proved(name):
    (leak,), (culprit, text) = found_in(name).leaks, CASES[name]
    assert leak.problem.message.startswith(f"The {culprit} leaks: ")
    assert (leak.problem.code, leak.problem.span.text) == ("leak", text)
    assert_proves(leak)
    assert len(leak.twins.steps) <= 7
    assert sum(one != other for one, other in leak.twins.steps) <= 2


@pytest.mark.parametrize("name", [name for name in CASES if name not in LEAKY])
def test_what_follows_from_the_log_is_no_leak(name):
    assert found_in(name).pairs > 20 and found_in(name).leaks == ()


def test_refusals_that_differ_point_at_both_rules():
    (leak,) = found_in("reasons_differ").leaks
    assert [label.span.text for label in leak.problem.labels] == ["piece.rank == 9"]
    assert "The 9 fears the 1." in leak.problem.details
    assert "The 9 is never laid." in leak.problem.details


def test_the_games_stand_side_by_side_and_say_who_got_what():
    (leak,) = found_in("choose_over_a_hand").leaks
    first, second = ([str(a).removeprefix("stock=") for a in game] for game in leak.twins.games)

    def cells(start, stop):
        pairs = list(zip(first, second, strict=True))[start:stop]
        return [", ".join(p[n] if p[0] == p[1] else f"[{p[n]}]" for p in pairs) for n in (0, 1)]

    opening, table, ending = leak.problem.details.split("\n\n")
    assert opening == "These two games look the same to red. What differs is in [brackets]."
    assert [re.split("  +", line) for line in table.splitlines()] == [
        ["", "First game", "Second game"],
        ["dealt to red.hand", *cells(0, 3)],
        ["dealt to blue.hand", *cells(3, 6)],
        ["red plays", *cells(6, 7)],
    ]
    assert "[" in table and " is legal." in ending and " is refused: " in ending


def test_two_leaks_are_both_reported():
    stack = "+".join(str(HERE / "leaky" / f"{n}.rules") for n in ("public_show", "afterwards"))
    found = search.find_leaks({2: Game.load(stack, backend="python")}, 0)
    assert sorted(leak.problem.span.text for leak in found.leaks) == sorted(
        CASES[name][1] for name in ("public_show", "afterwards")
    )


def test_a_seed_gives_one_finding_however_the_work_is_cut(monkeypatch):
    usual = found_in("block_reads_a_hand")
    monkeypatch.setattr(twins, "_STEPS_AT_ONCE", 3)
    assert search.find_leaks({2: game_of("block_reads_a_hand")}, 0) == usual
    assert found_in("block_reads_a_hand", seed=1) != usual


@needs_native
def test_a_leak_that_is_rare_and_late():
    (leak,) = search.find_leaks({2: Game.load(HERE / "late.rules", players=2)}, 0).leaks
    assert "`mercy`" in leak.problem.message and len(leak.twins.steps) > 200
    assert "steps, the same in both)" in leak.problem.details
    assert len(leak.problem.details.splitlines()) < 50 and "[spades/queen]" in leak.problem.details
    assert_proves(leak)


def test_the_command_fails_and_gives_both_games_as_json():
    path = str(HERE / "leaky" / "secret_die.rules")
    result = CliRunner().invoke(cli, ["validate", path, "--json", "--backend", "python"])
    (found,) = json.loads(result.stdout)["diagnostics"]
    assert (result.exit_code, found["code"], found["line"]) == (1, "leak", 17)
    assert (found["players"], found["seat"]) == (2, "blue") and "`reveal`" in found["hint"]
    (one,), (other,) = found["games"]
    assert one != other and f"[{one}]" in found["details"] and f"[{other}]" in found["details"]


def test_an_open_game_is_not_searched():
    verdict = validate("tictactoe", backend="python")
    assert verdict.exercise.tally.games and verdict.exercise.leaks is None


def test_the_last_position_of_a_fault_shows_the_author_every_card(tmp_path):
    text = (HERE / "high_card.rules").read_text(
        "utf-8"
    ) + 'always bare "None is laid.": empty(table)\n'
    result = CliRunner().invoke(cli, ["validate", written(tmp_path, text), "--backend", "python"])
    blues = re.findall(r'"stock=(\d)"', result.output)[3:]
    (shown,) = re.findall(r"blue's hand \(3\)(.*)", result.output)
    assert sorted(re.findall(r"\d", shown)) == sorted(blues) and len(blues) == 3

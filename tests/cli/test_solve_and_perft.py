import io
import json
import sys

import pytest
from click.testing import CliRunner
from playing import BACKENDS, written

from rulelang.cli.main import cli
from rulelang.cli.output.progress import progress
from rulelang.interpreter.compiler.backends import availability


def run(line):
    return CliRunner().invoke(cli, line.split())


def test_perft_ends_with_the_number():
    result = run("perft tictactoe 3")
    assert (result.exit_code, result.stdout) == (0, "504\n")
    assert json.loads(run("perft snakes 1 --players 2 --json").stdout) == {"depth": 1, "ways": 6}


@pytest.mark.optimised
@pytest.mark.parametrize("backend", BACKENDS)
def test_perft_counts_whole_games(backend):
    assert run(f"perft tictactoe --to-end --backend {backend}").stdout == "255168\n"


COUNTING = """players 1
die pips: 1..6
var rolls: 0..2000
move go
rule r "Roll.":
    on turn:
        if rolls == {}: win me
        roll pips
        play go
        rolls += 1
"""


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        (COUNTING.format(0), 1),
        (COUNTING.format(40), 6**40),
        ("extends tictactoe\nreplace piece mark: 1 each\n", 9 * 8),
    ],
    ids=["over at once", "past 64 bits", "stalled"],
)
def test_whole_games_at_the_edges(tmp_path, text, ways):
    result = run(f"perft {written(tmp_path, text)} --to-end --json --backend python")
    assert json.loads(result.stdout) == {"depth": None, "ways": ways}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (COUNTING.format(1_300), "more than 1,000 digits"),
        ('players 1\nmove wait\nrule r "Wait.":\n    on turn: play wait\n', "go on for ever"),
    ],
)
def test_whole_games_past_counting(tmp_path, text, message):
    result = run(f"perft {written(tmp_path, text)} --to-end --backend python")
    assert result.exit_code == 1 and message in " ".join(result.stderr.split())


def test_solve_in_words_leaves_out_what_cannot_happen():
    assert run("solve pig --set goal=2").stdout.splitlines() == [
        "Pig: 2 players, 4 positions",
        "red wins   0.8571428571",
        "blue wins  0.1428571429",
        "turns      1.2000000 on average",
    ]


def test_solve_as_json_has_no_turns_for_a_game_that_may_not_end():
    found = json.loads(run("solve goose --json").stdout)
    assert found["turns"] is None
    assert found["wins"]["red"] + found["wins"]["blue"] == pytest.approx(1 - found["never_ends"])


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("solve connect_four --max-positions 1000", 1, "more than 1,000 positions"),
        ("solve pig --players 3 --set goal=2", 1, "3 sides"),
        ("solve pig --set gaol=2", 2, "Did you mean `goal`?"),
        ("solve pig --max-positions 0", 2, "--max-positions"),
        ("perft pig --to-end --backend python", 1, "can go on for ever"),
        ("perft connect_four --to-end --max-positions 99 --backend python", 1, "99 positions"),
        ("perft tictactoe", 2, "either a DEPTH or --to-end"),
        ("perft tictactoe 2 --to-end", 2, "either a DEPTH or --to-end"),
        ("perft tictactoe 2 --max-positions 9", 2, "goes with --to-end"),
        ("perft tictactoe deep", 2, "DEPTH"),
        ("perft tictactoe 1 --players 3", 2, "exactly 2 players"),
    ],
)
def test_refusals(line, status, message):
    result = run(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in " ".join(result.stderr.split())


@pytest.mark.parametrize("line", ["perft tictactoe 2", "solve sokoban"])
def test_auto_says_once_that_it_falls_back(monkeypatch, line):
    asked = run(f"{line} --backend python")
    monkeypatch.setattr(availability, "_llvmlite_loads", lambda: False)
    result = run(line)
    assert (result.exit_code, result.stdout, asked.stderr) == (0, asked.stdout, "")
    assert "needs llvmlite" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_is_drawn_only_on_a_terminal(monkeypatch, is_terminal):
    stream = io.StringIO()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setenv("TERM", "xterm")
    with progress("Counting [ways]", 5_000) as advance:
        advance(1_234)
    drawn = stream.getvalue()
    assert ("Counting [ways]" in drawn and "1,234 of 5,000" in drawn) if is_terminal else not drawn

"""Commands under a cap on memory."""

import subprocess
import sys
import threading

import pytest
from click.testing import CliRunner

from rulelang.cli.main import cli
from rulelang.interpreter.studies.solving import exploration

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Others ignore `ulimit -v`.")


def capped(call, megabytes=4_000):
    line = f'ulimit -v {megabytes * 1024} && exec "$0" -m rulelang {call}'
    return subprocess.run(["sh", "-c", line, sys.executable], capture_output=True, text=True)


@linux_only
@pytest.mark.parametrize(
    "call",
    [
        "simulate tictactoe --jobs 1024",
        "simulate tictactoe --backend python --games 100 --jobs 1024",
        "solve tictactoe --max-positions 100000000",
    ],
)
def test_a_generous_flag_costs_nothing(call):
    result, usual = capped(call), CliRunner().invoke(cli, call.split()[:-2])
    assert (result.returncode, result.stdout) == (0, usual.stdout)


@linux_only
def test_too_little_memory_to_load_a_library_is_one_line():
    result = capped("solve tictactoe --backend python", 80)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "memory" in result.stderr.lower() and result.stderr.count("\n") == 1


@linux_only
def test_a_small_game_is_solved_where_the_usual_room_cannot_be_had():
    assert "4,520 positions" in capped("solve tictactoe", 700).stdout


def test_the_solver_outgrows_its_first_room_but_not_its_limit(monkeypatch):
    def solve(most):
        return CliRunner().invoke(cli, f"solve tictactoe --backend python --max-positions {most}")

    whole = solve(4_520).stdout
    monkeypatch.setattr(exploration, "_FIRST_ROOM", 1_000)
    assert solve(4_520).stdout == whole and "4,520 positions" in whole
    assert "more than 4,519 positions" in solve(4_519).stderr


@pytest.mark.parametrize(
    ("target", "failure", "words"),
    [
        ((threading.Thread, "start"), RuntimeError("can't start new thread"), "enough threads"),
        (("rulelang.interpreter.studies.batches.self_play",), MemoryError(), "enough memory"),
        (("rulelang.cli.commands.simulate.load",), MemoryError(), "enough memory"),
    ],
)
def test_running_out_is_one_line(monkeypatch, target, failure, words):
    def fail(*args):
        raise failure

    monkeypatch.setattr(*target, fail)
    result = CliRunner().invoke(cli, "simulate pig --jobs 1 --backend python")
    assert result.exit_code == 1 and words in result.stderr and result.stderr.count("\n") == 1

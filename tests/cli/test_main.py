import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from rulelang.cli import options
from rulelang.cli.main import cli
from rulelang.diagnostics import Diagnostic, RulesetError, Source, Span
from rulelang.variants.sources import bundled

PLACE = Span(Source("mine.rules", "set a = 9"), 8, 9)


def process(*args, stdout=subprocess.PIPE, **env):
    command = [sys.executable, "-m", "rulelang", *args]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | env)


def test_list_gives_each_bundled_ruleset_a_line_with_its_name_first():
    lines = CliRunner().invoke(cli, ["list"]).stdout.splitlines()
    listed = json.loads(CliRunner().invoke(cli, ["list", "--json"]).stdout)
    assert [line.split()[0] for line in lines] == [e["name"] for e in listed] == list(bundled())
    assert any(line.endswith("  The Dwarves' Cave") for line in lines)


def test_the_help_cuts_no_summary_short_and_shows_no_huge_bound():
    assert "...\n" not in CliRunner().invoke(cli, ["-h"]).stdout.partition("Commands:")[2]
    assert "<=" not in CliRunner().invoke(cli, ["tune", "-h"]).stdout


def test_version_and_a_misspelt_command():
    assert CliRunner().invoke(cli, ["--version"]).stdout.startswith("rulelang 0.")
    result = CliRunner().invoke(cli, ["lsit"])
    assert result.exit_code == 2 and "Did you mean `list`?" in result.stderr


@pytest.mark.parametrize(
    ("failure", "status", "message"),
    [
        (RulesetError(Diagnostic("missing-file", "Gone.")), 1, "error[missing-file]: Gone."),
        (RulesetError(Diagnostic("wrong-players", "Too many.")), 2, "Too many."),
        (RulesetError(Diagnostic("unknown-option", "No such.")), 2, "No such."),
        (RulesetError(Diagnostic("bad-option", "Too big.")), 2, "Too big."),
        (RulesetError(Diagnostic("bad-option", "Too big.", PLACE)), 1, "mine.rules:1:9"),
        (OSError(errno.ENOSPC, "No space left", "game.json"), 1, "game.json: No space left."),
        (KeyboardInterrupt(), 130, "\n"),
    ],
)
def test_a_failure_becomes_a_message_and_a_status(failure, status, message, monkeypatch):
    def fail(**arguments):
        raise failure

    monkeypatch.setattr(cli.get_command(None, "list"), "callback", fail)
    result = CliRunner().invoke(cli, ["list"], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("args", [["list"], ["list", "--json"]])
def test_a_closed_pipe_is_silent(args):
    read, write = os.pipe()
    os.close(read)
    result = process(*args, stdout=write, PYTHONUNBUFFERED="")
    os.close(write)
    assert (result.returncode, result.stderr) == (1, b"")


def test_output_survives_a_terminal_that_is_not_utf8(tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text('game "Пещера 🐸 → “é”"\nplayers 2', encoding="utf-8")
    text = process("rules", str(file), PYTHONIOENCODING="ascii").stdout
    data = process("rules", str(file), "--json", PYTHONIOENCODING="ascii").stdout
    assert text.startswith(b'?????? ?? > "?"')
    assert json.loads(data)["title"] == "Пещера 🐸 → “é”"


@pytest.mark.parametrize(("no_colour", "is_red"), [("", True), ("1", False)])
def test_no_color(no_colour, is_red):
    env = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": no_colour}
    result = CliRunner().invoke(cli, ["rules", "nothing"], env=env, color=True)
    assert ("31m" in result.stderr) == is_red


def test_only_the_command_that_runs_is_imported():
    run = "cli(['diff', 'pig', 'pig'], standalone_mode=False)"
    script = f"import sys; from rulelang.cli.main import cli; {run}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [m for m in modules if m.startswith("rulelang.cli.commands.")] == [
        "rulelang.cli.commands.diff"
    ]
    assert not {"numpy", "pygls", "textual", "hypothesis", "llvmlite"} & set(modules)


def test_set_gives_a_dict():
    command = click.command()(options.set_option(lambda options: print(options)))
    assert (
        CliRunner().invoke(command, ["--set", "a=1", "--set", "b = x"]).stdout
        == "{'a': '1', 'b': 'x'}\n"
    )
    refused = CliRunner().invoke(command, ["--set", "a"])
    assert refused.exit_code == 2 and "NAME=VALUE" in refused.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("cave/pi", ["cave/pin"]),
        ("cave/pin+cave/sm", ["cave/pin+cave/small"]),
        ("my", ["my.rules", "my_games/race.rules"]),
        ("./my_games/", ["./my_games/race.rules"]),
    ],
)
def test_the_shell_completes_bundled_names_and_files(typed, offered, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_games").mkdir()
    for name in ("my.rules", "my.txt", "my_games/race.rules"):
        Path(name).touch()
    env = {"_RULELANG_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    result = CliRunner().invoke(cli, env=env | {"COMP_WORDS": f"rulelang rules {typed}"})
    assert result.stdout.split() == [f"plain,{name}" for name in offered]

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from rulelang.cli.commands import play
from rulelang.cli.table import autosave, table
from rulelang.interpreter.runtime import saves

CAVE = "play cave --seats human,greedy --seed 1"
RED_WINS = ("a1", "a2", "b1", "b2", "c1")


def actions(path):
    return list(saves.read(Path(path)).actions)


def last_question(output):
    return output[output.rindex("12  ") : output.rindex("The game is saved")]


def test_a_killed_game_goes_on_from_its_autosave_and_from_its_file(run):
    args = [sys.executable, "-m", "rulelang", *CAVE.split(), "--save", "g.json"]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(args, env=env, encoding="utf-8", **pipes) as game:
        game.stdin.write("1\n2\n")
        game.stdin.flush()
        questions = (line for line in game.stdout if "to play" in line)
        assert len([next(questions) for _ in range(3)]) == 3
        game.kill()
    assert len(actions("g.json")) == 9
    if sys.platform == "linux":
        assert [actions(path) for path in autosave.autosaves()] == [actions("g.json")]
    run("play --resume g.json", "3", "1")
    run(f"{CAVE} --save whole.json", "1", "2", "3", "1")
    assert Path("g.json").read_bytes() == Path("whole.json").read_bytes()
    assert not list(Path().rglob(".rulelang-*"))


def test_resuming_in_mid_turn_asks_the_same_player_the_same_question(run):
    left = run(f"{CAVE} --names Ann,Bo", "h9", "2")
    resumed = run("play --resume")
    assert last_question(resumed) == last_question(left) and "Ann to play" in resumed
    assert "its own rules" not in resumed


@pytest.mark.parametrize("change", [Path.unlink, lambda path: path.write_bytes(b"extends pig")])
def test_a_game_resumes_under_its_own_rules_and_says_so(run, change):
    run("play forest.rules --seats human,human --save g.json", "b2", "d2")
    change(Path("forest.rules"))
    output = run("play forest.rules --resume g.json", "a2", "c3", "d3")
    assert "forest.rules changed or went missing" in output and "under its own rules" in output
    assert "Гората е" in output and output.endswith("куче wins\n")


def test_resume_takes_the_latest_unfinished_game_or_that_of_one_ruleset(run):
    assert "no unfinished game" in run("play --resume", status=1)
    run(CAVE, "1")
    os.utime(autosave.autosaves()[0], (1, 1))
    run("play ur --seats human,human")
    run("play tictactoe --seats human,human", *RED_WINS)
    assert run("play --resume").startswith("The Royal Game of Ur")
    assert run("play cave/base --resume", "1").startswith("The Dwarves' Cave")
    assert len(autosave.autosaves()) == 2 and len(autosave.autosaves(finished=True)) == 1


def test_a_resumed_game_keeps_its_one_autosave(run):
    run(f"{CAVE} --save g.json", "1")
    run("play --resume g.json", "1")
    assert [actions(path) for path in autosave.autosaves()] == [actions("g.json")]


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges")
@pytest.mark.parametrize("more", ["", "--save link.json"])
def test_an_autosave_that_is_resumed_through_a_link_stays_the_only_one(run, more):
    run("play tictactoe --seats human,human", "a1")
    (path,) = autosave.autosaves()
    Path("link.json").symlink_to(path)
    run(f"play --resume link.json {more}", "b2")
    assert autosave.autosaves() == [path] and len(actions("link.json")) == 2


def test_only_old_finished_games_are_cleared_away(run, monkeypatch):
    monkeypatch.setattr(autosave, "_FINISHED_KEPT", 2)
    for _ in range(4):
        run("play tictactoe --seats human,human", *RED_WINS)
        run("play tictactoe --seats human,human", "a1")
    assert len(autosave.autosaves()) == 4 and len(autosave.autosaves(finished=True)) == 2


def test_seats_can_change_in_mid_game_and_the_game_cannot(run):
    run(f"{CAVE} --save g.json", "1")
    before = Path("g.json").read_bytes()
    for other in ("moles", "--seed 2", "--players 3", "--set dwarves=2"):
        assert "cannot be changed" in run(f"play {other} --resume g.json", "1", status=2)
    assert run("play --resume g.json --save h.json --seats greedy,greedy").endswith(" wins\n")
    assert Path("g.json").read_bytes() == before


def test_a_full_disk_is_told_once_and_the_last_good_save_opens(run, monkeypatch):
    run(f"{CAVE} --save g.json", "1")
    before = Path("g.json").read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        output = run("play --resume g.json", "1", "1", status=1)
        assert "No space left" in run(f"{CAVE} --save new.json", status=1)
    assert output.count("cannot be saved to g.json: No space left on device. Play goes on") == 1
    assert output.count("red to play") == 3 and "The game is saved" not in output
    assert Path("g.json").read_bytes() == before and not list(Path().rglob("*.tmp"))
    assert "red to play" in run("play --resume g.json")


@pytest.mark.parametrize("failures", [1, 4])
def test_a_save_is_not_a_move_behind_because_its_last_rename_failed(run, monkeypatch, failures):
    rename, left = os.replace, [failures]

    def scanned(draft, path):
        if Path(path).name == "g.json" and "place c1" in actions(draft) and left[0]:
            left[0] -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        rename(draft, path)

    monkeypatch.setattr(os, "replace", scanned)
    output = run("play tictactoe --seats human,human --save g.json", *RED_WINS)
    assert left == [0] and len(actions("g.json")) == 5
    assert ("cannot be saved" in output) == (failures > 1)


def test_a_game_can_be_played_with_no_data_folder(run):
    Path("data").write_bytes(b"in the way")
    output = run("play tictactoe --seats human,human", *RED_WINS)
    assert output.count("cannot be autosaved") == 1 and output.endswith("red wins\n")


def test_ctrl_c_while_a_bot_thinks_leaves_a_save_that_opens(run, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as bot:
        bot.setattr(table.Table, "_choice", interrupted)
        assert "rulelang play --resume" in run(CAVE, "h9", status=130)
    assert "blue moves a dwarf" in run("play --resume")


def test_save_replaces_no_other_file_without_asking(run, monkeypatch):
    notes = Path("notes.txt")
    notes.write_bytes(b"mine")
    assert "already exists" in run(f"{CAVE} --save notes.txt", "y", status=2)
    run(f"{CAVE} --save g.json")
    assert "another saved game" in run(f"{CAVE} --save g.json", status=2)
    for answer, is_refused in (("n", True), ("y", False)):
        with click.testing.CliRunner().isolation(input=f"{answer}\n"):
            monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
            try:
                play._confirm_replacing(notes, None)
                refused = False
            except click.Abort:
                refused = True
        assert refused == is_refused
    assert notes.read_bytes() == b"mine"


@pytest.mark.parametrize("command", ["play --resume", "play --save g.json --resume", "replay"])
def test_a_damaged_or_newer_save_is_refused_and_left_untouched(run, command):
    run(f"{CAVE} --save g.json", "1")
    good = Path("g.json").read_bytes()
    newer = json.dumps(json.loads(good) | {"version": 2}).encode()
    for data, message in ((good[:300], "cut short"), (newer, "newer rulelang")):
        Path("g.json").write_bytes(data)
        assert message in run(f"{command} g.json", "1", status=1)
        assert Path("g.json").read_bytes() == data


def test_replay_shows_each_move_and_changes_nothing(run):
    assert "No game has been finished" in run("replay", status=1)
    run("play tictactoe --seats human,human --save g.json", *RED_WINS)
    before = Path("g.json").stat().st_mtime_ns
    output = run("replay g.json")
    assert output.count("a   b   c") == 6 and "blue puts a mark on b2." in output
    assert output.endswith("red wins\n") and output == run("replay")
    assert Path("g.json").stat().st_mtime_ns == before
    run(f"{CAVE} --save h.json")
    assert run("replay h.json").endswith("the game is unfinished\n")

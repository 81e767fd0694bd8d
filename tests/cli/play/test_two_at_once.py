"""Two games never write to one file. The first is a table that this process keeps open."""

from contextlib import closing
from pathlib import Path

import pytest

from rulelang.cli.table import autosave, opening
from rulelang.cli.table.opening import Wishes
from rulelang.interpreter.runtime import files, saves

PLAY = "play tictactoe --seats human,human --seed 1"
RED_WINS = ("a1", "a2", "b1", "b2", "c1")


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(files, "_PATIENCE", 0)


def kept_open(path):
    return closing(opening.resumed_table(Path(path), Wishes()))


def tiles(path):
    return [text.split()[1] for text in saves.read(Path(path)).actions]


@pytest.mark.parametrize(
    "second",
    [
        "play --resume g.json",
        "play --resume",
        "play --resume g.json --save g.json",
        "play pig --save g.json",
    ],
)
def test_the_second_game_on_a_save_is_refused_until_the_first_is_closed(run, second):
    run(f"{PLAY} --save g.json", "a1")
    with kept_open("g.json") as first:
        first.play("b2")
        assert "is in use by a game that is still open" in run(second, "c3", status=1)
        first.play("a3")
    assert tiles("g.json") == ["a1", "b2", "a3"] == tiles(*autosave.autosaves())
    run("play --resume g.json", "c3")
    assert tiles("g.json")[-1] == "c3" and not list(Path().rglob(".rulelang-*"))


@pytest.mark.parametrize("resumed", ["g.json", ""])
def test_with_a_file_of_its_own_the_second_goes_on_as_a_copy_and_says_so(run, resumed):
    run(f"{PLAY} --save g.json", "a1")
    with kept_open("g.json") as first:
        assert "goes on as a copy" in run(f"play --save h.json --resume {resumed}", "c3")
        first.play("b2")
    assert (tiles("g.json"), tiles("h.json")) == (["a1", "b2"], ["a1", "c3"])
    assert sorted(map(tiles, autosave.autosaves())) == [["a1", "b2"], ["a1", "c3"]]


def test_a_file_does_not_take_over_an_autosave_that_is_being_played(run):
    run(f"{PLAY} --save g.json", "a1")
    with kept_open(*autosave.autosaves()) as first:
        run("play --resume g.json", "c3")
        first.play("b2")
    assert sorted(map(tiles, autosave.autosaves())) == [["a1", "b2"], ["a1", "c3"]]


def test_a_finished_game_that_is_open_stays_locked_and_is_not_cleared_away(run, monkeypatch):
    monkeypatch.setattr(autosave, "_FINISHED_KEPT", 0)
    run(PLAY, *RED_WINS[:-1])
    with kept_open(*autosave.autosaves()) as first:
        first.play("c1")
        (path,) = autosave.autosaves(finished=True)
        assert "in use" in run(f"play --resume {path}", status=1)
        run(PLAY, *RED_WINS)
        assert path.exists() and run(f"replay {path}").endswith("red wins\n")


def test_a_game_that_fails_to_open_lets_go_of_its_files(run):
    run(f"{PLAY} --save g.json", "a1")
    run("play --resume g.json --seed 2", status=2)
    run("play no_such_game --save h.json", status=1)
    assert not list(Path().rglob(".rulelang-*")) and "blue to play" in run("play --resume g.json")

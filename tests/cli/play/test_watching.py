import io
import sys
import threading
from pathlib import Path

import pytest
from in_english import plain
from rich.console import Console
from screens import in_a_loop, sitting

from rulelang.cli.table import opening
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.rewatching import Rewatcher
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.playing import LineGame
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim

PEOPLE = ("human", "human")
GAME = ("add many=1", "add many=2", "add many=3", "add many=1")


def edit(old, new, name="race.rules"):
    """As editors save: a new file takes the old one's name."""
    text = Path(name).read_text("utf-8")
    assert old in text
    Path("draft").write_text(text.replace(old, new), "utf-8")
    Path("draft").replace(name)


class Author:
    def __init__(self, *actions, ruleset="race.rules", **asked):
        wishes = Wishes(ruleset=ruleset, **{"seats": PEOPLE, "backend": "python"} | asked)
        self.table = opening.new_table(wishes)
        self.rewatcher = Rewatcher(self.table, wishes)
        for action in actions:
            self.table.play(action)

    @property
    def played(self):
        return self.table.match.texts()

    def saves(self, *change):
        assert not (self.rewatcher.has_changed() or self.rewatcher.has_changed())
        edit(*change)
        return self.is_told()

    def is_told(self):
        assert self.rewatcher.has_changed() or self.rewatcher.has_changed()
        self.table = self.rewatcher.take_up(self.table)
        return plain(self.table.notices[0])


def test_a_game_goes_on_under_a_parent_s_new_rules_with_its_seed_and_its_file():
    Path("mine.rules").write_text('extends "race.rules"\n', "utf-8")
    author = Author(*GAME, ruleset="mine.rules", save=Claim(Path("g.json")))
    old = author.table
    assert "The whole game is kept." in author.saves("1..3", "1..4")
    assert author.played == GAME and len(author.table.state.actions()) == 4
    assert author.table.match.seed == old.match.seed and author.table.revision > old.revision
    old.close()
    author.table.play("add many=4")
    assert saves.restore(Path(), saves.read(Path("g.json"))).texts() == (*GAME, "add many=4")
    assert len(autosaves()) == 1


def test_what_is_dropped_is_kept_on_disk_and_comes_back_unless_somebody_has_moved():
    author = Author(*GAME, seats=("human", "random"))
    told = author.saves("1..3", "1..2")
    assert "Actions kept: 2 of 4. The next, `add many=3`, is no longer legal." in told
    assert [saves.read(path).actions for path in autosaves() if str(path) in told] == [GAME]
    assert "kept: 1 of 4" in author.saves("1..2", "1..1") and len(autosaves()) == 2
    author.table.advance()
    assert "The whole game is back." in author.saves("1..1", "1..3")
    assert author.played == GAME and len(autosaves()) == 1

    author.saves("1..3", "1..2")
    author.table.play("add many=2")
    assert "The whole game is kept." in author.saves("1..2", "1..3")
    assert {saves.read(path).actions for path in autosaves()} == {GAME, (*GAME[:2], "add many=2")}


def test_a_game_is_not_cut_short_where_no_copy_can_be_kept(home):
    (home / "data").write_bytes(b"")
    author = Author(*GAME, save=Claim(Path("g.json")))
    with pytest.raises(RulesetError, match="no copy"):
        author.saves("1..3", "1..2")
    assert author.played == saves.read(Path("g.json")).actions == GAME


def test_a_broken_failing_or_deleted_file_leaves_the_old_table_whole():
    author, text = Author(*GAME), Path("race.rules").read_text("utf-8")
    with pytest.raises(RulesetError, match=r"race\.rules:11"):
        author.saves("+= many", "+= mny")
    with pytest.raises(RulesetError, match="50"):
        author.saves("+= mny", "+= many * 50")
    Path("race.rules").unlink()
    with pytest.raises(RulesetError, match="There is no file"):
        author.is_told()
    author.table.play("add many=1")
    assert len(saves.read(autosaves()[0]).actions) == 5
    Path("race.rules").write_text(text, "utf-8")
    assert "The whole game is kept." in author.is_told()


def test_a_game_may_end_sooner_and_a_finished_one_go_on():
    author = Author(*GAME)
    assert "The game now ends there." in author.saves("= 10", "= 4")
    assert author.table.state.winners == ("red",)
    author.saves("= 4", "= 5")
    assert author.played == GAME and not author.table.is_finished
    assert autosaves(finished=True) == []


def test_seats_and_chosen_options_last_as_long_as_the_rules_allow_and_then_come_back():
    author = Author(seats=("human",) * 3, names=("A", "B", "C"), options={"goal": "20"})
    author.saves("= 10", "= 12")
    assert author.table.match.game.options["goal"] == 20
    assert "The option goal can no longer be 20." in author.saves("3..30", "3..15")
    assert "The game is now for 2 players." in author.saves("players 2..3", "players 2 of x, y")
    assert author.table.people == ("x", "y") and author.table.match.game.options["goal"] == 12
    author.saves("3..15", "3..30")
    author.saves("players 2 of x, y", "players 2..4")
    assert [seat.name for seat in author.table.setting.seats] == ["A", "B", "C"]
    assert author.table.match.game.options["goal"] == 20


def test_the_notice_names_no_hidden_action():
    Path("mine.rules").write_text("extends rock_paper_scissors/base\n# end\n", "utf-8")
    author = Author("throw sign=rock", ruleset="mine.rules")
    ban = 'rule ban "No rock.":\n    block throw if sign == rock'
    told = author.saves("# end", ban, "mine.rules")
    assert "Actions kept: 0 of 1." in told and "rock" not in told


def test_a_save_of_a_translation_is_taken_up(run):
    author = Author()
    run("translate race.rules --lang ru")
    author.is_told()
    told = author.saves('text = ""', 'text = "Гонка', "race.ru.toml")
    assert "A translation needs mending. race.ru.toml:" in told
    assert "mending" not in author.saves("Гонка", 'Гонка"', "race.ru.toml")
    assert SeatView(author.table, None, language="ru").backdrop.title == "Гонка"


def test_a_resumed_game_takes_up_the_file_and_its_new_default_at_once(run):
    run("play race.rules --seats human,human --save g.json", "3", "1")
    edit("= 10", "= 4")
    output = run("play --resume g.json --watch", "1")
    assert "own rules" not in output and output.endswith("red wins\n")
    assert "nothing to watch" in run("play tictactoe --watch")


class Typist(io.StringIO):
    """Between lines, they save the ruleset and wait until that has been answered."""

    def __init__(self, out, *steps):
        self._out, self._steps = out, iter(steps)

    def isatty(self):
        return True

    def readline(self):
        while not isinstance(step := next(self._steps, ""), str):
            old, new, awaited = step
            self._out.awaited = awaited
            edit(old, new)
            assert self._out.has_come.acquire(timeout=60)
        return step and f"{step}\n"


class Paper(io.StringIO):
    awaited, has_come = None, threading.Semaphore(0)

    def write(self, text):
        if self.awaited and self.awaited in text:
            self.awaited = None
            self.has_come.release()
        return super().write(text)


def test_line_mode_takes_saves_up_while_it_waits_and_outlasts_a_failing_rule(monkeypatch, capsys):
    monkeypatch.setattr("rulelang.cli.terminal.lines.playing.POLL_SECONDS", 0.01)
    author, paper = Author(), Paper()
    typist = Typist(
        paper,
        ("+= many", "+= mny", "old rules stay"),
        ("+= mny", "+= many * 20", "red> "),
        "3",
        ("* 20", "* 5", "red> "),
        "3",
        ("* 5", "* 1", "blue> "),
        "quit",
    )
    monkeypatch.setattr(sys, "stdin", typist)
    game = LineGame(Console(file=paper), author.table, print, "en", author.rewatcher)
    game.run("")
    errors, output = capsys.readouterr().err, paper.getvalue()
    assert "race.rules:11" in errors and "out-of-range" in errors
    assert output.index("Mend it") < output.index("red wins") < output.rindex("blue to play")
    assert game.table.match.texts() == ("add many=3",)


@in_a_loop
async def test_the_screen_stops_a_bot_for_new_rules_and_shows_an_error(monkeypatch):
    monkeypatch.setattr("rulelang.cli.terminal.screen.app.POLL_SECONDS", 1_000)

    async def saves(*change):
        edit(*change)
        for _ in range(3):
            player.app.look_for_saves()
        await player.wait()
        await player.wait()

    async with sitting("race.rules", seats=("human", "greedy"), watch=True) as player:
        await player.sets_a_bot_thinking("3")
        await saves("1..3", "3..4")
        assert len(player.played) == 2 and "add many 4" in player.sees("Choices")
        assert [note.message for note in player.app._notifications] == [
            "The new rules are in force. The whole game is kept."
        ]
        await saves("+= many", "+= mny")
        assert "The old rules stay" in player.sees() and "race.rules:11" in player.sees()
        await saves("+= mny", "+= many * 11")
        assert "The old rules stay" not in player.sees() and "wins!" in player.sees("#prompt")

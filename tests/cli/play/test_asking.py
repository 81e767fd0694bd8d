"""Questions, lists, handfuls and the panels, at the table without a screen and in line mode."""

import io
import json
from functools import cache
from pathlib import Path

import pytest
from in_english import plain
from rich.console import Console

from rulelang.cli.drawing.colours import NAMED
from rulelang.cli.table import lobby
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.lines.playing import LineGame
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Seat, Setting

FAIR = str(Path(__file__).parent / "games" / "fair.rules")
THREE = "fair.rules --seats human,human,human --dice table"


@cache
def loaded(name):
    return Game.load(name, backend="python")


class Sitter:
    """Knows only what the scene says."""

    def __init__(self, name, *actions):
        game = loaded(name)
        seats = tuple(Seat(player, "human") for player in game.players)
        self.table = Table(Match(game, 1), Setting(seats, dice="table", repeatable=True))
        self._seat = HotSeat(self.table)
        for action in actions:
            self.table.play(action)

    @property
    def view(self):
        return self._seat.view

    @property
    def asked(self):
        return self.view.scene().question

    @property
    def last(self):
        return str(self.table.match.actions[-1])

    def words(self, phrases):
        return plain(phrases, self.view.backdrop.names)

    def labels(self, **like):
        alike = (b for b in self.asked.buttons if all(getattr(b, n) == like[n] for n in like))
        return [self.words(button.label) for button in alike]

    def press(self, *labels):
        """Of equal buttons, the first that is not ticked."""
        for label in labels:
            buttons = enumerate(self.asked.buttons)
            alike = [(b.is_ticked, n) for n, b in buttons if self.words(b.label) == label]
            reply = self.view.press(min(alike)[1])
        return reply and self.words(reply.sentence)

    def beside(self, seat):
        standing = self.view.scene().standings[seat]
        return [self.words(part) for part in (standing.heading, *standing.holdings)]


@pytest.mark.parametrize(
    ("move", "question", "labels", "action"),
    [
        ("leave", "Skye, go home?", ["yes", "no"], "go_home=no"),
        ("declare", "Skye: Which suit is best?", ["clubs ♣: 1", "hearts ♥: 1"], "best=red_hearts"),
        ("bet", "Skye, choose the sum of money.", ["2", "3", "5"], "sum_of_money=5"),
        ("greet", "Skye, choose the friend.", ["rose", "moss"], "friend=moss"),
    ],
)
def test_a_question_is_asked_in_words(move, question, labels, action):
    sitter = Sitter(FAIR, move)
    assert sitter.words(sitter.asked.instruction) == question and sitter.labels() == labels
    assert sitter.press(labels[-1]) is None and sitter.last == action
    sitter.view.undo()
    assert sitter.words(sitter.asked.instruction) == question


def test_a_tile_is_chosen_on_the_board_and_a_piece_there_or_by_name():
    sitter = Sitter(FAIR, "ride")
    assert sitter.asked.open == {"d1": 0, "e1": 0} and sitter.view.pick_tile("b1").is_refusal
    assert sitter.view.pick_tile("e1") is None and sitter.last == "stall=e1"
    sitter = Sitter(FAIR, "luck", "event=trick")
    assert sitter.labels() == ["rose's little horse on b1", "moss's little horse on c1"]
    assert sitter.asked.reminder == "Swap with a rival."
    assert "event trick Swap with a rival." in sitter.words(sitter.view.scene().counters)
    assert sitter.view.pick_tile("c1") is None and sitter.last == "victim=moss/pony/c1"


def test_a_pit_and_a_point_are_picked_on_the_board_and_a_larger_die_is_no_dearer():
    sitter = Sitter("kalah")
    assert sitter.asked.open == dict.fromkeys("123456", 0)
    assert sitter.view.pick_tile("3") is None and sitter.table.match.actions[0].move == "sow"
    assert plain(sitter.view.pick_tile("3").sentence) == "That cannot be picked."
    assert plain(sitter.view.enter("3").sentence) == "`pit` can be 1, 2, 4, 5 or 6 here, not 3."
    sitter = Sitter("backgammon", "dice=3,5")
    sitter.view.pick_tile("13")
    assert sitter.asked.open == {"10": 0, "8": 0}
    assert sitter.view.pick_tile("8") is None and sitter.last == "advance 13-8 pips=5"


def test_only_what_can_still_become_a_legal_list_can_be_ticked():
    sitter = Sitter("shut_the_box", "dice=3,5")
    assert sitter.labels(is_open=True) == list("12345678")
    sitter.press("1")
    assert sitter.labels(is_open=True) == list("123457")
    assert sitter.press("6") == "That does not go with what is ticked."
    assert "add up" in sitter.press("2", "shut 1 2") and sitter.last == "dice=3,5"
    sitter.view.go_back()
    assert sitter.labels(is_ticked=True) == ["1"]
    assert sitter.press("4", "3", "shut 1 3 4") is None and sitter.last == "shut numbers=1,3,4"


def test_equal_elements_and_two_lists_in_one_move():
    sitter = Sitter(FAIR)
    sitter.press("split…", "5", "5")
    assert sitter.labels(does="tick", is_open=True) == ["5", "5"]
    sitter.press("split 5 5")
    assert sitter.labels() == ["2", "split none"]
    sitter.press("2", "split 2")
    assert sitter.last == "split mine=5,5 yours=2"


def test_tiles_are_ticked_on_the_board():
    sitter = Sitter(FAIR)
    for tile in ("e1", "d1", "e1"):
        assert sitter.view.pick_tile(tile) is None
    assert sitter.asked.ticked == ("d1",)
    sitter.press("e1", "tour d1 e1")
    assert "been to d1 e1" in sitter.beside(0)


@pytest.mark.parametrize(
    "way", [(FAIR,), (FAIR, "luck", "trick"), (FAIR, "leave"), ("yacht", "dice=2,2,3,5,5")]
)
def test_any_hint_leaves_one_button_to_press(way, monkeypatch):
    sitter = Sitter(*way)
    for action in sitter.table.state.actions():
        monkeypatch.setattr(sitter.table, "hint", lambda action=action: action)
        advice = sitter.view.hint()
        sitter.view.press([button.action for button in sitter.asked.buttons].index(advice.action))
        assert sitter.last == str(action)
        sitter.view.undo()


def test_real_dice_are_entered_one_by_one_and_kept_ones_stay_in_sight():
    def tray():
        (only,) = sitter.view.scene().trays
        return [(die.pips, die.is_kept) for die in only.dice]

    sitter = Sitter("yacht")
    assert sitter.labels() == list("123456")
    sitter.press(*"52531")
    sitter.press("5", "5", "keep 5 5")
    assert tray() == [(5, True), (5, True)]
    sitter.press(*"564")
    assert tray() == [(4, False), (5, True), (5, True), (5, False), (6, False)]
    assert sitter.labels(is_ticked=True) == ["5", "5"]
    assert {"score fives: 15", "score choice: 25", "score yacht: 0"} < set(sitter.labels())
    sitter.press("score fives: 15")
    (sheet,) = sitter.view.scene().sheets
    assert [(row.key, plain(row.cells[0])) for row in sheet.rows if row.cells[0]] == [
        ("fives", "15")
    ]


def test_the_panels_speak_the_game_s_words_and_keep_its_secrets():
    sitter = Sitter(FAIR, "declare", "red_hearts", "bet", "5", "greet", "rose")
    scene = sitter.view.scene()
    assert sitter.beside(0) == ["Skye", "Far 1"]
    assert sitter.beside(1) == ["rose", "Far 2", "misses a turn"]
    assert [*map(plain, scene.counters)] == ["Pot 10", "trumps ♥", "stake 5", "event left: 2 cards"]
    assert scene.board.tiles["d1"].figures == ("4",)
    assert plain(scene.descriptions["d1"]) == "d1: Toll 4"
    assert plain(scene.descriptions["a1"]) == "a1: Skye little horse"
    assert [plain(entry.label) for entry in scene.legend] == ["little horse", "Toll", "last move"]


def test_the_menu_has_a_seat_s_own_name_and_colour():
    preview = lobby.preview(FAIR)
    assert preview.colours[:2] == (("Skye", NAMED["blue"]), ("rose", "#aa3355"))
    assert plain(preview.facts) == "3 players, from age 5, 10 to 20 minutes"


def test_answers_are_typed_as_shown_and_survive_a_resume_and_a_replay(run):
    run(f"play {THREE} --names ,Ann --save g.json", "greet", "ann", "declare")
    run("play --resume g.json", "hearts", "leave", "n", "undo", "y", "luck", "trick")
    output = run("play --resume g.json", "Skye's little horse on a1", "leave", "yes")
    assert json.loads(Path("g.json").read_text(encoding="utf-8"))["actions"] == [
        *("greet", "friend=rose", "declare", "best=red_hearts", "leave", "go_home=yes"),
        *("luck", "event=trick", "victim=sky/pony/a1", "leave", "go_home=yes"),
    ]
    assert "1 Skye's little horse on a1" in output and "tally" not in output
    for ending in (output, run("replay g.json")):
        assert ending.splitlines()[-2:] == ["1st Skye, 2nd moss, 3rd Ann.", "Skye wins"]


def test_a_handful_and_its_lists_take_a_line_each(run):
    lines = ["1 2", "52253", "keep 666", "keep 55", "5 1 5", "four of a kind"]
    output = run("play yacht --dice table", *lines)
    assert "`1 2` cannot be rolled now. Roll 5 dice" in output and "Roll 3 dice" in output
    assert "1-17 keep: type which, as in `keep 5 5`, or `keep none`" in output
    assert "not 6,6,6" in output and "(kept 5 5)" in output and "four_of_a_kind (20)" in output
    assert "total 20" in output and max(map(len, output.splitlines())) < 200


def test_a_placing_on_nearly_every_tile_names_only_the_exceptions(run):
    output = run("play go --seats human,human", "a2", "i9", "b1")
    assert "1-81 place: any empty tile, such as e5\n  82 pass" in output
    assert "1-77 place: any empty tile but a1," in output


@pytest.mark.parametrize(
    ("way", "line", "action"),
    [
        ((FAIR, "bet"), "3", "sum_of_money=3"),
        (("kalah", "3"), "4", "sow pit=4"),
        (("yacht", "dice=2,2,3,5,5"), "5", "keep kept=5"),
    ],
)
def test_on_a_terminal_a_number_that_is_not_listed_means_itself(way, line, action, monkeypatch):
    typed, sitter = io.StringIO(f"{line}\n"), Sitter(*way)
    monkeypatch.setattr(typed, "isatty", lambda: True, raising=False)
    monkeypatch.setattr("sys.stdin", typed)
    LineGame(Console(file=io.StringIO()), sitter.table, print).run("")
    assert sitter.last == action


def test_the_list_gives_ages_and_minutes_to_a_terminal_and_as_json(run, monkeypatch):
    listed = {entry["name"]: entry for entry in json.loads(run("list --json"))}
    assert (listed["cave/pin"]["age"], listed["cave/pin"]["minutes"]) == (5, [15, 30])
    assert "from age" not in run("list")
    monkeypatch.setattr(Console, "is_terminal", True)
    assert "from age 5, 15 to 30 min" in run("list")

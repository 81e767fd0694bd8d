"""Cards, secrets and the curtain in line mode, and the sides of a replay."""

import io
import os
import re
import sys
from pathlib import Path

import pytest
from playing import WITH_SECRETS
from rich.console import Console
from screens import among, dealt, hand

from rulelang.cli.output.encoding import make_streams_forgiving
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.playing import LineGame
from rulelang.interpreter.runtime import saves

CLEAR = "\x1b[H\x1b[2J\x1b[3J"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typed(monkeypatch):
    def play(table, *lines, term="xterm", width=80, keyboard=None):
        """All that is sent to a terminal without colours."""
        monkeypatch.setattr(sys, "stdin", keyboard or Keyboard("".join(f"{n}\n" for n in lines)))
        out = Console(
            file=io.StringIO(),
            force_terminal=True,
            color_system=None,
            markup=False,
            width=width,
            height=24,
            legacy_windows=False,
            _environ={"TERM": term},
        )
        LineGame(out, table, lambda: None).run("")
        return out.file.getvalue()

    return play


def test_the_screen_and_its_scroll_back_are_cleared_between_people_and_on_leaving(typed):
    table = dealt("crazy_eights")
    output = typed(table, "", "piles", "draw", "", "", "all", "undo", "no", "quit")
    first, second, third = output.split(CLEAR)
    in_sight = [
        [seat for seat in ("red", "blue") if among(hand(table, seat), part)]
        for part in (
            first.partition("Press Enter.")[0],
            first,
            second.partition("Press")[0],
            second,
            third,
        )
    ]
    assert in_sight == [[], ["red"], [], ["blue"], []]
    assert "red, have a last look." in first and "red draws a card." in second
    assert "red, may blue take back" in third
    assert typed(dealt("crazy_eights"), "", "quit").endswith(CLEAR)


def test_a_terminal_that_cannot_be_cleared_is_scrolled_past(typed):
    table = dealt("crazy_eights")
    output = typed(table, "", "♦4", term="dumb")
    assert "\x1b" not in output and "Pass the screen to blue." in output
    assert among(hand(table, "red"), output)
    assert not among(hand(table, "red"), "\n".join(output.splitlines()[-72:]))


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_an_enter_that_was_typed_ahead_does_not_lift_the_curtain(typed):
    keys, terminal = os.openpty()

    class Slow(io.TextIOWrapper):
        def readline(self):
            os.write(keys, b"quit\n")
            return super().readline()

    os.write(keys, b"\n")
    os.read(keys, 2)  # Its echo shows that it has arrived.
    table = dealt("crazy_eights")
    with Slow(io.FileIO(terminal), encoding="utf-8") as keyboard:
        output = typed(table, keyboard=keyboard)
    os.close(keys)
    assert "Pass the screen to red." in output and not among(hand(table, "red"), output)


def test_one_person_gets_no_curtain_and_sees_both_cards_before_a_bot_moves(typed):
    output = typed(dealt("memory", seats=("human", "random")), "a4", "c4")
    assert "Press Enter" not in output and CLEAR not in output
    assert re.search(r"^4 \W*☀\W*▒\W*♣", output.partition("blue turns up")[0], re.MULTILINE)


def test_a_hand_of_25_keeps_to_the_width_and_marks_what_can_be_played(typed):
    table = dealt("crazy_eights", *["draw"] * 36, seed=5)
    shown = typed(table, "", width=60).partition("red's hand (25)")[2].partition("\n\n")[0]
    assert among(hand(table, "red"), shown) == hand(table, "red")
    assert shown.count("(") == len(table.state.actions()) - 1
    assert max(map(len, shown.splitlines())) <= 60


def test_a_typed_number_is_the_card_that_bears_it(typed):
    table = dealt("ludo/cards")
    count = len(table.match.actions)
    assert hand(table, "red") == ["1", "1", "1", "4", "5"]
    output = typed(table, "", "3", "4")
    assert "lay  1  4  5" in output and str(table.match.actions[count]) == "lay 4"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("ruleset", WITH_SECRETS)
def test_what_is_listed_is_short_and_can_be_typed_as_it_stands(ruleset, encoding):
    table = dealt(ruleset)
    for _ in range(2):
        view, count = SeatView(table, table.state.player, encoding), len(table.match.actions)
        lines = [
            line.plain for line in NumberedActions(view.scene(), 80, for_person=True).in_brief()
        ]
        assert len(lines) <= 4
        last = re.split(r"as in | to |  ", lines[-1])[-1].strip()
        assert view.enter(re.sub(r"^\d+ ", "", last)) is None
        assert len(table.match.actions) == count + 1
        while not (table.waits_for_person or table.is_finished):
            table.advance()


@pytest.mark.parametrize("ruleset", WITH_SECRETS)
def test_in_ascii_no_sign_is_lost(ruleset, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n" * 3))
    for name in ("stderr", "stdout"):
        monkeypatch.setattr(sys, name, stream := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    make_streams_forgiving()
    LineGame(Console(file=stream, markup=False), dealt(ruleset), lambda: None).run("")
    stream.seek(0)
    output = stream.read()
    assert "red> 1" in output and not re.search(r"(?<![a-z])\?", output)


@pytest.fixture
def saved():
    def save(table):
        text = saves.as_text(saves.Save.of(table.match, table.setting))
        Path("g.json").write_text(text, encoding="utf-8")
        return table

    return save


def test_a_replay_shows_the_side_that_is_asked_for(run, saved):
    table = saved(dealt("crazy_eights", "draw", "draw"))

    def in_sight(options):
        output = run(f"replay g.json {options}")
        return [seat for seat in ("red", "blue") if among(hand(table, seat), output)]

    assert in_sight("--seat red") == ["red"] and in_sight("--seat BLUE") == ["blue"]
    assert in_sight("--seat all") == ["red", "blue"]
    assert in_sight("--seat onlooker") == in_sight("") == []
    assert run("replay g.json").count("stock (") == 3
    assert "Choose from: red, blue, onlooker, all" in run("replay g.json --seat pink", status=2)


def test_a_plain_replay_spoils_no_game_that_can_go_on(run, saved):
    saved(dealt("crazy_eights", seats=("random", "human")))
    assert "As blue saw it." in run("replay g.json")
    saved(dealt("rock_paper_scissors", 0, 1))
    assert "Every secret is shown." in run("replay g.json")

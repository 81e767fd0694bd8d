"""What goes wrong around a table: impatience, restarts, damaged files and faults of the program."""

import asyncio
import json
import signal
import webbrowser
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from seats import Seat, words

from rulelang.cli.main import cli
from rulelang.cli.table import opening
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.web import serving
from rulelang.cli.web.framing import Framer
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.seating import Seating, read_seating

ZOO = Path(__file__).with_name("zoo.rules")
PEOPLE = ("human", "human")


def win(seat):
    for tile in ("a1", "b1", "a2", "b2", "a3"):
        seat.act("tile", tile=tile)


def test_a_hint_comes_though_it_is_tapped_again_meanwhile(server):
    hall = server("tictactoe", seats=PEOPLE)
    may_answer, jobs = asyncio.Event(), []

    async def think(job):
        jobs.append(job)
        await may_answer.wait()
        return "place c3" if job.actions else "place a1"

    hall.first.bots = SimpleNamespace(run=think)
    both = Seat(hall.address, hall.first.name)
    for tap in ({"do": "hint"}, {"do": "tile", "tile": "a1"}, {"do": "hint"}, {"do": "hint"}):
        both.act(**tap)
    hall.call(may_answer.set)
    assert both.until(lambda parts: parts["advice"]).parts["advice"]["tile"] == "c3"
    assert len(jobs) == 2


def test_a_shared_screen_is_covered_when_another_device_asks_to_undo(server, home):
    (home / "three.rules").write_text(
        ZOO.read_text("utf-8").replace("players 2", "players 3"), encoding="utf-8"
    )
    hall = server("three.rules", seats=("human",) * 3, lan=True, seed=1)
    red, shared = (Seat(hall.address, hall.first.name) for _ in range(2))
    for seat in ("blue", "green"):
        shared.act("sit", seat=seat, name="")
    red.until(lambda parts: parts["can"]["pick"] and red.held["green"] == "there")
    buttons = red.parts["question"]["buttons"]
    red.act("press", button=next(n for n, button in enumerate(buttons) if button["isOpen"]))
    shared.until(lambda parts: parts["curtain"]).act("pass")
    assert shared.parts["seat"] == "blue"
    red.act("undo")
    assert shared.until(lambda parts: parts["request"]).parts["seat"] is None


def test_new_rules_that_fail_tell_an_onlooker_nobodys_cards(server, home):
    def save(text):
        (home / "mine.rules").write_text(ZOO.read_text("utf-8") + text, encoding="utf-8")

    save("")
    hall = server("mine.rules", seats=("human", "random"), watch=True, seed=1)
    red, watcher = (Seat(hall.address, hall.first.name) for _ in range(2))
    red.until(lambda parts: parts["can"]["pick"])
    save('var n: 0..1\nrule fault "It fails.":\n    block lay if 6 // n == 1\n')
    assert "mine.rules:" in watcher.until(lambda parts: parts["mistake"]).parts["mistake"]
    hand = [card.face["beast"] for card in hall.first.table.state.position.piles["red.hand"]]
    assert len(hand) == 3 and [beast for beast in hand if beast in "".join(watcher.heard)] == []


def test_an_open_seat_stays_open_when_the_colours_are_changed(server, home):
    def save(players):
        text = ZOO.read_text("utf-8").replace("players 2", f"players 2 of {players}")
        (home / "mine.rules").write_text(text, encoding="utf-8")

    save("red, blue")
    hall = server("mine.rules", seats=PEOPLE, lan=True, watch=True)
    first = Seat(hall.address, hall.first.name)
    save("blue,  red")
    first.until(lambda parts: parts["seats"][0]["player"] == "blue")
    assert first.held == {"blue": "here", "red": "open"}


def fail(*_):
    raise KeyError("a secret")


def test_a_fault_in_a_bot_or_a_hint_is_told_and_the_table_goes_on(server, caplog):
    hall = server("tictactoe", seats=("human", "random"))
    red, bots = Seat(hall.address, hall.first.name), hall.first.bots
    hall.first.bots = SimpleNamespace(run=fail)
    news = red.act("hint")
    assert "rulelang itself" in (news.get("failure") or red.listen().news["failure"])
    red.act("tile", tile="a1")
    assert "rulelang itself" in red.until(lambda parts: parts["failure"]).parts["failure"]
    hall.first.bots = bots
    red.act("undo")
    red.act("tile", tile="a1")
    red.until(lambda parts: parts["can"]["pick"])
    assert "a secret" in caplog.text and "a secret" not in "".join(red.heard)


def test_a_frame_that_cannot_be_made_is_told_to_each_page_and_logged_once(
    server, monkeypatch, caplog
):
    hall = server("tictactoe")
    monkeypatch.setattr(Framer, "frame", fail)
    for _ in range(2):
        assert "cannot be shown" in Seat(hall.address, hall.first.name).frame["why"]
    assert len(caplog.records) == 1


def test_the_evenings_score_outlasts_the_table(server):
    hall = server("tictactoe", seats=PEOPLE)
    both = Seat(hall.address, hall.first.name)
    win(both)
    both.act("rematch")
    hall.call(hall.close)
    again = Seat(server().address, hall.first.name, both.token)
    assert words(again.parts["evening"]) == "Wins after 1 game: red 1, blue 0."


def test_the_rematch_of_a_resumed_game_does_not_lead_to_an_earlier_one(server):
    hall = server("tictactoe", seats=PEOPLE)
    both = Seat(hall.address, hall.first.name)
    win(both)
    both.act("rematch")
    other = server()
    other.call(other.set_up, opening.resumed_table(autosaves(finished=True)[0], other.wishes))
    Seat(other.address, other.first.name, both.token).act("rematch")
    assert read_seating(other.first.name).rematch == ""


def test_a_kill_between_the_file_and_the_autosave_leaves_one_table(home):
    CliRunner().invoke(cli, ["play", "tictactoe", "--save", "game.json"], input="a1\n")
    (path,) = autosaves()
    save = json.loads(path.read_bytes())
    path.write_text(json.dumps(save | {"actions": save["actions"][:-1]}), encoding="utf-8")
    table = opening.resumed_table(home / "game.json", opening.Wishes())
    table.close()
    assert table.saver.name == path.stem and len(table.match.actions) == 2


def test_a_game_of_guests_alone_can_be_opened_again_by_them():
    hall = Hall(opening.Wishes(), None, None)
    Seating("", {"red": "guest"}).write("game")
    assert hall.may_open("game", Device("guest", is_local=False))


@pytest.mark.parametrize(
    "damage",
    [
        {"holders": []},
        {"holders": {"red": "", "blue": None}},
        {"evening": {"games": 1e999, "wins": []}},
        {"evening": {"games": 1, "wins": [1]}},
    ],
)
def test_damaged_seats_are_open(home, damage):
    Seating("", {"red": "guest"}).write("game")
    path = home / "data" / "rulelang" / "seats" / "game.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage), encoding="utf-8")
    assert read_seating("game") == Seating()


def test_a_save_that_cannot_go_on_is_said_to_be_damaged(server):
    CliRunner().invoke(cli, ["play", str(ZOO)], input="")
    (path,) = autosaves()
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"dice": "table"}), encoding="utf-8")
    assert "is damaged" in Seat(server().address, path.stem).frame["why"]


@pytest.mark.skipif(not hasattr(signal, "pthread_sigmask"), reason="Windows has no such mask.")
def test_a_worker_is_deaf_to_ctrl_c_from_its_start(server, workers):
    held = partial(signal.pthread_sigmask, signal.SIG_BLOCK, [])
    hall = server()
    assert signal.SIGINT in hall.call(workers.run, held) - hall.call(held)


@pytest.mark.parametrize(
    ("browser", "chosen", "opens"),
    [
        (webbrowser.BackgroundBrowser("xdg-open"), "", True),
        (webbrowser.GenericBrowser("lynx"), "", False),
        (webbrowser.GenericBrowser("mine"), "mine", True),
        (None, "", False),
    ],
)
def test_a_browser_for_text_is_not_opened(monkeypatch, browser, chosen, opens):
    def get():
        if not browser:
            raise webbrowser.Error
        browser.open = opened.append
        return browser

    opened = []
    monkeypatch.setattr(webbrowser, "get", get)
    monkeypatch.setenv("BROWSER", chosen)
    serving.open_browser("address")
    assert opened == ["address"] * opens


def test_the_hosts_link_can_be_followed_from_another_device(capsys):
    hall, listener = Hall(opening.Wishes(), None, "http://home:1/"), serving.listen(0, is_lan=False)
    with listener.socket:
        serving._announce(hall, listener)
    assert f"http://home:1/host/{hall.host_key}" in capsys.readouterr().out

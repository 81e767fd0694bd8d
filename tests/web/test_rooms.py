"""Devices at one table, with no browser."""

import asyncio
import gc
import hashlib
import os
import signal
import threading
import time
import weakref
from multiprocessing import active_children
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from seats import Seat, words

from rulelang.cli.main import cli
from rulelang.cli.table import family, opening, pondering
from rulelang.cli.table import table as tables
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.web import hall as halls
from rulelang.cli.web import room as rooms
from rulelang.cli.web.guards import Device
from rulelang.interpreter.runtime import saves

PEOPLE = ("human", "human")


def two_devices(server, ruleset, **asked):
    hall = server(ruleset, seats=PEOPLE, lan=True, **asked)
    red, blue = (Seat(hall.address, hall.first.name) for _ in range(2))
    blue.act("sit", seat="blue", name="Boris")
    red.until(lambda _: red.held["blue"] == "there")
    return hall, red, blue


def played(hall):
    return list(hall.first.table.match.texts())


def test_one_browser_gets_all_the_people_unless_others_may_join(server):
    for lan, blue in ((False, "here"), (True, "open")):
        hall = server("tictactoe", seats=PEOPLE, lan=lan)
        first = Seat(hall.address, hall.first.name)
        assert first.held == {"red": "here", "blue": blue}
        assert bool(first.parts["join"]) == lan


def test_a_seat_is_freed_by_its_holder_or_the_host_and_all_are_told(server):
    hall, red, blue = two_devices(server, "tictactoe")
    assert family.remembered() == ("Boris",)
    assert saves.read(autosaves()[0]).setting.seats[1].name == "Boris"
    assert red.act("leave", seat="blue")["reply"]["isRefusal"]
    assert blue.act("sit", seat="blue", name="a\nb")["reply"]["isRefusal"]
    hall.hosts.add(hashlib.sha256(red.token.encode()).hexdigest())
    red.act("leave", seat="blue")
    blue.until(lambda _: blue.held["blue"] == "open")
    assert [words(notice) for notice in blue.news["notices"]] == ["The seat of Boris is free."]
    red.act("leave", seat="red")
    assert red.held == {"red": "open", "blue": "open"}


def test_on_several_screens_an_undo_is_asked_for_and_can_be_withdrawn(server):
    hall, red, blue = two_devices(server, "tictactoe")
    red.act("tile", tile="a1")
    red.act("undo")
    assert red.act("consent", agrees=True)["reply"]["isRefusal"]
    red.act("consent", agrees=False)
    assert not red.parts["request"] and len(played(hall)) == 1
    red.act("undo")
    blue = Seat(hall.address, hall.first.name, blue.token)
    assert blue.parts["request"]["asksUs"]
    blue.act("consent", agrees=True)
    assert played(hall) == []


def test_no_second_table_has_the_seed_of_the_first(server):
    hall = server("tictactoe", seed=7)
    second = hall.call(hall.start, hall.wishes, Device("guest", is_local=False), [0])
    assert hall.first.table.match.seed == 7 != second.table.match.seed


def test_each_device_reads_its_own_language(server):
    hall = server("cave", seed=1)
    titles = [Seat(hall.address, hall.first.name, language=x).parts["table"] for x in ("en", "ru")]
    assert titles[0]["title"] == "The Dwarves' Cave" and not titles[1]["title"].isascii()


def test_play_waits_for_the_die_and_then_for_the_players_page(server):
    hall = server("snakes", seats=("human", "random"), seed=1)
    red, watcher = (Seat(hall.address, hall.first.name) for _ in range(2))
    assert watcher.act("roll")["reply"]["isRefusal"]
    assert red.parts["can"]["roll"] and played(hall) == []
    red.act("roll")
    red.until(lambda parts: parts["can"]["pick"])
    red.is_showing = False
    red.act("tile", tile=hall.first.table.state.actions()[0].tile)
    for _ in range(3):
        watcher.act("back")
    assert len(played(hall)) == 2
    red.is_showing = True
    red.act("back")
    red.until(lambda parts: parts["can"]["roll"])
    assert len(played(hall)) == 4


def test_nobody_rolls_for_another_and_a_roll_is_saved_before_it_is_shown(server, monkeypatch):
    monkeypatch.setattr(tables, "_UNSAVED_ONE_IN", 0)
    hall = server("snakes", seats=("random", *PEOPLE), lan=True, seed=1)
    blue = Seat(hall.address, hall.first.name).until(lambda parts: parts["can"]["roll"])
    assert [*saves.read(autosaves()[0]).actions] == played(hall) != []
    green = Seat(hall.address, hall.first.name)
    green.act("sit", seat="green", name="")
    assert green.act("roll")["reply"]["isRefusal"] and blue.parts["can"]["roll"]


def test_a_bots_answer_to_a_move_that_was_taken_back_is_dropped(server):
    hall = server("tictactoe", seats=("human", "random"))
    is_thinking, may_answer = threading.Event(), asyncio.Event()

    async def think(job):
        is_thinking.set()
        await may_answer.wait()
        return job.actions[0].replace(" a", " c")

    hall.first.bots = SimpleNamespace(run=think)
    red = Seat(hall.address, hall.first.name)
    red.act("tile", tile="a1")
    is_thinking.wait()
    red.act("undo")
    red.act("tile", tile="a2")
    hall.call(may_answer.set)
    red.until(lambda parts: parts["can"]["pick"])
    assert played(hall) == ["place a2", "place c2"]


def test_an_undo_holds_though_a_bot_has_moved_since_it_was_tapped(server):
    hall = server("tictactoe", seats=("human", "random"))
    red = Seat(hall.address, hall.first.name)
    red.act("tile", tile="a1")
    seen = red.frame["at"]
    red.until(lambda parts: parts["can"]["pick"])
    red.act("tile", tile=hall.first.table.state.actions()[0].tile, at=seen)
    assert len(played(hall)) == 2
    red.act("undo", at=seen)
    assert played(hall) == []


def test_a_phone_that_sleeps_holds_up_nobody(server, monkeypatch):
    monkeypatch.setattr(rooms, "_PATIENCE", 0.05)
    hall = server("tictactoe", seats=("random", "random"))
    Seat(hall.address, hall.first.name)
    assert Seat(hall.address, hall.first.name).until(lambda parts: parts["outcome"])


def test_a_worker_keeps_one_copy_of_a_table_through_its_rematches():
    wishes = opening.Wishes(ruleset="tictactoe", seats=("random", "random"))
    table, before = opening.new_table(wishes), pondering._copy.cache_info().misses
    for _ in range(3):
        while not table.is_finished:
            assert pondering.Pondering.of("here", table)() == str(table.think())
            table.advance()
        table = opening.rematch(table, wishes)
    assert pondering._copy.cache_info().misses == before + 1
    game, setting = table.match.game, table.setting
    assert pondering._copy("here", game, setting).bots is pondering._copy("", game, setting).bots


def test_a_bot_whose_process_died_thinks_again(server):
    hall = server("tictactoe", seats=("human", "random"))
    red = Seat(hall.address, hall.first.name)
    red.act("hint")
    red.until(lambda parts: parts["advice"])
    for child in active_children():
        os.kill(child.pid, signal.SIGTERM)
    red.act("tile", tile=red.parts["advice"]["tile"])
    red.until(lambda parts: parts["can"]["pick"])
    assert len(played(hall)) == 2


def test_a_rematch_keeps_the_seats_and_the_score_and_is_found_from_the_old_address(server):
    hall, red, blue = two_devices(server, "tictactoe")
    old = hall.first.name
    assert red.act("rematch")["reply"]["isRefusal"]
    for seat, tile in zip([red, blue] * 3, ("a1", "b1", "a2", "b2", "a3"), strict=False):
        seat.until(lambda parts: parts["can"]["pick"]).act("tile", tile=tile)
    assert Seat(hall.address, old).act("rematch")["reply"]["isRefusal"]
    red.act("rematch")
    woken = Seat(hall.address, old, blue.token)
    assert woken.parts["table"]["name"] == hall.first.name != old
    assert woken.held == {"red": "there", "blue": "here"} and played(hall) == []
    assert words(woken.parts["evening"]) == "Wins after 1 game: red 1, Boris 0."


@pytest.mark.parametrize("name", ["ludo", "crazy_eights"])
def test_a_game_that_is_left_is_let_go_without_the_collector(server, name):
    hall = server(name, seats=PEOPLE)
    hall.call(hall.first.in_turn, hall.first.rematch)  # The command keeps its first table.
    both = Seat(hall.address, hall.first.name)
    match = weakref.ref(hall.first.table.match)
    gc.disable()
    try:
        hall.call(hall.first.in_turn, hall.first.rematch)
        both.act("back")
        assert match() is None
    finally:
        gc.enable()


def test_a_game_goes_from_the_terminal_to_the_browser_and_back(server, monkeypatch):
    def terminal(*arguments, typed):
        return CliRunner().invoke(cli, ["play", *arguments], input=typed, catch_exceptions=False)

    monkeypatch.setattr(halls, "_IDLE_SECONDS", 1)
    terminal("tictactoe", "--seats", "human,human", typed="a1\nb1\n")
    hall = server()
    both = Seat(hall.address, autosaves()[0].stem)
    both.act("tile", tile="a2")
    assert "in use" in terminal("--resume", typed="").output
    both.socket.close()
    while any(hall.rooms) or [*autosaves()[0].parent.glob("*.lock")]:
        time.sleep(0.05)
    assert terminal("--resume", typed="b2\na3\n").output.splitlines()[-1] == "red wins"


def test_watch_takes_up_a_save_or_shows_its_error(server, home):
    def save(text):
        (home / "mine.rules").write_text(f"extends tictactoe/base\n{text}", encoding="utf-8")

    save("")
    hall, red, blue = two_devices(server, "mine.rules", watch=True)
    red.act("tile", tile="a1")
    save('rule centre "Not in the middle.":\n    block landing if tile == @b9\n')
    assert "mine.rules:3" in blue.until(lambda parts: parts["mistake"]).parts["mistake"]
    blue.act("tile", tile="c3")
    save('rule centre "Not in the middle.":\n    block landing if tile == @b2\n')
    red.until(lambda parts: parts["mistake"]).until(lambda parts: not parts["mistake"])
    assert words(red.act("tile", tile="b2")["reply"]["runs"]) == "Not in the middle."
    assert len(played(hall)) == 2 and red.held == {"red": "here", "blue": "there"}


def test_a_rule_that_fails_in_a_bots_turn_stops_play_and_tells_no_secret(server, home):
    (home / "faulty.rules").write_text(
        'extends rock_paper_scissors/base\nvar n: 0..1\nrule fault "It fails.":\n'
        "    on throw: n = 7777\n",
        encoding="utf-8",
    )
    hall = server("faulty.rules", seats=("human", "random"))
    red, watcher = (Seat(hall.address, hall.first.name) for _ in range(2))
    red.until(lambda parts: parts["can"]["pick"]).act("press", button=0)
    red.until(lambda parts: parts["failure"])
    failure = watcher.until(lambda parts: parts["failure"]).parts["failure"]
    assert "faulty.rules:4" in failure and failure.count("7777") == 1 and "rock" not in failure
    red.act("undo")
    assert not red.parts["failure"] and red.parts["can"]["pick"]

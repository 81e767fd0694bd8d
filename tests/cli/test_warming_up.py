"""The bots' code is made while a person thinks, and that changes only the time."""

import subprocess
import sys

import pytest
from playing import game_of, needs_native

from rulelang.cli.table.table import Table
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Seat, Setting


def table_of(name, rival="search:20"):
    game = game_of(name).on("auto")
    seats = (Seat(player, rival if n else HUMAN) for n, player in enumerate(game.players))
    return Table(Match(game, 1), Setting(tuple(seats), repeatable=True))


def first_reply(table):
    while not (table.needs_thought and not table.waits_for_person):
        table.play(table.state.actions()[0]) if table.waits_for_person else table.advance()
    return table.think()


def native_code(table):
    return [key for key in table.match.game.engine._compiled if key[0]]


@needs_native
@pytest.mark.parametrize("name", ["pig", "rock_paper_scissors"])
def test_a_bot_then_compiles_nothing_and_replies_as_it_would_have(name):
    table = table_of(name)
    table.warm_up()
    table._rehearsal.join()
    ready = native_code(table)
    assert ready and table.match.texts() == ()
    assert first_reply(table) == first_reply(table_of(name)) and native_code(table) == ready


@pytest.mark.parametrize(("name", "rival"), [("goose", "search"), ("pig", HUMAN)])
def test_nothing_is_made_where_no_bot_has_a_choice(name, rival):
    table = table_of(name, rival)
    table.warm_up()
    if table._rehearsal:
        table._rehearsal.join()
    assert not native_code(table)


def test_python_does_not_exit_under_a_thread_that_is_in_llvm():
    script = """
import threading, time
from rulelang.interpreter.compiler.locking import ASSEMBLING

def assemble():
    with ASSEMBLING:
        inside.set()
        time.sleep(0.3)
        print("done", flush=True)

inside = threading.Event()
threading.Thread(target=assemble, daemon=True).start()
inside.wait()
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"done"

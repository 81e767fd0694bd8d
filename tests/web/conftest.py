import asyncio
import logging
import subprocess
import sys
import threading
from functools import partial
from uuid import uuid4

import platformdirs
import pytest
from attrs import evolve
from browsing import CHROMIUM_FLAGS, Visitor

from rulelang.cli.table import opening
from rulelang.cli.web import hall as halls
from rulelang.cli.web import serving
from rulelang.cli.web.menu import gallery, shelf
from rulelang.cli.web.workers import WorkerPool, stop_workers


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A folder to work in, and an empty data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name: tmp_path / "data" / name)
    return tmp_path


@pytest.fixture(scope="package")
def workers():
    """They take a second to start, and keep what they have compiled."""
    yield WorkerPool(1)
    stop_workers()


@pytest.fixture
def server(workers, monkeypatch):
    """Starts one in this process, as in `server("cave", seats=("human", "random"), seed=1)`.

    With no ruleset it has only the menu. It gives the hall, with an `address`, and with `call`
    to run a function on its loop.
    """
    monkeypatch.setattr(halls, "WorkerPool", lambda size: workers)
    started = []

    def start(ruleset=None, *, lan=False, language=None, **asked):
        wishes = opening.Wishes(ruleset=ruleset, **asked)
        listener = serving.listen(0, is_lan=False)
        hall = halls.Hall(wishes, language, listener.address() if lan else None)
        hall.address = listener.address()
        site = serving.server_for(hall, is_lan=lan)
        logging.getLogger("uvicorn").propagate = True  # Or `caplog` would never have a record.
        table = ruleset and opening.new_table(wishes)

        async def run():
            hall.call = partial(_call, asyncio.get_running_loop())
            await serving.run(hall, site, listener, table)

        thread = threading.Thread(target=asyncio.run, args=[run()])
        thread.start()
        started.append((site, thread))
        while not site.started and thread.is_alive():
            thread.join(0.005)
        return hall

    yield start
    for site, thread in started:
        site.should_exit = site.force_exit = True
        thread.join()


@pytest.fixture
def short_shelf(home, monkeypatch):
    """Only a few bundled games are on offer, with no picture kept. It gives what lists them all."""
    whole, few = shelf.bundled_cartons, ("cave/base", "moles/base", "snakes/base", "sokoban/base")
    monkeypatch.setattr(gallery, "CACHE", evolve(gallery.CACHE, name=f"pictures-{uuid4()}"))
    monkeypatch.setattr(
        shelf, "bundled_cartons", lambda language: [c for c in whole(language) if c.name in few]
    )
    return whole


@pytest.fixture
def command():
    """Starts `play --web` as users do. It gives the process, and the address."""
    started = []

    def start(*arguments):
        call = [sys.executable, "-m", "rulelang", "play", "--web", "--no-browser", *arguments]
        started.append(subprocess.Popen(call, stdout=subprocess.PIPE, encoding="utf-8"))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()


def _call(loop, function, *arguments):
    async def call():
        result = function(*arguments)
        return await result if asyncio.iscoroutine(result) else result

    return asyncio.run_coroutine_threadsafe(call(), loop).result()


@pytest.fixture(scope="package")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser, with its own cookies. A page may have no error."""
    visitors = []

    def open_(address, *, quick=True, recorder=None, **settings):
        context = browser.new_context(**settings)
        recording = recorder and recorder(context)
        visitors.append(Visitor(context, address, quick=quick))
        visitors[-1].recorder = recording
        return visitors[-1]

    yield open_
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []

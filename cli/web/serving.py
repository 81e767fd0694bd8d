"""Starts the server, says where it is, and runs it until Ctrl-C."""

import asyncio
import errno
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import click
import segno
import uvicorn
from attrs import frozen

from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.web.app import application
from rulelang.cli.web.channel import MOST_BYTES
from rulelang.cli.web.collecting import collect_gently
from rulelang.cli.web.guards import lan_address
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.workers import stop_workers

USUAL_PORT = 8642
"""The same each time, so that open pages find a server that has been started again."""


@frozen
class Listener:
    socket: socket.socket
    is_lan: bool

    def address(self, host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.socket.getsockname()[1]}/"


def listen(port: int | None, *, is_lan: bool) -> Listener:
    """Without a port, the usual one, or any if that is taken."""
    host = "0.0.0.0" if is_lan else "127.0.0.1"
    try:
        return Listener(socket.create_server((host, USUAL_PORT if port is None else port)), is_lan)
    except OSError as problem:
        if port is None:
            return listen(0, is_lan=is_lan)
        cause = (
            "it is in use" if problem.errno == errno.EADDRINUSE else os.strerror(problem.errno or 0)
        )
        message = f"Port {port} cannot be used: {cause}. `--port 0` takes a free one."
        raise click.ClickException(message) from None


def serve(
    listener: Listener, table: Table | None, wishes: Wishes, *, is_one_language: bool, opens: bool
) -> Table | None:
    """Unless it `is_one_language`, each browser gets its own. Gives the command's last table."""
    address = lan_address() if listener.is_lan else None
    language = wishes.language if is_one_language else None
    hall = Hall(wishes, language, address and listener.address(address))
    as_host = f"{listener.address()}host/{hall.host_key}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _announce(hall, listener)
        if opens:
            threading.Thread(target=open_browser, args=[as_host], daemon=True).start()
        with suppress(KeyboardInterrupt):
            asyncio.run(_run_alone(hall, listener, table))
    finally:
        stop_workers()
    return hall.first.table if hall.first else None


def open_browser(address: str) -> None:
    """One for text would take the terminal over, and cannot show the page."""
    with suppress(webbrowser.Error):
        browser = webbrowser.get()
        is_for_text = type(browser) in (webbrowser.GenericBrowser, webbrowser.Elinks)
        if os.environ.get("BROWSER") or not is_for_text:
            browser.open(address)


def server_for(hall: Hall, *, is_lan: bool) -> uvicorn.Server:
    config = uvicorn.Config(
        application(hall, is_lan=is_lan),
        ws="websockets-sansio",
        ws_max_size=MOST_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_level="error",
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    # A rulebook that is still being made when the server stops is no error.
    logging.getLogger("uvicorn.error").filters = [lambda _: not server.should_exit]
    return server


async def run(hall: Hall, server: uvicorn.Server, listener: Listener, table: Table | None) -> None:
    try:
        if table:
            hall.set_up(table)
        await server.serve([listener.socket])
    finally:
        await hall.close()


async def _run_alone(hall: Hall, listener: Listener, table: Table | None) -> None:
    """As the only thing in its process, whose collector is then its own."""
    collecting = asyncio.create_task(collect_gently(hall))
    await run(hall, server_for(hall, is_lan=listener.is_lan), listener, table)
    collecting.cancel()


def _announce(hall: Hall, listener: Listener) -> None:
    speaker = Speaker(hall.wishes.language)
    click.echo(listener.address())
    if hall.join_at:
        click.echo(speaker.plain(say("join-at", address=hall.join_at)))
        with suppress(UnicodeEncodeError):
            "█▀▄".encode(sys.stdout.encoding)
            segno.make_qr(hall.join_at).terminal(compact=True, border=2)
    elif listener.is_lan:
        click.echo(speaker.plain(say("no-home-network")))
    as_host = f"{hall.join_at or listener.address()}host/{hall.host_key}"
    click.echo(speaker.plain(say("host-link", address=as_host)))
    click.echo(speaker.plain(say("how-to-stop")))

"""The server's routes. None is public: only its own page relies on them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulelang.cli.drawing.svg.markup import stylesheet
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.page import table_page
from rulelang.cli.web.channel import BadMessage, Channel, language_of
from rulelang.cli.web.guards import Gate, device_of
from rulelang.cli.web.hall import Hall, NoTable
from rulelang.cli.web.menu.serving import menu_routes, serve_menu
from rulelang.cli.web.showing.words import page_words
from rulelang.cli.web.visiting import Visit
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime.game import Game

MOST_PAGES = 250
_PAGE = Path(__file__).with_name("page")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY_VIOLATION, _TRY_LATER = 1008, 1013


def application(hall: Hall, *, is_lan: bool) -> ASGIApp:
    site = _Site(hall)
    routes = [
        Route("/", site.front),
        Route("/host/{key}", site.host),
        Route("/menu", lambda _: _html("menu")),
        WebSocketRoute("/menu", site.menu),
        Route("/table/{name}", lambda _: _html("table")),
        WebSocketRoute("/table/{name}", site.table),
        Route("/table/{name}/rules", site.rules),
        Route("/page/drawing.css", lambda _: Response(stylesheet(), media_type="text/css")),
        Route("/page/{name:path}", site.file),
        *menu_routes(hall),
    ]
    return Gate(Starlette(routes=routes), is_lan)


class _Site:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._pages = 0
        self._books = WeakKeyDictionary[Game, dict[str, asyncio.Task[str]]]()
        found = (path for path in _PAGE.rglob("*") if path.suffix in _TYPES)
        self._files = {path.relative_to(_PAGE).as_posix(): path for path in found}
        """A request picks one of these, and is never made into a path."""

    async def front(self, _: Request) -> Response:
        first = self._hall.first
        return RedirectResponse(f"/table/{first.name}" if first else "/menu", 303)

    async def host(self, request: Request) -> Response:
        hall = self._hall
        if not secrets.compare_digest(request.path_params["key"].encode(), hall.host_key.encode()):
            raise HTTPException(404)
        hall.hosts.add(device_of(request).digest)
        return RedirectResponse("/", 303, {"content-type": "text/html"})

    async def file(self, request: Request) -> Response:
        if not (path := self._files.get(request.path_params["name"])):
            raise HTTPException(404)
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    async def rules(self, request: Request) -> Response:
        hall, language = self._hall, language_of(request, self._hall.language)
        try:
            room = await hall.find(request.path_params["name"], device_of(request))
            game = room.table.match.game
            books = self._books.setdefault(game, {})
            if language not in books:
                job = partial(table_page, game, language)
                books[language] = asyncio.create_task(hall.errands.run(job))
            return HTMLResponse(await asyncio.shield(books[language]))
        except NoTable as refusal:
            return PlainTextResponse(Speaker(language).plain(refusal.why), 404)
        except RulesetError as failure:
            return PlainTextResponse(str(failure), 422)

    async def menu(self, socket: WebSocket) -> None:
        await self._talk(socket, partial(serve_menu, self._hall))

    async def table(self, socket: WebSocket) -> None:
        async def visit(channel: Channel) -> None:
            try:
                room = await self._hall.find(socket.path_params["name"], channel.device)
                await Visit(self._hall, room, channel).run()
            except* NoTable as refusals:
                refusal = refusals.exceptions[0]
                assert isinstance(refusal, NoTable)
                why = Speaker(channel.language).plain(refusal.why)
                await channel.send(
                    {"is": "gone", "why": why, "words": page_words(channel.language)}
                )

        await self._talk(socket, visit)

    async def _talk(self, socket: WebSocket, talk: Callable[[Channel], Awaitable[None]]) -> None:
        ending = 1000, ""
        self._pages += 1
        try:
            await socket.accept()
            if self._pages > MOST_PAGES:
                ending = _TRY_LATER, "Too many pages are open."
            else:
                await talk(Channel(socket, self._hall.language))
        except* WebSocketDisconnect:
            pass
        except* BadMessage as bad:
            ending = _POLICY_VIOLATION, str(bad.exceptions[0])[:100]
        finally:
            self._pages -= 1
        with suppress(RuntimeError, WebSocketDisconnect):
            await socket.close(*ending)


def _html(name: str) -> Response:
    return HTMLResponse((_PAGE / f"{name}.html").read_bytes())

"""One page's WebSocket, with limits on what it may send."""

import json
import time
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

from attrs import frozen
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket, WebSocketDisconnect

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.languages.choosing import best_language
from rulelang.cli.web.guards import device_of

Json: TypeAlias = Mapping[str, Any]
T = TypeVar("T", str, int, bool, list[Any], dict[str, Any])

MOST_BYTES = 4_096
A_SECOND = 30
AT_ONCE = 150
"""So many messages may come in a second for long, and so many in a burst."""


class BadMessage(Exception):
    """No page of ours sends this, so the socket is closed."""


@frozen
class Incoming:
    """A message from a page. Nothing in it is to be trusted."""

    _fields: Json

    @property
    def do(self) -> str:
        return self.get("do", str)

    def get(self, name: str, kind: type[T]) -> T:
        value = self._fields.get(name)
        if type(value) is not kind:
            raise BadMessage(f"`{name}` is missing, or is no {kind.__name__}.")
        return value


class Channel:
    def __init__(self, socket: WebSocket, language: str | None) -> None:
        """`language` is the one that the server was started with, if any."""
        self.device = device_of(socket)
        self.language = language_of(socket, language)
        self._socket = socket
        self._allowance = float(AT_ONCE)
        self._counted = time.monotonic()

    async def receive(self) -> Incoming:
        """Raises `WebSocketDisconnect` or `BadMessage`."""
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self.charge(1)
        try:
            fields = json.loads(message.get("text") or "")
            json.dumps(fields, ensure_ascii=False).encode()  # Half a character cannot be saved.
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise BadMessage("A message is one JSON object.")
        return Incoming(fields)

    async def send(self, message: Json) -> None:
        try:
            await self._socket.send_text(json.dumps(message, separators=(",", ":")))
        except RuntimeError:  # It has been closed meanwhile.
            raise WebSocketDisconnect from None

    def charge(self, messages: int) -> None:
        """What is costly counts as several, and an answer that was asked for as none."""
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._counted) * A_SECOND, AT_ONCE)
        self._allowance, self._counted = self._allowance - messages, now
        if self._allowance < 0:
            raise BadMessage("Too many messages.")


def language_of(connection: HTTPConnection, default: str | None) -> str:
    """The one that the page has chosen, or else the server's, or else the browser's."""
    if (chosen := connection.query_params.get("lang")) in LANGUAGES:
        return str(chosen)
    return default or best_language(connection.headers.get("accept-language", "").split(","))

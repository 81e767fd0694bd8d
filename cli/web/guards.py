"""Who may talk to the server at all, and how one browser is told from another."""

import hashlib
import ipaddress
import re
import secrets
import socket
from contextlib import suppress

from attrs import frozen
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE = "rulelang-device"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)
_YEAR = 365 * 24 * 60 * 60
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; "
        "base-uri 'none'; form-action 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


@frozen
class Device:
    """A browser, with all its tabs."""

    digest: str
    """Of the token in its cookie. The token itself is never kept."""
    is_local: bool
    """Whether it runs on the server's own machine."""


def device_of(connection: HTTPConnection) -> Device:
    device: Device = connection.scope["rulelang.device"]
    return device


@frozen
class Gate:
    """Refuses other sites and other networks, and gives each new browser its token."""

    app: ASGIApp
    is_lan: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        peer = ipaddress.ip_address(connection.client.host if connection.client else "0.0.0.0")
        if peer.is_global or not (self._is_own_host(connection) and _is_own_page(connection)):
            await _refuse(scope, receive, send)
            return
        known = connection.cookies.get(COOKIE, "")
        token = known if _TOKEN.fullmatch(known) else secrets.token_urlsafe(32)
        is_local = peer.is_loopback or str(peer) == scope["server"][0]
        scope["rulelang.device"] = Device(hashlib.sha256(token.encode()).hexdigest(), is_local)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if headers.get("content-type", "").startswith("text/html"):
                    # Were it strict, a link from a chat would come without it, and lose the seat.
                    cookie = f"{COOKIE}={token}; Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        await self.app(scope, receive, send_guarded)

    def _is_own_host(self, connection: HTTPConnection) -> bool:
        """Any other name may be a stranger's, which has been pointed at this machine."""
        names = {"localhost", "127.0.0.1"}
        if self.is_lan:
            machine = socket.gethostname().lower().removesuffix(".local")
            names |= {connection.scope["server"][0], machine, f"{machine}.local"}
        host = re.fullmatch(r"([^:]+)(:\d+)?", connection.headers.get("host", "").lower())
        return bool(host and host[1] in names)


def lan_address() -> str | None:
    """This machine's address on the home network, if it is on one."""
    found = []
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # It only looks the route up. Nothing is sent.
        found.append(probe.getsockname()[0])
    if not found:
        with suppress(OSError):
            found += socket.gethostbyname_ex(socket.gethostname())[2]
    addresses = map(ipaddress.ip_address, found)
    return next((str(one) for one in addresses if not (one.is_global or one.is_loopback)), None)


def _is_own_page(connection: HTTPConnection) -> bool:
    """Another site may link to a page, and do no more."""
    headers = connection.headers
    is_link = headers.get("sec-fetch-dest") == "document"
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
    own = f"http://{headers['host']}".lower()
    return not is_foreign and headers.get("origin", own).lower() == own


async def _refuse(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    words = "This table answers only on a home network, at the address that rulelang printed.\n"
    await PlainTextResponse(words, 403)(scope, receive, send)

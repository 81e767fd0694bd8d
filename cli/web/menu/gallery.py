"""Keeps the games' pictures: in memory, and from run to run in the user's cache folder."""

import asyncio
import hashlib
import json
from functools import cache, partial
from importlib.metadata import version

from rulelang.caching import Cache
from rulelang.cli.web.menu.pictures import picture
from rulelang.cli.web.workers import WorkerPool
from rulelang.variants.sources import Bundle

CACHE = Cache("pictures", 20_000_000)
_MOST_KEPT = 300
_MOST_BYTES = 2_000_000


class Gallery:
    def __init__(self, errands: WorkerPool) -> None:
        self.pictures: dict[str, str] = {}
        """By their checksums. One that cannot be drawn is empty."""
        self._errands = errands
        self._easel = asyncio.Lock()
        """Other errands never wait behind more than one picture."""

    async def kept(self, bundles: list[Bundle], language: str) -> list[str | None]:
        """The checksum of each picture, if it needs no drawing."""

        def read() -> list[tuple[str, str | None]]:
            keys = (_checksum(bundle, language) for bundle in bundles)
            return [(key, self.pictures.get(key) or _read(CACHE, key)) for key in keys]

        found = await asyncio.to_thread(read)
        return [drawing and self._hang(key, drawing) for key, drawing in found]

    async def drawn(self, bundle: Bundle, language: str) -> str | None:
        """The checksum of its picture, unless it can have none."""
        async with self._easel:
            key = _checksum(bundle, language)
            if key not in self.pictures:
                try:
                    drawing = await self._errands.run(partial(_made, CACHE, key, bundle, language))
                except Exception:  # No picture is worth losing the menu over.
                    drawing = ""
                self._hang(key, drawing)
            return key if self.pictures[key] else None

    def _hang(self, key: str, drawing: str) -> str:
        self.pictures.pop(key, None)
        self.pictures[key] = drawing
        if len(self.pictures) > _MOST_KEPT:
            del self.pictures[next(iter(self.pictures))]
        return key


def _checksum(bundle: Bundle, language: str) -> str:
    text = json.dumps([_version(), language, bundle.texts])
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def _version() -> str:
    return version("rulelang")


def _made(kept: Cache, key: str, bundle: Bundle, language: str) -> str:
    if not (drawing := _read(kept, key)):
        drawing = picture(bundle, language)
        if len(drawing.encode()) > _MOST_BYTES:
            return ""
        kept.write(key.encode(), drawing.encode())
    return drawing


def _read(kept: Cache, key: str) -> str | None:
    stored = kept.read(key.encode())
    return stored.decode() if stored else None

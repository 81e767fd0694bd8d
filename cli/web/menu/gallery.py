"""Keeps the games' pictures: in memory, and from run to run in the user's cache folder."""

import asyncio
import hashlib
import json
from contextlib import suppress
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import platformdirs

from rulelang.cli.web.menu.pictures import picture
from rulelang.cli.web.workers import WorkerPool
from rulelang.interpreter.runtime.files import replace_whole
from rulelang.variants.sources import Bundle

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
            return [(key, self.pictures.get(key) or _read(folder() / key)) for key in keys]

        found = await asyncio.to_thread(read)
        return [drawing and self._hang(key, drawing) for key, drawing in found]

    async def drawn(self, bundle: Bundle, language: str) -> str | None:
        """The checksum of its picture, unless it can have none."""
        async with self._easel:
            key = _checksum(bundle, language)
            if key not in self.pictures:
                try:
                    drawing = await self._errands.run(
                        partial(_made, folder() / key, bundle, language)
                    )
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


def folder() -> Path:
    return platformdirs.user_cache_path("rulelang") / "pictures"


def _checksum(bundle: Bundle, language: str) -> str:
    return _digest(json.dumps([_version(), language, bundle.texts]))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def _version() -> str:
    return version("rulelang")


def _made(path: Path, bundle: Bundle, language: str) -> str:
    if not (drawing := _read(path)):
        drawing = picture(bundle, language)
        if len(drawing.encode()) > _MOST_BYTES:
            return ""
        _write(path, drawing)
    return drawing


def _read(path: Path) -> str | None:
    """A file begins with a checksum of the rest, so one that is damaged is drawn again."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size < 2 * _MOST_BYTES:
            seal, _, drawing = path.read_text("utf-8").partition("\n")
            return drawing if seal == _digest(path.name + drawing) else None
    return None


def _write(path: Path, drawing: str) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_whole(path, f"{_digest(path.name + drawing)}\n{drawing}")
        for old in sorted(path.parent.iterdir(), key=lambda p: p.stat().st_mtime)[:-_MOST_KEPT]:
            old.unlink()

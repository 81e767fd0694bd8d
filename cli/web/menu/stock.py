"""What the menus of one server share, so that many pages cost no more than one."""

import asyncio
from functools import partial
from weakref import WeakKeyDictionary

from rulelang.cli.web.hall import Hall
from rulelang.cli.web.menu import shelf
from rulelang.cli.web.menu.gallery import Gallery
from rulelang.cli.web.menu.shelf import Carton
from rulelang.cli.web.workers import WorkerPool
from rulelang.diagnostics import RulesetError


class Stockroom:
    def __init__(self, errands: WorkerPool) -> None:
        self.gallery = Gallery(errands)
        self.has_started = False
        """After a first game, its players count for more than those that the command named."""
        self.press = asyncio.Lock()
        """One rulebook is made at a time."""
        self._errands = errands
        self._reading = asyncio.Lock()
        self._read: dict[str, tuple[object, list[Carton]]] = {}
        """By language: how the user's files stood, and what they held."""

    async def at_once(self, language: str) -> dict[str, Carton]:
        """The shelf, with the user's files as they were last read, or else by name alone."""
        known = {one.name: one for one in self._read.get(language, (None, []))[1]}
        files = await asyncio.to_thread(shelf.own_files)
        own = [known.get(file) or shelf.unread(file) for file in files]
        return shelf.shelved(await asyncio.to_thread(shelf.bundled_cartons, language), own)

    async def up_to_date(self, language: str) -> dict[str, Carton]:
        async with self._reading:
            files = await asyncio.to_thread(shelf.own_files)
            if language not in self._read or self._read[language][0] != files:
                self._read[language] = files, [await self._carton(f, language) for f in files]
        return await self.at_once(language)

    async def _carton(self, file: str, language: str) -> Carton:
        try:
            return await self._errands.run(partial(shelf.read, file, language))
        except RulesetError as failure:
            return shelf.broken(file, failure, language)


_STOCKROOMS = WeakKeyDictionary[Hall, Stockroom]()


def stockroom(hall: Hall) -> Stockroom:
    if hall not in _STOCKROOMS:
        _STOCKROOMS[hall] = Stockroom(hall.errands)
    return _STOCKROOMS[hall]

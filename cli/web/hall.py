"""All the tables of one server. One that nobody looks at is put away until it is asked for."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Coroutine
from pathlib import Path
from typing import Any

from attrs import evolve

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table import opening
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.table.opening import BadWish, Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.web.guards import Device
from rulelang.cli.web.room import Room
from rulelang.cli.web.seating import Seating, forget_all_but, read_seating
from rulelang.cli.web.workers import WorkerPool
from rulelang.diagnostics import RulesetError

MOST_TABLES = 40
_IDLE_SECONDS = 20
"""Then a table lets go of its save, so that the terminal can go on with it."""


class NoTable(Exception):
    def __init__(self, why: Phrase) -> None:
        self.why = why


class Hall:
    def __init__(self, wishes: Wishes, language: str | None, join_at: str | None) -> None:
        self.wishes = wishes
        """What the command asked for."""
        self.language = language
        """For a page that has chosen none, if the command named one."""
        self.join_at = join_at
        """The address for other devices, if they may join."""
        self.first: Room | None = None
        """The table that the command set up. It stays open."""
        self.host_key = secrets.token_urlsafe(16)
        self.hosts: set[str] = set()
        """The devices that have shown the key. They may free any seat."""
        self.errands = WorkerPool(1)
        """For pictures and rulebooks, which no bot should wait behind."""
        self._bots = WorkerPool(2)
        self._rooms: dict[Room, asyncio.Task[None]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._seed = wishes.seed
        """Only for the first game, or a second table would show the cards of the first."""
        self._door = asyncio.Lock()
        forget_all_but(_saved().keys())

    @property
    def rooms(self) -> list[Room]:
        return list(self._rooms)

    def is_at_home(self, device: Device) -> bool:
        """Whether it belongs to whoever started the server, and could read the saves anyway."""
        return device.is_local or device.digest in self.hosts

    def may_open(self, name: str, device: Device) -> bool:
        """A game that has never been in a browser has no seats held, so anybody could take one.

        `name` must be that of an autosave.
        """
        seating = read_seating(name)
        return self.is_at_home(device) or bool(seating.opener or seating.holders)

    def set_up(self, table: Table) -> None:
        assert table.saver
        self._seed = None
        self.first = Room(table, self.wishes, read_seating(table.saver.name), self._bots)
        self._admit(self.first)

    async def start(self, wishes: Wishes, device: Device, here: Collection[int]) -> Room:
        """A new game, with the seats of these numbers held by the device, and the rest open.

        Raises `NoTable`, `BadWish` or `RulesetError`.
        """

        def make() -> Room:
            table = opening.new_table(evolve(wishes, seed=self._seed))
            self._seed = None
            seats = [seat.player for n, seat in enumerate(table.setting.seats) if n in here]
            holders = {seat: device.digest for seat in seats if seat in table.people}
            return Room(table, wishes, Seating(device.digest, holders), self._bots)

        async with self._door:
            return await self._open(make)

    async def find(self, name: str, device: Device) -> Room:
        """The table of this name, or its latest rematch. Raises `NoTable` or `RulesetError`."""
        if room := self._named(name):
            return room
        async with self._door:
            saved = _saved()
            for _ in saved:
                if name not in saved or (rematch := read_seating(name).rematch) not in saved:
                    break
                name = rematch
            if room := self._named(name):
                return room
            if name not in saved or not self.may_open(name, device):
                raise NoTable(say("no-such-table"))
            return await self._open(lambda: self._resumed(saved[name]))

    async def close(self) -> None:
        tasks = [*self._rooms.values(), *self._chores]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _named(self, name: str) -> Room | None:
        return next((room for room in self._rooms if room.name == name), None)

    def _resumed(self, path: Path) -> Room:
        wishes = self.wishes.lasting()
        try:
            table = opening.resumed_table(path, wishes)
        except (RulesetError, BadWish) as failure:
            if isinstance(failure, RulesetError) and failure.diagnostics[0].code == "cannot-save":
                raise NoTable(say("open-elsewhere")) from None
            raise NoTable(say("cannot-be-opened", path=path.name)) from None
        return Room(table, wishes, read_seating(path.stem), self._bots)

    async def _open(self, make: Callable[[], Room]) -> Room:
        if len(self._rooms) >= MOST_TABLES:
            raise NoTable(say("too-many-tables"))
        room = await asyncio.to_thread(make)
        self._admit(room)
        self._begin(self._put_away(room))
        return room

    def _admit(self, room: Room) -> None:
        self._rooms[room] = asyncio.create_task(room.play())

    def _begin(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _put_away(self, room: Room) -> None:
        idle = 0
        while True:
            await asyncio.sleep(1)
            idle = 0 if room.viewers else idle + 1
            saver = room.table.saver
            if idle < _IDLE_SECONDS or not (saver and saver.safe_in):
                continue
            async with self._door:
                if not room.viewers:
                    playing = self._rooms.pop(room)
                    playing.cancel()
                    await asyncio.wait([playing])
                    return


def _saved() -> dict[str, Path]:
    return {path.stem: path for path in autosaves(finished=True) + autosaves()}

"""Carries messages between a table and one page, for as long as that is open."""

import asyncio
from functools import partial

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.pondering import Pondering
from rulelang.cli.web.channel import Channel, Json
from rulelang.cli.web.framing import Framer
from rulelang.cli.web.hall import Hall, NoTable
from rulelang.cli.web.room import Room, Viewer
from rulelang.cli.web.sitter import Sitter
from rulelang.diagnostics import RulesetError

_COSTS = {"hint": 5, "sit": 10, "leave": 10, "rematch": 20}
"""How many messages more each of these counts as."""


class Visit:
    def __init__(self, hall: Hall, room: Room, channel: Channel) -> None:
        self._hall = hall
        self._room = room
        self._channel = channel
        self._viewer = Viewer(channel.device.digest)
        self._acts = 0
        self._frames = 0
        self._shown = 0
        self._position = ""
        """That of the last frame."""
        self._wanted: tuple[Pondering, str] | None = None
        """The latest hint that was asked for, until it is given, and where it was asked."""

    async def run(self) -> None:
        """It ends by raising, in a group, what the channel does, or `NoTable`."""
        room, channel = self._room, self._channel
        room.viewers.append(self._viewer)
        try:
            sitter = await room.in_turn(
                lambda: Sitter(self._hall, room, channel.device, channel.language)
            )
            framer = await room.in_turn(lambda: Framer(self._hall, room, sitter))
            room.stir()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send(framer))
                while True:
                    await self._receive(sitter, tasks)
        finally:
            room.viewers.remove(self._viewer)
            room.stir()

    async def _send(self, framer: Framer) -> None:
        """Nothing queues up for a slow page: it is sent the table as it then is."""

        def frame(acts: int) -> tuple[str, Json]:
            return self._room.position, {**framer.frame(), "n": self._frames + 1, "acts": acts}

        while await self._viewer.is_stale.wait():
            self._viewer.is_stale.clear()
            try:
                self._position, message = await self._room.in_turn(partial(frame, self._acts))
            except Exception as problem:
                self._room.report(problem)
                raise NoTable(say("cannot-be-shown")) from None
            self._frames += 1
            await self._channel.send(message)

    async def _receive(self, sitter: Sitter, tasks: asyncio.TaskGroup) -> None:
        room, message = self._room, await self._channel.receive()
        if message.do == "shown":
            if self._shown < (number := message.get("n", int)) <= self._frames:
                self._shown = number
                self._channel.charge(-1)
                if number == self._frames:
                    room.shown(self._viewer, self._position)
            return
        self._channel.charge(_COSTS.get(message.do, 0))

        def act() -> tuple[Pondering | None, str, bool]:
            before = room.version
            return sitter.act(message), sitter.at, room.version != before

        pondering, at, concerns_all = await room.in_turn(act)
        if pondering:
            if not self._wanted:
                tasks.create_task(self._advise(sitter))
            self._wanted = pondering, at
        self._acts += 1
        self._viewer.is_stale.set()
        if concerns_all:
            await asyncio.sleep(0)  # Whoever tapped is answered first.
            room.stir()

    async def _advise(self, sitter: Sitter) -> None:
        """One job at a time, however often a child taps."""
        pondered: Pondering | None = None
        answer: str | RulesetError = ""
        assert self._wanted
        while self._wanted[0] != pondered:
            pondered = self._wanted[0]
            try:
                answer = await self._room.bots.run(pondered)
            except Exception as problem:
                answer = self._room.as_failure(problem)
        at, self._wanted = self._wanted[1], None
        await self._room.in_turn(lambda: sitter.advise(at, answer))
        self._viewer.is_stale.set()

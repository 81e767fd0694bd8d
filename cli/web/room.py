"""One table on the server: who sits where, and what goes on there when nobody is asked."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from attrs import define, evolve, field

from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.table import opening
from rulelang.cli.table.cards import awaits_deal
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.pondering import Pondering
from rulelang.cli.table.rehearsing import rehearse
from rulelang.cli.table.rewatching import Rewatcher
from rulelang.cli.table.table import Table
from rulelang.cli.watching import POLL_SECONDS
from rulelang.cli.web.seating import Seating
from rulelang.cli.web.workers import WorkerPool
from rulelang.diagnostics import RulesetError, error

T = TypeVar("T")

_PATIENCE = 8
"""Seconds that play waits for a page to show the last action."""
_DEALT_AT_ONCE = 200
_NOTICES_KEPT = 5


@define(eq=False)
class Viewer:
    """A page that is open at the table."""

    device: str
    is_stale: asyncio.Event = field(factory=asyncio.Event)
    has_shown: str = ""
    """The last position whose moves it has finished showing."""
    is_away: bool = False
    """It let play wait too long, as a phone does that has gone to sleep."""


class Room:
    """A game compiles as it goes, so all that touches the table is run `in_turn`, by one thread."""

    def __init__(self, table: Table, wishes: Wishes, seating: Seating, bots: WorkerPool) -> None:
        self.wishes = wishes
        self.seating = evolve(seating, rematch="")
        self.bots = bots
        self.viewers: list[Viewer] = []
        self.notices: dict[int, tuple[Phrase, ...]] = {}
        """The latest things that everybody is told, by their numbers."""
        self.arrangement = 0
        """Counts the changes of table, seats and names, after which all views are made anew."""
        self._thread = ThreadPoolExecutor(1)
        self._stirred = asyncio.Event()
        self._was_shown = asyncio.Event()
        self._failure: tuple[str, RulesetError] | None = None
        self._reported = ""
        self.place = secrets.token_hex(8)
        """It stays through rematches, as the name does not."""
        self._begin(table)

    @property
    def position(self) -> str:
        """No other position at any table has this name, even after a restart."""
        return f"{self.epoch}.{self.table.revision}"

    @property
    def version(self) -> object:
        """It changes with all that concerns every page."""
        return self.position, self.arrangement, self.table.undo_request, [*self.notices]

    @property
    def failure(self) -> RulesetError | None:
        """That of a rule, with nobody asked. Play stops until an undo or a change of rules."""
        return self._failure[1] if self._failure and self._failure[0] == self.position else None

    @property
    def roller(self) -> str | None:
        """Whose tap play waits for. Not one behind a curtain, as each tab has its own."""
        if not (roller := self.table.roller):
            return None
        sharing = self.seats_of(self.seating.holders.get(roller, ""))
        return None if self.table.needs_curtain(sharing) else roller

    def seats_of(self, device: str) -> tuple[str, ...]:
        return self.seating.seats_of(device, self.table.people)

    def pondering(self, *, is_hint: bool = False) -> Pondering:
        return Pondering.of(self.place, self.table, is_hint=is_hint)

    async def in_turn(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def stir(self) -> None:
        """Something has changed, so every page is brought up to date, and play may go on."""
        self._stirred.set()
        self._was_shown.set()
        for viewer in self.viewers:
            viewer.is_stale.set()

    def shown(self, viewer: Viewer, position: str) -> None:
        viewer.has_shown, viewer.is_away = position, False
        self._was_shown.set()

    def seat(self, seats: Iterable[str], device: str | None, name: str = "") -> None:
        """Gives these seats to a device, or frees them."""
        for seat in seats:
            self.seating.holders.pop(seat, None)
            self.seating.holders |= {seat: device} if device else {}
            if name:
                self.table.rename(seat, name)
        self._rearrange()

    def tell(self, *sentences: Phrase) -> None:
        number = max(self.notices, default=0) + 1
        self.notices[number] = sentences
        self.notices.pop(number - _NOTICES_KEPT, None)

    def as_failure(self, problem: Exception) -> RulesetError:
        """A fault of the program must not end the table. It may hold secrets, so no page has it."""
        if isinstance(problem, RulesetError):
            return problem
        self.report(problem)
        return error("internal", "rulelang itself has failed here. Its terminal says how.")

    def report(self, problem: Exception) -> None:
        """In the terminal, and only once, however often pages try again."""
        if (words := f"{self.name}: {problem!r}") != self._reported:
            self._reported = words
            logging.getLogger("uvicorn.error").error("%s", words, exc_info=problem)

    def rematch(self) -> None:
        table = opening.rematch(self.table, self.wishes)
        assert table.saver
        # First the signpost, or a page that comes meanwhile would open the old game again.
        evolve(self.seating, rematch=table.saver.name).write(self.name)
        self.seating.evening = self.seating.evening.after(self.table)
        self._begin(table)

    async def play(self) -> None:
        """Until it is cancelled."""
        try:
            async with asyncio.TaskGroup() as tasks:
                if self.wishes.watch:
                    tasks.create_task(self._watch())
                self._rehearsal = tasks.create_task(self._rehearse())
                while await self._stirred.wait():
                    self._stirred.clear()
                    await self._take_a_step()
        finally:
            await self.in_turn(lambda: self.table.close())
            self._thread.shutdown(wait=False)

    def _begin(self, table: Table) -> None:
        self._rewatcher = Rewatcher(table, self.wishes) if self.wishes.watch else None
        self._set(table)

    def _set(self, table: Table) -> None:
        assert table.saver
        table.save()
        self.table = table
        self.name = table.saver.name
        self.mistake: RulesetError | None = None
        """Why the ruleset, as it was last saved, cannot be taken up."""
        self.epoch = secrets.token_urlsafe(6)
        for notice in table.notices:
            self.tell(*notice)
        self._rearrange()

    def _rearrange(self) -> None:
        holders = {self.seating.holders.get(seat) for seat in self.table.people} - {None}
        self.table.is_on_several_screens = len(holders) > 1
        self.arrangement += 1
        self.seating.write(self.name)

    async def _take_a_step(self) -> None:
        if not self.viewers or not (step := await self.in_turn(self._next_step)):
            return
        position, pondering = step
        try:
            action, _ = await asyncio.gather(
                self._ponder(pondering), self._pages_catch_up(position)
            )
            await self.in_turn(lambda: self._advance(position, action))
        except Exception as problem:
            self._failure = position, self.as_failure(problem)
        self.stir()

    def _next_step(self) -> tuple[str, Pondering | None] | None:
        table = self.table
        if self.failure or table.is_finished or table.undo_request:
            return None
        if table.waits_for_person or self.roller:
            return None
        return self.position, self.pondering() if table.needs_thought else None

    async def _rehearse(self) -> None:
        if self.table.awaits_bots:
            with suppress(Exception):  # A bot's first decision meets it again, and tells it.
                await self.bots.run(partial(rehearse, self.table.match.game, self.table.setting))

    async def _ponder(self, pondering: Pondering | None) -> str | None:
        if not pondering:
            return None
        await self._rehearsal  # Or another worker would begin it all again.
        return await self.bots.run(pondering)

    async def _pages_catch_up(self, position: str) -> None:
        """Play goes at the pace of the players' pages. Onlookers set it only if they are alone."""

        def behind() -> list[Viewer]:
            present = [viewer for viewer in self.viewers if not viewer.is_away]
            seated = [viewer for viewer in present if self.seats_of(viewer.device)]
            return [one for one in seated or present or self.viewers if one.has_shown != position]

        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while self.position == position and behind():
                    self._was_shown.clear()
                    await self._was_shown.wait()
                return
        for viewer in behind():
            viewer.is_away = True

    def _advance(self, position: str, action: str | None) -> None:
        table = self.table
        if position != self.position or not self._next_step():
            return
        try:
            table.play(action) if action else table.advance()
            for _ in range(_DEALT_AT_ONCE):
                if not (awaits_deal(table.state) and self._next_step()):
                    break
                table.advance()
        except Exception as problem:
            self._failure = self.position, self.as_failure(problem)
        if table.people:
            table.flush()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if await self.in_turn(self._take_up):
                self.stir()

    def _take_up(self) -> bool:
        if not (self._rewatcher and self._rewatcher.has_changed()):
            return False
        try:
            table = self._rewatcher.take_up(self.table)
        except Exception as problem:
            self.mistake = self.as_failure(problem)
            return True
        # The players may have been given other colours.
        now = dict(zip(self.table.match.game.players, table.match.game.players, strict=False))
        held = self.seating.holders
        self.seating.holders = {
            **{seat: device for seat, device in held.items() if seat not in (*now, *now.values())},
            **{new: held[old] for old, new in now.items() if old in held},
        }
        self._set(table)
        return True

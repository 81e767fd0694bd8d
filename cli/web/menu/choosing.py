"""Answers one menu's page, for as long as that is open."""

import asyncio
from functools import partial

from attrs import asdict, evolve

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table import family, lobby
from rulelang.cli.table.opening import LONGEST_NAME, BadWish, is_name
from rulelang.cli.web.channel import BadMessage, Channel, Incoming, Json
from rulelang.cli.web.hall import Hall, NoTable
from rulelang.cli.web.menu import forms, orders
from rulelang.cli.web.menu.orders import GameOrder
from rulelang.cli.web.menu.shelf import Carton, is_featured
from rulelang.cli.web.menu.stock import stockroom
from rulelang.cli.web.menu.tables import tables
from rulelang.cli.web.showing.company import invitation_to
from rulelang.cli.web.showing.words import problem
from rulelang.diagnostics import RulesetError
from rulelang.variants.sources import bundled

_POLL_SECONDS = 2
_COSTS = {"open": 0, "look": 0, "start": 40}
"""How many messages more each counts as. A look calls off the one before it, so it is cheap."""


class Chooser:
    def __init__(self, hall: Hall, channel: Channel) -> None:
        self._hall = hall
        self._channel = channel
        self._language = channel.language
        self._speaker = Speaker(channel.language)
        self._stock = stockroom(hall)
        is_special = orders.strength_of(hall.wishes) == orders.ASKED
        self._strengths = [*orders.STRENGTHS, *[orders.ASKED] * is_special]
        self._parts: dict[str, object] = {}
        self._shelf: dict[str, Carton] = {}
        self._pictures: dict[str, str] = {}
        self._is_read = asyncio.Event()
        """Whether the user's files are, so that all house rules are known."""

    async def run(self) -> None:
        """It ends by raising, in a group, what the channel does."""
        await self._greet()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_shelf())
            tasks.create_task(self._keep_tables())
            looking: asyncio.Task[None] | None = None
            while True:
                message = await self._channel.receive()
                if message.do not in _COSTS:
                    raise BadMessage("There is no such thing to do.")
                self._channel.charge(_COSTS[message.do])
                if looking:
                    looking.cancel()
                if message.do == "start":
                    await self._start(message)
                else:
                    looking = tasks.create_task(self._look(message))

    async def _greet(self) -> None:
        hall = self._hall
        self._shelf = await self._stock.at_once(self._language)
        await self._hang_pictures()
        earlier = await asyncio.to_thread(orders.remembered)
        await self._update(
            lang=self._language,
            words=await asyncio.to_thread(self._speaker.section, "menu"),
            join=hall.join_at and await asyncio.to_thread(invitation_to, f"{hall.join_at}menu"),
            family=await asyncio.to_thread(family.remembered),
            strengths=self._strengths,
            last=earlier[0].game if earlier else None,
            games=self._games(),
            pictures=dict(self._pictures),
            tables=await self._tables(),
        )

    async def _update(self, **parts: object) -> None:
        changed = {name: p for name, p in parts.items() if self._parts.get(name, ...) != p}
        self._parts |= changed
        if changed:
            await self._channel.send({"is": "parts", "parts": changed})

    async def _keep_shelf(self) -> None:
        """A file that is saved meanwhile is read and drawn anew."""
        while True:
            shelf = await self._stock.up_to_date(self._language)
            if shelf != self._shelf or not self._is_read.is_set():
                self._shelf = shelf
                self._is_read.set()
                undrawn = await self._hang_pictures()
                await self._update(games=self._games(), pictures=dict(self._pictures))
                for carton in undrawn:
                    assert carton.bundle
                    if key := await self._stock.gallery.drawn(carton.bundle, self._language):
                        self._pictures[carton.name] = key
                        await self._update(pictures=dict(self._pictures))
            await asyncio.sleep(_POLL_SECONDS)

    async def _hang_pictures(self) -> list[Carton]:
        """Gives the games whose pictures are still to be drawn."""
        cartons = {name: one.bundle for name, one in self._shelf.items() if one.bundle}
        keys = await self._stock.gallery.kept(list(cartons.values()), self._language)
        self._pictures = {name: key for name, key in zip(cartons, keys, strict=True) if key}
        return [self._shelf[name] for name in cartons if name not in self._pictures]

    async def _keep_tables(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self._update(tables=await self._tables())

    async def _tables(self) -> list[Json]:
        hall = self._hall
        live = {room.name for room in hall.rooms if room.viewers or room is hall.first}
        device = self._channel.device
        return await asyncio.to_thread(tables, hall, device, self._shelf, live, self._language)

    def _games(self) -> list[Json]:
        return [
            {
                "name": name,
                "title": carton.game.title,
                "kind": "first" if is_featured(name) else "more" if name in bundled() else "own",
                **asdict(carton, filter=lambda part, _: part.name not in ("game", "bundle")),
            }
            for name, carton in self._shelf.items()
        ]

    async def _look(self, message: Incoming) -> None:
        """First the form, and then what takes longer: its picture, and which rules conflict."""
        number, language, errands = message.get("n", int), self._language, self._hall.errands
        order = orders.order_of(message.get("order", dict)) if message.do == "look" else None
        name = order.game if order else message.get("game", str)
        await self._is_read.wait()
        if not (carton := self._shelf.get(name)):
            await self._refuse(number, say("menu-not-offered"))
            return
        order = self._possible(order or await self._usual(carton), carton)
        try:
            order, offer, bundle = await errands.run(partial(forms.form, carton, order, language))
            await self._channel.send({"is": "form", "n": number, "order": asdict(order), **offer})
            for _, rule in carton.game.variants if order.rules else ():
                job = partial(lobby.conflict, carton.game, order.rules, rule)
                if rule not in order.rules and (why := await errands.run(job)):
                    conflict = {"rule": rule, "why": self._speaker.plain(why)}
                    await self._channel.send({"is": "conflict", "n": number, **conflict})
            picture = await self._stock.gallery.drawn(bundle, language)
            await self._channel.send({"is": "picture", "n": number, "picture": picture})
        except RulesetError as failure:
            await self._refuse(number, say("menu-broken"), problem(failure, self._speaker))

    async def _usual(self, carton: Carton) -> GameOrder:
        earlier = await asyncio.to_thread(orders.remembered)
        order = orders.usual(carton, earlier, await asyncio.to_thread(family.remembered))
        if self._stock.has_started:
            return order
        return orders.as_asked(order, self._hall.wishes, is_lan=bool(self._hall.join_at))

    def _possible(self, order: GameOrder, carton: Carton) -> GameOrder:
        """It may have been made in another folder, or under another command."""
        seats = order.seats
        if not self._hall.join_at:
            seats = tuple(evolve(s, who="here") if s.who == "there" else s for s in seats)
        strength = order.strength if order.strength in self._strengths else "normal"
        return orders.on_offer(evolve(order, seats=seats, strength=strength), carton)

    async def _start(self, message: Incoming) -> None:
        number, order = message.get("n", int), orders.order_of(message.get("order", dict))
        await self._is_read.wait()
        carton = self._shelf.get(order.game)
        if not carton or orders.on_offer(order, carton) != order:
            return await self._refuse(number, say("menu-not-offered"))
        wishes = orders.wishes_for(order, carton, self._hall.wishes)
        if not all(is_name(seat.name) for seat in order.seats):
            return await self._refuse(number, say("bad-name", count=LONGEST_NAME))
        here = [n for n, seat in enumerate(order.seats) if seat.who == "here"]
        try:
            room = await self._hall.start(wishes, self._channel.device, here)
        except NoTable as refusal:
            return await self._refuse(number, refusal.why)
        except BadWish as bad:
            return await self._refuse(number, say("menu-cannot-start"), str(bad))
        except RulesetError as failure:
            details = problem(failure, self._speaker)
            return await self._refuse(number, say("menu-cannot-start"), details)
        self._stock.has_started = True
        await asyncio.to_thread(orders.remember, order)
        await asyncio.to_thread(family.remember, [s.name for s in order.seats if s.who != "bot"])
        return await self._channel.send({"is": "started", "n": number, "table": room.name})

    async def _refuse(self, number: int, why: Phrase, details: str = "") -> None:
        words = {"why": self._speaker.plain(why), "details": details}
        await self._channel.send({"is": "refused", "n": number, **words})

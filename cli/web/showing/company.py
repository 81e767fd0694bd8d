"""Who is at the table, and what they ask of each other."""

from collections.abc import Collection
from functools import lru_cache

import segno

from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.scene import Curtain, UndoRequest
from rulelang.cli.table.view import SeatView
from rulelang.cli.web.channel import Json
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.room import Room
from rulelang.cli.web.showing.words import runs


def seats(hall: Hall, room: Room, view: SeatView, device: Device) -> list[Json]:
    present, found = {viewer.device for viewer in room.viewers}, list[Json]()
    for seat, given in ((seat.player, seat.name) for seat in room.table.setting.seats):
        owner, holder = view.backdrop.board.symbols.owners[seat], room.seating.holders.get(seat)
        if seat not in room.table.people:
            held = "bot"
        elif holder == device.digest:
            held = "here"
        else:
            held = "open" if not holder else "there" if holder in present else "away"
        may_free = held == "here" or (held in ("there", "away") and device.digest in hall.hosts)
        look = {"letter": owner.letter, "colour": owner.colour, "ink": owner.ink}
        look |= {"name": view.backdrop.names[seat]}
        found.append(
            {"player": seat, **look, "isNamed": bool(given), "held": held, "mayFree": may_free}
        )
    return found


def invitation(hall: Hall, room: Room) -> Json | None:
    return invitation_to(f"{hall.join_at}table/{room.name}") if hall.join_at else None


def evening(room: Room, view: SeatView) -> list[Json]:
    score = room.seating.evening.score(room.table)
    return runs(view.speaker, score) if score else []


def curtain(curtain: Curtain, speaker: Speaker) -> Json:
    words = runs(speaker, curtain.sentence)
    return {"player": curtain.player, "runs": words, "isDown": curtain.is_down}


def request(request: UndoRequest, own: Collection[str], speaker: Speaker) -> Json:
    asks_us = any(seat in own for seat in request.waits_for)
    words = runs(speaker, request.question)
    return {"runs": words, "asksUs": asks_us, "isOurs": request.player in own}


@lru_cache(maxsize=64)
def invitation_to(address: str) -> Json:
    return {"address": address, "code": segno.make_qr(address).svg_data_uri(light="#fff")}

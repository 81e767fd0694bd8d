"""Several devices tap at random, in time and out of it. Nothing fails, and nothing is unsaved."""

import random

import pytest
from playing import FULLEST
from seats import Seat

from rulelang.cli.table.autosave import autosaves
from rulelang.cli.web import channel
from rulelang.cli.web import room as rooms
from rulelang.interpreter.runtime import saves
from rulelang.variants.sources import bundled

TAPS = 150
GAMES = [name for name in bundled() if name.endswith("/base") or name == "ludo/cards"]
NAMES = ("", "Юля", "<b>{ $x }", "x" * 30)


def any_tap(chance, seat, start):
    """Mostly one that makes sense, so that the game gets somewhere."""
    pick, parts = chance.choice, seat.parts
    free = [player for player, held in seat.held.items() if held == "open"]
    if free and chance.random() < 0.4:
        return {"do": "sit", "seat": free[0], "name": pick(NAMES)}
    if parts["request"] and chance.random() < 0.7:
        return {"do": "consent", "agrees": chance.random() < 0.7}
    tiles = [*start.tiles, "", "red", "z99"]
    open_ = [*(parts.get("picks") or {}).get("open", ())]
    buttons = len((parts["question"] or {}).get("buttons", ()))
    likely = [
        *({"do": "tile", "tile": tile} for tile in open_),
        *({"do": "press", "button": number} for number in range(buttons)),
        *[{"do": "roll"}] * parts["can"]["roll"],
        *[{"do": "pass"}] * bool(parts["curtain"]),
    ]
    unlikely = [
        *({"do": do} for do in ("roll", "pass", "back", "undo", "rematch", "hint")),
        *({"do": do, "seat": pick([*seat.held, ""]), "name": ""} for do in ("sit", "leave")),
        {"do": "tile", "tile": pick(tiles)},
        {"do": "press", "button": pick([-1, buttons, 10**30])},
        {"do": "drag", "from": pick(open_ or tiles), "to": pick(tiles)},
        {"do": "drag", "from": "", "to": pick(open_ or tiles)},
        {"do": "card", "pile": pick([*start.piles, ""]), "number": chance.randint(-1, 8)},
        {"do": "consent", "agrees": True},
    ]
    return pick(likely if likely and chance.random() < 0.7 else unlikely)


@pytest.mark.thorough
@pytest.mark.parametrize("name", GAMES)
def test_at_a_bundled_game(server, monkeypatch, caplog, name):
    monkeypatch.setattr(channel, "AT_ONCE", 100 * TAPS)
    monkeypatch.setattr(rooms, "_PATIENCE", 0.001)
    takers = ("human", "human", "human", "random")[: FULLEST[name]]
    hall, chance = server(name, seats=takers, lan=True, seed=1), random.Random(name)
    room, start = hall.first, hall.first.table.state.position
    languages, positions = ("en", "bg", "ru"), set()
    seats = [Seat(hall.address, room.name, language=language) for language in languages]
    for _ in range(TAPS):
        player = room.table.state.player
        asked = [n for n, seat in enumerate(seats) if seat.held.get(player) == "here"]
        number = chance.choice([0, 1, 2, *asked * 6])
        if chance.random() < 0.02:
            seats[number].socket.close()
            seats[number] = Seat(hall.address, room.name, seats[number].token, languages[number])
        seat = seats[number]
        if chance.random() < 0.8:
            seat.act("back", at="")  # It does nothing, but the page catches up.
        assert "failure" not in seat.act(**any_tap(chance, seat, start))
        assert not seat.parts["failure"]
        positions.add(room.position)
    hall.call(hall.close)
    (path,) = (path for path in autosaves() + autosaves(finished=True) if path.stem == room.name)
    assert len(positions) > 1 and saves.read(path).actions == room.table.match.texts()
    assert not caplog.records

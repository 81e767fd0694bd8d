"""Two games that differ only in what is hidden from a page send it the same bytes."""

import json
from pathlib import Path

import pytest
from attrs import evolve
from playing import WITH_SECRETS, game_of
from twins.games import early_and_late
from twins.pairs import Pair

from rulelang.cli.table.autosave import Saver
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.web.channel import Incoming
from rulelang.cli.web.framing import Framer
from rulelang.cli.web.guards import Device
from rulelang.cli.web.hall import Hall
from rulelang.cli.web.room import Room
from rulelang.cli.web.seating import Seating
from rulelang.cli.web.sitter import Sitter
from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Seat, Setting


class TwinPage:
    """It keeps all that it is sent, but for the random names of the table and its epoch."""

    def __init__(self, room, device):
        hall = Hall(Wishes(), None, None)
        self.room, self.sitter = room, Sitter(hall, room, Device(device, is_local=False), "en")
        self.framer, self.heard, self.parts = Framer(hall, room, self.sitter), [], {}
        self.listen()

    def listen(self):
        frame = self.framer.frame()
        self.parts |= frame["parts"]
        text = json.dumps(frame)
        self.heard.append(text.replace(self.room.name, "").replace(self.room.epoch, ""))

    def act(self, do, **fields):
        self.sitter.act(Incoming({"do": do, "at": self.sitter.at, **fields}))
        self.listen()


def room_for(game, seed):
    """Each player has a device of the same name."""
    setting = Setting(tuple(Seat(player, HUMAN) for player in game.players))
    seating = Seating("host", {player: player for player in game.players})
    return Room(Table(Match(game, seed), setting, Saver()), Wishes(), seating, None)


def all_that_is_sent(pair, texts, seed):
    """All through the game, after a reload, and for each tap, of which none is played."""
    room = room_for(pair.game, seed)
    table, device = room.table, pair.seat or "onlooker"
    table.saver.close()
    page = TwinPage(room, device)
    for text in texts:
        table.play(text)
        page.listen()
    reloaded = TwinPage(room, device)
    table.play = lambda action: reloaded.heard.append(str(action))
    buttons = (reloaded.parts["question"] or {}).get("buttons", [])
    taps = [{"do": "press", "button": n} for n in range(len(buttons) + 1)]
    taps += [{"do": "tile", "tile": tile} for tile in table.state.position.tiles]
    for pile in table.state.position.piles:
        taps += [{"do": "card", "pile": pile, "number": n} for n in range(3)]
    for tap in taps:
        reloaded.act(**tap)
        reloaded.act("back")
    for do in ("roll", "rematch", "hint", "undo"):
        reloaded.act(do)
    return page.heard + reloaded.heard


def is_sent_alike(pair):
    return all_that_is_sent(pair, pair.games[0], 1111) == all_that_is_sent(
        pair, pair.games[1], 2222
    )


@pytest.mark.thorough
@pytest.mark.parametrize("name", WITH_SECRETS)
def test_in_a_bundled_game(name):
    for found in early_and_late(game_of(name, 2), seed=0).values():
        for pair in (found, evolve(found, seat=None)):
            assert is_sent_alike(pair)


def test_only_the_seat_that_holds_a_card_is_sent_it():
    game = Game.load(
        Path(__file__).parents[1] / "secrets" / "guess_my_card.rules", backend="python"
    )
    games = (("stock=1", "stock=2"), ("stock=1", "stock=5"))
    alike = [seat for seat in ("red", "blue", None) if is_sent_alike(Pair(game, seat, games))]
    assert alike == ["red", None]

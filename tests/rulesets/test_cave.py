"""The cave's rulesets against a second, naive reading of its rule sheet."""

import random
from fractions import Fraction

import pytest
from playing import CAVE_HOUSE_RULES, TABLES, game_of

from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.runtime.match import Match

BIG = {
    "size": 12, "inner": ("d4", "i9"), "teleports": "f11 k7 g2 b6",
    "clovers": "c12 l10 h9 d8 i5 e4 a3 j1", "diagonals": "i11 b9 e9 i8 d5 h4 k4 d2",
    "red": "f7 b11 l8 i3 e1", "blue": "g6 k2 a5 d10 h12",
    "green": "g7 k11 h1 c4 a8", "yellow": "f6 b2 e12 j9 l5",
}  # fmt: skip
SMALL = {
    "size": 8, "inner": ("c3", "f6"), "teleports": "d8 h5 e1 a4",
    "clovers": "a6 f6 c3 h3", "diagonals": "f8 c6 f3 c1",
    "red": "d5 b8 h7 f2 b3", "blue": "e4 g1 a2 c7 g6",
}  # fmt: skip
GEMS = ["triangle", "star", "heart", "circle"]


def cell(name):
    return ord(name[0]) - ord("a") + 1, int(name[1:])


def named(place):
    return f"{chr(place[0] + ord('a') - 1)}{place[1]}"


class Sheet:
    def __init__(self, name, seats):
        cave = SMALL if "small" in name else BIG
        self.size, self.inner = cave["size"], list(map(cell, cave["inner"]))
        self.places = {k: list(map(cell, v.split())) for k, v in cave.items() if isinstance(v, str)}
        self.owners = {
            t: c for c in ("red", "blue", "green", "yellow") for t in self.places.get(c, [])
        }
        self.pins, self.ordered, self.outer = "pin" in name, "order" in name, "outer" in name
        self.pairs = self.pins or "pairs" in name
        self.dwarves = [
            {"seat": seat, "at": self.places[seat][0], "home": False}
            for seat in seats
            for _ in range(1 + self.pairs)
        ]  # Later ones stand on earlier ones.
        self.gems = {seat: [] for seat in seats}
        self.gems["red"] += self.places["red"][1:2] if "head_start" in name else []
        self.refuges = {seat: self.places[seat][0] for seat in seats}
        self.cards = dict.fromkeys(seats, 0)
        self.winner, self.straight = None, "straight" in name
        self.troll = cell("e5") if "troll" in name else None

    def exists(self, x, y):
        ends = (1, self.size)
        return 1 <= x <= self.size and 1 <= y <= self.size and not (x in ends and y in ends)

    def ends(self, origin, steps):
        slant = origin in self.places["diagonals"]
        moves = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if abs(x) + abs(y) == 1 + slant]
        if slant and self.straight:
            return {to for move in moves for to in self.wander(origin, steps, [move])}
        return self.wander(origin, steps, moves)

    def wander(self, origin, steps, moves):
        ways = {(None, origin)}
        for _ in range(steps):
            onward = (((x, y), (x + a, y + b), back) for back, (x, y) in ways for a, b in moves)
            ways = {(here, to) for here, to, back in onward if to != back and self.exists(*to)}
        return {to for _, to in ways}

    def landings(self, tile):
        ring = self.places["teleports"]
        return [tile, ring[(ring.index(tile) + 1) % 4]] if tile in ring else [tile]

    def is_pinned(self, dwarf, among):
        later = among[[d is dwarf for d in among].index(True) + 1 :]
        return any(d["at"] == dwarf["at"] and d["seat"] != dwarf["seat"] for d in later)

    def may_land(self, dwarf, tile):
        me, rest = dwarf["seat"], [d for d in self.dwarves if d is not dwarf]
        there = {d["seat"] for d in rest if d["at"] == tile}
        (left, low), (right, high) = self.inner
        peaceful = self.ordered or (
            self.outer and left <= tile[0] <= right and low <= tile[1] <= high
        )
        is_last = self.pairs and any(d["home"] for d in rest if d["seat"] == me)
        return not (
            tile in (dwarf["at"], self.troll)
            or self.owners.get(tile, me) != me
            or (there - {me} and peaceful)
            or (me in there and tile not in self.owners)
            or (tile == self.places[me][0] and is_last and len(self.gems[me]) < 4)
            or any(d["seat"] in there - {me} and self.is_pinned(d, rest) for d in rest)
        )

    def actions(self, me, pips):
        return {
            f"walk {named(d['at'])}-{named(tile)} boost={boost}": (d, tile, boost)
            for d in self.dwarves
            if d["seat"] == me and not d["home"] and not self.is_pinned(d, self.dwarves)
            for boost in range(self.cards[me] + 1)
            for tile in self.ends(d["at"], pips + boost)
            if all(self.may_land(d, landing) for landing in self.landings(tile))
        }

    def stomps(self):
        closed = {self.troll, *self.owners, *(d["at"] for d in self.dwarves)}
        ends = self.wander(self.troll, 6, [(0, 1), (1, 0), (0, -1), (-1, 0)])
        return {f"stomp {named(self.troll)}-{named(tile)}": tile for tile in ends - closed}

    def victims(self, dwarf):
        places = [d["at"] for d in self.dwarves]
        alone = [at for at in places if places.count(at) == 1 and at not in self.owners]
        return {
            f"victim={d['seat']}/dwarf/{named(d['at'])}": d
            for d in self.dwarves
            if d["seat"] != dwarf["seat"] and d["at"] in alone and dwarf["at"] in alone
        }

    def stand(self, dwarf, tile):
        self.dwarves = [*(d for d in self.dwarves if d is not dwarf), dwarf]
        dwarf["at"] = tile

    def play(self, dwarf, entry, boost):
        me = dwarf["seat"]
        start, *gems = self.places[me]
        self.cards[me] -= boost
        for tile in self.landings(entry):
            self.stand(dwarf, tile)
            for rival in [d for d in self.dwarves if d["at"] == tile and d["seat"] != me]:
                if not self.pins:
                    self.stand(rival, self.refuges[rival["seat"]])
            wanted = [gem for gem in gems if gem not in self.gems[me]]
            if tile in (wanted[:1] if self.ordered else wanted):
                self.gems[me].append(tile)
                self.refuges[me] = tile
            if tile in self.places["clovers"] and sum(self.cards.values()) < 16:
                self.cards[me] += 1
            dwarf["home"] = self.pairs and tile == start
            everyone = all(d["home"] for d in self.dwarves if d["seat"] == me) or not self.pairs
            if tile == start and len(self.gems[me]) == 4 and everyone:
                self.winner = me

    def agrees_with(self, position):
        trolls = [cell(p.tile) for p in position.pieces if not p.owner]
        assert trolls == [self.troll] * bool(self.troll)
        assert sorted((p.owner, p.tile) for p in position.pieces if p.owner) == sorted(
            (d["seat"], named(d["at"])) for d in self.dwarves
        )
        for seat, hand in position.items.items():
            gems = zip(GEMS, self.places[seat][1:], strict=True)
            held = {gem: int(tile in self.gems[seat]) for gem, tile in gems}
            assert hand == {**held, "clover_card": self.cards[seat]}


def meddling(state, rng):
    """An action that lands on somebody, a teleport or a clover, whether or not it pays."""
    tiles = state.position.tiles
    busy = [
        action
        for action in state.actions()
        if tiles[action.tile].pieces or tiles[action.tile].kind in ("teleport", "clover")
    ]
    return rng.choice(busy) if busy and rng.random() < 0.5 else None


class Table:
    """Plays turn after turn, and holds the ruleset to the sheet at every step."""

    def __init__(self, name, players, seed):
        self.name, self.game, self.rng = name, game_of(name, players), random.Random(seed)
        self.match, self.sheet = Match(self.game, seed), Sheet(name, self.game.players)
        self.deck = []

    def roll(self, me, die, faces):
        assert self.match.state.player == me
        odds = {str(action): action.probability for action in self.match.state.actions()}
        assert odds == {f"{die}={face}": Fraction(1, len(faces)) for face in faces}
        return self.match.play(self.match.roll()).action.choices[die]

    def ask(self, me, options, pick=None):
        state = self.match.state
        assert state.player == me and sorted(map(str, state.actions())) == sorted(options)
        return options[str(self.match.play(pick or self.rng.choice(state.actions())).action)]

    def draw(self, dwarf):
        """Gives whether the player takes another turn."""
        me, sheet = dwarf["seat"], self.sheet
        self.deck = self.deck or ["cave_in", "short_cut", "trick"]
        self.deck.remove(card := self.roll(me, "event", self.deck))
        if card == "cave_in":
            sheet.stand(dwarf, sheet.places[me][0])
        if card == "trick" and sheet.victims(dwarf):
            victim, mine = self.ask(me, sheet.victims(dwarf)), dwarf["at"]
            sheet.stand(dwarf, victim["at"])
            sheet.stand(victim, mine)
        return card == "short_cut"

    def turn(self, me, number):
        """Gives whether the player takes another."""
        sheet, again = self.sheet, False
        pips = int(self.roll(me, "pips", range(1, 7)))
        answers = {"roll_again=yes": True, "roll_again=no": False}
        if "second_roll" in self.name and me == "blue" and self.ask(me, answers):
            pips = int(self.roll(me, "pips", range(1, 7)))
        if legal := sheet.actions(me, pips):
            state, greedy = self.match.state, make_bot("greedy", self.game)
            walk = self.ask(me, legal, meddling(state, self.rng) or greedy.choose(state, number))
            sheet.play(*walk)
            if "event_cards" in self.name and walk[1] in sheet.places["diagonals"]:
                again = self.draw(walk[0])
        if sheet.troll and pips == 6 and not sheet.winner:
            sheet.troll = self.ask(me, sheet.stomps())
        sheet.agrees_with(self.match.state.position)
        return again


STACKS = [("+".join(["cave/pin", *CAVE_HOUSE_RULES, "cave/small"]), 2)]
STACKS += [("+".join([*reversed(CAVE_HOUSE_RULES), "cave/outer_pin"]), 4)]


@pytest.mark.parametrize(("name", "players"), [t for t in TABLES if "cave" in t[0]] + STACKS)
def test_every_action_and_its_effects(name, players):
    for seed in range(3):
        table, seat = Table(name, players, seed), 0
        for number in range(1_500):
            seat += not table.turn(table.game.players[seat % players], number)
            if table.sheet.winner:
                break
        assert table.match.state.winners == (table.sheet.winner,)

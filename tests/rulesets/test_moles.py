"""The moles' rulesets against a second, naive reading of their rule sheet."""

from collections import Counter
from fractions import Fraction

import pytest
from playing import TABLES, game_of

from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.runtime.match import Match

LAYERS = [
    ("a2 b4 c1 c7 d3 d6 e2 e5 f4 f7 f9 h6 h8", ""),
    ("a4 b2 d1 d5 e3 e8 g7 h5", "b6 c3 f4 h9"),
    ("c6 d3 h7", "a4 e2 f8 i6"),
    ("e5", "b2 d7 f3 h8"),
]
FIELDS = {
    f"{'abcdefghi'[x + 4]}{y + 5}": (x, y)
    for x in range(-4, 5)
    for y in range(-4, 5)
    if abs(x - y) <= 4
}
NAMES = {place: name for name, place in FIELDS.items()}
CLOCKWISE = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)]
DISCS = [1, 2, 2, 3, 3, 4]


def spun(names, spin):
    """A field is so many steps east and north-west of the middle, and both of those turn."""
    (ex, ey), (nx, ny) = CLOCKWISE[(2 + spin) % 6], CLOCKWISE[spin]
    return {NAMES[x * ex + y * nx, x * ey + y * ny] for x, y in map(FIELDS.get, names.split())}


class Over(Exception):
    pass


class Sheet:
    """Plays a game from top to bottom, and holds the ruleset to it at every step."""

    def __init__(self, match, name):
        self.match, self.advanced, self.to_the_end = match, "advanced" in name, "shovel" in name
        self.seats = list(match.game.players)
        self.moles, self.depth = {}, 0
        self.discs = {seat: list(DISCS) for seat in self.seats}

    def ask(self, seat, options):
        state = self.match.state
        assert state.player == seat
        assert {str(action): action.probability for action in state.actions()} == options
        assert {p.tile: p.owner for p in state.position.pieces if p.tile} == self.moles
        bot = make_bot("greedy:90", self.match.game)
        action = self.match.roll() if state.is_chance else bot.choose(state, self.match.random())
        self.match.play(action)
        return action

    def uncover(self, seat):
        spin = self.ask(seat, {f"spin={n}": Fraction(1, 6) for n in range(6)}).choices["spin"]
        self.holes, self.specials = (spun(names, int(spin)) for names in LAYERS[self.depth])

    def runs(self, seat, disc, extra):
        for origin in (field for field, owner in self.moles.items() if owner == seat):
            x, y = FIELDS[origin]
            for dx, dy in CLOCKWISE:
                way = [NAMES.get((x + n * dx, y + n * dy)) for n in range(1, disc + 1)]
                free = all(field and field not in self.moles for field in way)
                if free and not (extra and way[-1] in self.specials):
                    yield f"run {origin}-{way[-1]}"

    def dig(self, seat, extra=False):
        left = self.discs[seat]
        odds = {f"disc={disc}": Fraction(n, len(left)) for disc, n in Counter(left).items()}
        disc = int(self.ask(seat, odds).choices["disc"])
        left.remove(disc)
        self.discs[seat] = left or list(DISCS)
        if runs := dict.fromkeys(self.runs(seat, disc, extra)):
            run = self.ask(seat, runs)
            self.moles[run.tile] = self.moles.pop(run.origin)
            special = self.advanced and run.tile in self.specials
            while self.holes <= self.moles.keys():
                self.lift(seat)
            if special and self.ask(seat, {"rest": None, "flip": None}).move == "flip":
                self.dig(seat, extra=True)

    def lift(self, seat):
        self.moles = {field: self.moles[field] for field in self.holes}
        if set(self.moles.values()) == {seat} and (self.depth == 3 or not self.to_the_end):
            raise Over(seat)
        self.depth += 1
        self.uncover(seat)

    def play(self):
        self.uncover("red")
        for seat in self.seats * {2: 10, 3: 7, 4: 6}[len(self.seats)]:
            free = FIELDS.keys() - self.holes - self.moles.keys()
            self.moles[self.ask(seat, {f"place {field}": None for field in free}).tile] = seat
        for seat in self.seats * 500:
            mine = {field for field, owner in self.moles.items() if owner == seat}
            may_rest = mine and mine <= self.holes
            if mine and not (
                may_rest and self.ask(seat, {"rest": None, "flip": None}).move == "rest"
            ):
                self.dig(seat)


@pytest.mark.parametrize(("name", "players"), [table for table in TABLES if "moles" in table[0]])
@pytest.mark.parametrize("seed", range(3))
def test_every_action_and_its_effects(name, players, seed):
    match = Match(game_of(name, players), seed)
    with pytest.raises(Over) as over:
        Sheet(match, name).play()
    assert match.state.winners == over.value.args

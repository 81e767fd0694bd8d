"""The subtler house rules against small programs that share nothing with the interpreter."""

import random
from collections import Counter

import pytest
from playing import after, game_of, written

from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match

SLANTS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]


def named(x, y):
    return f"{'abcdefgh'[x]}{y + 1}"


class Draughts:
    """A board maps squares to an owner and a kind. A turn is the squares that its piece visits."""

    def __init__(self, flying, longest):
        self.flying, self.longest = flying, longest

    def lines(self, board, square):
        (x, y), (owner, kind) = square, board[square]
        for dx, dy in SLANTS:
            if kind == "king" or dy == (1 if owner == "red" else -1):
                line = [(x + n * dx, y + n * dy) for n in range(1, 8)]
                yield [(a, b) for a, b in line if 0 <= a < 8 and 0 <= b < 8]

    def flies(self, piece):
        return self.flying and piece[1] == "king"

    def moved(self, board, square, to, taken=None):
        owner, kind = board[square]
        crowned = to[1] == (7 if owner == "red" else 0)
        rest = {at: piece for at, piece in board.items() if at not in (square, taken)}
        return rest | {to: (owner, "king" if crowned else kind)}

    def slides(self, board, square):
        for line in self.lines(board, square):
            for to in line if self.flies(board[square]) else line[:1]:
                if to in board:
                    break
                yield (square, to), self.moved(board, square, to)

    def chains(self, board, square):
        for line in self.lines(board, square):
            way = line if self.flies(board[square]) else line[:2]
            met = [n for n, at in enumerate(way) if at in board]
            if met and board[way[met[0]]][0] != board[square][0]:
                for to in way[met[0] + 1 : [*met, len(way)][1]]:
                    after = self.moved(board, square, to, way[met[0]])
                    onward = list(self.chains(after, to)) if after[to] == board[square] else []
                    for visits, end in onward or [((to,), after)]:
                        yield (square, *visits), end

    def turns(self, board, seat):
        mine = [square for square in board if board[square][0] == seat]
        chains = dict(chain for square in mine for chain in self.chains(board, square))
        most = max(map(len, chains), default=0)
        kept = {way: end for way, end in chains.items() if len(way) == most or not self.longest}
        return kept or dict(slide for square in mine for slide in self.slides(board, square))


def board_of(state):
    return {
        ("abcdefgh".index(p.tile[0]), int(p.tile[1]) - 1): (p.owner, p.kind)
        for p in state.position.pieces
    }


def whole_turns(state, seat, visits=()):
    if state.is_over or state.player != seat:
        return {visits: state}
    return {
        way: end
        for a in state.actions()
        for way, end in whole_turns(state.apply(a), seat, (*(visits or [a.origin]), a.tile)).items()
    }


@pytest.mark.parametrize(("flying", "longest"), [(True, False), (False, True), (True, True)])
def test_every_turn_of_draughts(flying, longest):
    names = ["draughts/flying_kings"] * flying + ["draughts/longest_capture"] * longest
    rules, seen = Draughts(flying, longest), Counter()
    for seed in range(30):
        state, rng = game_of("+".join(names)).start(), random.Random(seed)
        while not state.is_over:
            board, seat = board_of(state), state.player
            turns, found = rules.turns(board, seat), whole_turns(state, seat)
            spelt = {tuple(named(*at) for at in way): end for way, end in turns.items()}
            assert {way: board_of(end) for way, end in found.items()} == spelt
            narrowed = len(turns) < len(Draughts(flying, False).turns(board, seat))
            seen["narrowed"] += narrowed
            seen["flown"] += any(len(w) > 2 and abs(w[0][0] - w[1][0]) > 2 for w in turns)
            state = found[rng.choice(sorted(found))]
    assert (seen["flown"] > 2, seen["narrowed"] > 2) == (flying, longest)


def test_a_missed_capture_costs_just_the_pawns_that_could_have():
    """Plain Ludo is played from the same seed, as far as the first capture that is missed."""

    def pawns(state):
        return Counter((p.owner, p.tile) for p in state.position.pieces)

    def captures(state, action):
        there = state.position.tiles[action.tile]
        return there.kind != "finish" and any(p.owner != state.player for p in there.pieces)

    taken = 0
    for seed in range(15):
        plain, strict = (game_of(name, 4).start() for name in ("ludo", "ludo/missed_capture"))
        rng, hunters = random.Random(seed), []
        while not hunters:
            assert plain.actions() == strict.actions() and pawns(plain) == pawns(strict)
            action, seat = rng.choice(plain.actions()), plain.player
            if not plain.is_chance:
                chances = [a for a in plain.actions() if captures(plain, a)]
                taken += action in chances
                hunters = [] if action in chances else [a.origin for a in chances if a.origin]
            plain, strict = plain.apply(action), strict.apply(action)
        # Pawns that share a tile all had the chance, and the one that moved is among them.
        lost = Counter({(seat, tile): pawns(plain)[seat, tile] for tile in hunters})
        lost[seat, action.tile] += action.origin in hunters
        assert pawns(strict) == pawns(plain) - lost + Counter({(seat, None): lost.total()})
    assert taken


@pytest.mark.parametrize(
    ("name", "teams"),
    [
        ("ludo/places", [["red"], ["blue"], ["green"], ["yellow"]]),
        ("ludo/places+ludo/partners", [["red", "green"], ["blue", "yellow"]]),
    ],
)
def test_places_go_by_who_gets_home_first(name, teams):
    match, rng, order = Match(game_of(name, 4), 0), random.Random(0), []
    while not (state := match.state).is_over:
        assert state.player not in state.places
        match.play(match.roll() if state.is_chance else rng.choice(state.actions()))
        home = Counter(p.owner for p in match.state.position.pieces if p.tile == "f6")
        order += [seat for seat in home if home[seat] == 4 and seat not in order]
    teams = sorted(teams, key=lambda team: max([*order, seat].index(seat) for seat in team))
    assert list(state.places) == [seat for team in teams for seat in team]
    assert list(state.winners) == teams[0]


def ludo_after(tmp_path, stack, pawns, *actions):
    """Where red's pawns stand after the actions."""
    lines = [f"extends {', '.join(f'ludo/{name}' for name in stack)}", "amend board:"]
    lines += [f"    at {tiles}: {seat} pawn" for seat, tiles in pawns.items()]
    state = after(Game.load(written(tmp_path, "\n".join(lines))).start(), *actions)
    return sorted(p.tile for p in state.position.pieces if p.owner == "red" and p.tile)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("sibling", "blue", "actions", "left"),
    [
        ("backward_capture", "@h7", ["pips=1", "b7-c7"], ["c7"]),
        ("capture_bonus", "@c7, @j7", ["pips=1", "b7-c7", "c7-i5"], ["i5", "i7"]),
        ("third_six", "@g1", ["pips=6", "enter", "pips=6", "i7-i5", "pips=6"], ["a7", "b7", "i5"]),
    ],
)
def test_a_missed_capture_beside_a_sibling(sibling, blue, actions, left, order, tmp_path):
    stack, pawns = ["missed_capture", sibling][::order], {"red": "@b7, @i7", "blue": blue}
    assert ludo_after(tmp_path, stack, pawns, *actions) == left

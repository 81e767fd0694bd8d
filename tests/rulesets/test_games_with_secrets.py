"""Each game with secrets against a second reading of its rules."""

import random
from collections import Counter
from itertools import product

import pytest
from playing import after, game_of

SUITS = ["clubs", "diamonds", "hearts", "spades"]
RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905


def steps(game, rng, pick=None):
    """Each state of a random game, with its action and what follows."""
    state = game.start()
    while not state.is_over:
        action = (pick or rng.choice)(state.actions())
        following = state.apply(action)
        yield state, action, following
        state = following


def faces(state, pile):
    return [tuple(piece.face.values()) for piece in state.position.piles[pile]]


def test_all_nine_throws():
    signs, start = ["rock", "paper", "scissors"], game_of("rock_paper_scissors").start()
    for (a, red), (b, blue) in product(enumerate(signs), repeat=2):
        half = start.apply(f"throw sign={red}")
        assert half.view("blue") == start.apply("throw sign=rock").view("blue")
        end = half.apply(f"throw sign={blue}")
        assert (end.winners, end.is_tie) == ([(), ("red",), ("blue",)][(a - b) % 3], a == b)


@pytest.mark.parametrize("players", [2, 4])
def test_bids_rise_and_the_loser_of_a_call_loses_a_die(players):
    game, rng = game_of("liars_dice", players), random.Random(players)
    left, dice, bid, bidder = dict.fromkeys(game.players, 5), {}, (0, 0), None
    for state, action, end in steps(game, rng):  # noqa: B007
        me = state.player
        assert left[me]
        if state.is_chance:
            dice[me] = [int(face) for face in str(action).removeprefix("cup=").split(",")]
            continue
        assert {p: len(rolled) for p, rolled in dice.items()} == +Counter(left)
        bids = product(range(1, sum(left.values()) + 1), range(1, 7))
        texts = [f"bid many={n} face={face}" for n, face in bids if (n, face) > bid]
        assert list(map(str, state.actions())) == texts + ["call"] * bool(bidder)
        if action.move == "bid":
            bid, bidder = tuple(map(int, action.choices.values())), me
        else:
            found = sum(face in (bid[1], 6) for rolled in dice.values() for face in rolled)
            left[me if found >= bid[0] else bidder] -= 1
            dice, bid, bidder = {}, (0, 0), None
    assert end.winners == tuple(+Counter(left))


def test_every_shot_is_answered_and_a_ship_shows_only_once_it_is_sunk():
    game, rng = game_of("battleship"), random.Random(0)
    assert len(game.start().actions()) == 2 * 10 * 6
    ships, shots = {"red": [], "blue": []}, set()
    for state, action, end in steps(game, rng):
        me, rival = state.player, "blue" if state.player == "red" else "red"
        if action.move == "place":
            file, rank = ord(action.tile[0]), int(action.tile[1:])
            east = action.choices["way"] == "east"
            squares = range([5, 4, 3, 3, 2][len(ships[me])])
            ships[me].append({f"{chr(file + n * east)}{rank - n * (not east)}" for n in squares})
            continue
        assert len(state.actions()) == 100 - len(shots) // 2
        shots.add(at := action.choices["at"])
        view, afloat = end.view(me), set().union(*ships[rival])
        assert len(afloat) == 17
        assert view.tiles[at].kind == ("hit" if at in afloat else "miss")
        sunk = {square for ship in ships[rival] if ship <= shots for square in ship}
        assert {piece.tile for piece in view.pieces if piece.owner == rival} == sunk
        assert end.winners == ((me,) if afloat <= shots else ())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_crazy_eights_keeps_its_52_cards_and_offers_what_matches(players):
    def mostly_drawing(actions):
        return actions[-1] if rng.random() < 0.3 else rng.choice(actions)

    game, rng, refills = game_of("crazy_eights", players), random.Random(players), 0
    while not refills:
        suit = None
        for state, action, end in steps(game, rng, mostly_drawing):
            piles = {name: faces(end, name) for name in end.position.piles}
            assert sorted(sum(piles.values(), [])) == sorted(product(SUITS, RANKS))  # noqa: RUF017
            if action.move in ("lay", "draw"):
                top, hand = faces(state, "discards")[-1], faces(state, f"{state.player}.hand")
                fitting = [(s, r) for s, r in hand if s == suit or r in (top[1], "eight")]
                texts = [f"lay {s}/{r}" for s, r in fitting] + ["draw"] * any(faces(state, "stock"))
                assert list(map(str, state.actions())) == texts
            if action.move == "lay" or (piles["discards"] and not suit):
                suit = piles["discards"][-1][0]
            suit = action.choices.get("named", suit)
            if len(piles["stock"]) > len(faces(state, "stock")):
                refills += 1
                assert piles["discards"] == faces(state, "discards")[-1:]
        assert end.winners == tuple(p for p in game.players if not piles[f"{p}.hand"])


def test_ludo_with_cards_moves_as_ludo_does_with_those_rolls():
    def pawns(state):
        return Counter((p.owner, p.tile) for p in state.position.pieces if p.kind == "pawn")

    plain, laid, rng = game_of("ludo", 4).start(), 0, random.Random(0)
    for state, action, end in steps(game_of("ludo/cards", 4), rng):
        if state.is_chance:
            assert action.move == "stock"
            continue
        assert state.player == plain.player and pawns(state) == pawns(plain)
        assert len(faces(state, f"{state.player}.hand")) == 5
        if action.move == "lay":
            plain, laid = after(plain, f"pips={faces(end, 'discards')[-1][0]}"), laid + 1
        else:
            assert list(map(str, state.actions())) == list(map(str, plain.actions()))
            plain = after(plain, str(action))
        if laid == 150:
            break
    assert laid == 150

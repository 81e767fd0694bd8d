"""The fair bots' samples against the exact odds, on small versions of the bundled games."""

import pytest
from playing import THREE_PAIRS, needs_native, written
from posteriors import distance, match_of

from rulelang.interpreter import Game
from rulelang.interpreter.bots.sampler import QUICK, THOROUGH

pytestmark = [pytest.mark.slow, needs_native]

LOW_SET = """
extends dominoes/base
replace piece domino: one for each low in 0..3, high in low..3
replace rule dealing "Everyone takes three.":
    on setup: for p in seats: deal 3 from boneyard to p.hand
"""
POND = """
game "Pond"
players 2
tile water, miss, hit
secret piece boat: 4 each
board squares:
    map:
        | . . . .
        | . . . .
        | . . . .
secret move place:
    piece boat from reserve
    with way in [east, south]
    to tiles
    do: put first(p for p in me.pieces if p.tile == none) on step(tile, way)
move fire:
    with at in tiles
    do: at.kind = miss if empty(at) else hit
rule hiding "Red hides two boats of two squares, and blue fires at them.":
    block landing if not empty(tile) or step(tile, way) == none or not empty(step(tile, way))
    on turn if me == red:
        play place
        play place
    on turn if me == blue:
        while true: play fire
"""


def boats(state):
    return sum(1 << n for n, tile in enumerate(state.position.tiles.values()) if tile.pieces)


def first_four(state):
    return tuple(p.face["picture"] for p in sorted(state.position.pieces, key=lambda p: p.tile))[:4]


def blue_hand(state):
    return frozenset(tuple(p.face.values()) for p in state.position.piles["blue.hand"])


def red_dice(state):
    return state.position.variables["rolled"]["red"]


def dealt(pile, faces):
    return [f"{pile}={face}" for face in faces.split()]


CASES = {
    "dice": ("extends liars_dice/base", ["cup=1,2,4", "cup=2,2,3", "bid many=1 face=2"], red_dice),
    "pairs": (
        THREE_PAIRS,
        [*dealt("stock", "star heart moon " * 2), "flip a1", "flip b2"],
        first_four,
    ),
    "a pass": (LOW_SET, [*dealt("boneyard", "0/0 0/1 2/3 1/1 1/2 2/2"), "lead 0/0"], blue_hand),
    "boats": (
        POND,
        ["place a1 way=east", "place c3 way=south", "fire at=b1", "fire at=b2", "fire at=c2"],
        boats,
    ),
}


@pytest.mark.parametrize("care", [THOROUGH, QUICK], ids=["search", "greedy"])
@pytest.mark.parametrize("case", CASES)
def test_samples_are_near_the_exact_odds(tmp_path, case, care):
    text, actions, secret = CASES[case]
    options = {"dice": 3, "sides": 4} if case == "dice" else {}
    game = Game.load(written(tmp_path, text), players=2, options=options)
    match = match_of(game, *actions)
    found = distance(match.log(match.state.player), secret, 2_500, care=care)
    print(f"{case}: {found:.3f}")
    assert found < 0.03

"""Alike pieces are merged only where no rule could tell which is which."""

import pytest
from playing import after, game_of, written

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.compiler.optimising.symmetry import symmetry_classes
from rulelang.interpreter.studies.solving.odds import solve

SWAPPING = """players 1
piece man: 2 each
var n: 0..99
var t: tile
var way: direction
board line 1..3
track road: @1..@3
move swap:
    do:
        let a = @1.top
        put @2.top on @1
        put a on @2
move stay
move look
do use(xs: list of tiles): t = xs[0]
let head(xs: list of tiles) = first(xs)
let spots = [p.tile for p in me.pieces]
rule go "Go.":
    on setup:
        put red.pieces[0] on @1
        put red.pieces[1] on @2
    on turn:
        play stay or swap
        play look
"""


def twins(folder, *effects, declarations=""):
    """The same position, with the two men one way round and the other."""
    text = SWAPPING + "".join(f"        {line}\n" for line in effects) + declarations
    start = Game.load(written(folder, text)).start()
    return start.apply("stay"), start.apply("swap")


def future(state):
    try:
        state = state.apply("look")
        position = state.position
        board = {name: len(tile.pieces) for name, tile in position.tiles.items()}
        return state.winners, dict(position.variables), board
    except RulesetError as failure:
        return failure.diagnostics[0].code


TELLING = {
    "first": ["t = first(spots)"],
    "element": ["t = spots[-1]"],
    "index": ["n = index(spots, @1)"],
    "while": ["n = count(x for x in spots while x == @1)"],
    "joined": ["t = first([] + spots + [@3])"],
    "chosen": ["t = first(spots if n == 0 else [])"],
    "argument": ["t = head(spots)"],
    "procedure": ["do use(spots)"],
    "local": ["let xs = spots", "t = xs[0]"],
    "for": ["for x in spots: t = x"],
    "nested": ["if any(l[0] == @2 for l in [spots]): win me"],
    "nested deeper": ["n = sum(index(m, @1) for l in [[spots for k in 1..2]] for m in l)"],
    "inner for": ["t = first(p.tile for k in 1..2 for p in pieces)"],
    "an answer or a failure": ["if any(6 // index(road, x) == 6 for x in spots): win me"],
    "in or a failure": ["if 6 in [6 // index(road, x) for x in spots]: win me"],
    "removing another": [
        "let other = @1.top",
        "for p in pieces:",
        "    put other in reserve",
        "    discard p",
        "n = count(reserve)",
    ],
}


@pytest.mark.parametrize("effects", TELLING.values(), ids=TELLING)
def test_pieces_that_a_rule_tells_apart_are_kept_apart(effects, tmp_path):
    a, b = twins(tmp_path, *effects)
    assert future(a) != future(b)
    assert a != b


def test_can_meets_an_action_or_a_failure_first(tmp_path):
    move = (
        'move hop:\n    piece man\nrule s "S.":\n    block hop if 6 // index(road, origin) == 0\n'
    )
    a, b = twins(tmp_path, "if can(hop): win me", declarations=move)
    assert future(a) != future(b) and a != b


@pytest.mark.parametrize(
    "effects",
    [
        ["n = count(spots) + sum(index(road, x) for x in spots)"],
        ["if any(x == @1 for x in spots) and @2 in spots: n = max(index(road, x) for x in spots)"],
        ["t = first(@1.pieces).tile"],
        ["for p in pieces if p.tile == @1: discard p"],
        ["win [p.owner for p in pieces]"],
    ],
)
def test_others_are_merged(effects, tmp_path):
    a, b = twins(tmp_path, *effects)
    assert a == b and future(a) == future(b)


def test_solve_finds_the_win_that_needs_the_swap(tmp_path):
    a, _ = twins(tmp_path, *TELLING["nested"], "win []")
    assert solve(a.game).wins == {"red": 1}


@pytest.mark.parametrize("name", ["cave", "cave/pin", "moles", "ur", "ludo", "draughts"])
def test_a_bundled_game_merges_each_players_pieces(name):
    assert len(set(symmetry_classes(game_of(name).unit))) == 2


def test_a_stale_piece_is_not_shown_on_a_tile(tmp_path):
    text = SWAPPING + 'var saw: piece per tile\nrule s "S.":\n    on setup: @3.saw = @1.top\n'
    start = Game.load(written(tmp_path, text)).start()
    seen = [
        state.position.tiles["3"].variables["saw"].tile for state in (start, after(start, "swap"))
    ]
    assert seen == ["1", "2"]

"""Well-typed nonsense in odd worlds. It may fail in play, but only with a located error, and
alike on both back ends. What is listed, what is explained and what is equal must still agree.
"""

import random
import re

import pytest
from playing import needs_native, written

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.runtime.game import State

THINGS = """players 2..3
tile floor
tile mud
piece pawn: {pawns} each
piece rock: {rocks} shared
item coin: 3
item key: 1 each
die pips: 0..2
deck card: 1, 1, 2 each
var n: -9..9
var who: piece
var spot: tile per player
var mark: 0..3 per tile
var mate: piece per piece
var flag: truth per turn
"""
WORLDS = [
    "board squares:\n    map:\n        | . - .\n        | . . .\ntrack way: @a1..@c1, @c2, loop\n",
    "board hexes:\n    map:\n        |  . .\n        | . . .\ntrack way: @a1, @b1\n",
    "board line 0..4\ntrack way: @0..@4\n",
    "board links:\n    link @x, @y, @z\n    link @u, @v\ntrack way: @z, @u\n",
]
FORMS = {
    "N": "1 | 2 | 0 | n | card | count(<TS>) | count(<PS>) | held(<W>, <I>) | (<N> - <N>)"
    " | <T>.mark"
    " | distance(<T>, <T>) | index(<TS>, <T>) | (<N> if <B> else <N>) | max([<N>, 0]) | pips",
    "B": "flag | true | (<N> < <N>) | (<T> == <T>) | (<P> != none) | (<T> is mud) | (<P> is rock)"
    " | any(<PS>) | (<T> in <TS>) | (<P> in <PS>) | (<B> and <B>) | (not <B>) | (<W> in players)",
    "W": "me | me | rival | <P>.owner | holder(<T>) | blue | first(others)",
    "I": "coin | key | (coin if <B> else key)",
    "D": "way | way | -way",
    "T": "tiles[0] | tiles[-1] | tiles[1] | <P>.tile | step(<T>, <D>) | step(<T>, <D>, <N>)"
    " | me.spot | first(<TS>) | (<T> if <B> else <T>) | way[1]",
    "P": "first(pieces) | first(<PS>) | <T>.top | who | <P>.above | <P>.below | <P>.mate",
    "TS": "tiles | tiles | neighbours(<T>) | ray(<T>, <D>) | [<T>, <T>] | (<TS> + <TS>) | way"
    " | [t for t in <TS> if t is mud or <B>] | [p.tile for p in <PS>] | (<TS> if <B> else [])",
    "PS": "pieces | reserve | me.pieces | <T>.pieces | rivals(<T>) | [<P>] | (<PS> + <PS>)"
    " | [p for p in <PS> while p.owner == me]",
    "S": "n = <N> % 9 | flag = <B> | who = <P> | me.spot = <T> | <T>.kind = mud | <T>.mark = 1"
    " | <P>.mate = <P> | <P>.owner = <W> | <P>.kind = rock | put <P> on <T> | push <P> to reserve"
    " | discard <P> | collect <I> | roll pips | draw card | again | end turn | eliminate <W>"
    " | if <B>: win <W> | if <B>: <S> | for q in <PS>: <S> | for t in <TS>: <S> | as <W>: <S>"
    " | for q in <PS>: roll pips | for k in 0..<N>: <S>",
    "M": "piece pawn, rock;to <TS> | piece pawn from reserve;to <TS> | piece in <PS>;to <TS>"
    " | piece pawn;with k in 0..2;steps k + 1;along <D>"
    " | piece pawn;steps 1..3;along <D>;overshoot bounce"
    " | piece in <PS>;steps <N>;along <D>;overshoot stop | piece pawn;steps <N> | piece rock"
    " | piece pawn;with k in <TS>;steps 1..2;path free | with k in 0..2",
    "C": "on landing: <S> | on landing if <B>: <S> | on go: <S> | on turn end: <S> | on push: n = 1"
    " | block landing if <B> | block landing if any(tile.pieces) | block go if <B> | on setup: <S>"
    " | block leaving if piece.above != none | carry to <T> if <B> | on collect: draw card",
}


def expand(kind, rng, depth=3):
    forms = FORMS[kind].split(" | ")
    plain = [form for form in forms if not re.search(r"<[A-Z]+>", form)]
    form = rng.choice(
        plain if plain and (depth <= 0 or (kind != "S" and rng.random() < 0.5)) else forms
    )
    return re.sub(r"<([A-Z]+)>", lambda found: expand(found[1], rng, depth - 1), form)


def ruleset(seed):
    rng = random.Random(seed)
    moves = "".join(
        f"move {name}:\n" + "".join(f"    {line}\n" for line in expand("M", rng).split(";"))
        for name in ("go", "also")
    )
    clauses = "".join(f"    {expand('C', rng, 4)}\n" for _ in range(3))
    return (
        THINGS.format(pawns=rng.choice([0, 2, 2, 2]), rocks=rng.choice([0, 2]))
        + rng.choice(WORLDS)
        + f"{moves}move put_on:\n    piece in reserve\n    to tiles\nmove wait\n"
        + 'rule turn_by_turn "T.":\n    on turn:\n        roll pips\n        draw card\n'
        + f'        play go or also or put_on or wait\nrule odd "O.":\n{clauses}'
    )


def story(path, backend, seed):
    """Every state of one random game, and the error that stops it, if one does."""
    told, game = [], Game.load(path, players=2 + seed % 2, backend=backend)
    try:
        state, rng = game.start(), random.Random(seed)
        while state.actions() and len(told) < 60:
            told.append((state.cells, state.actions()))
            action = rng.choice(state.actions())
            if backend == "python":
                check(state, action, told[len(told) // 2][1][-1])
            state = state.apply(action)
    except RulesetError as failure:
        assert failure.diagnostics[0].line and failure.diagnostics[0].code != "internal"
        return told, failure.diagnostics[0]
    return told, None


def check(state, action, earlier):
    twin = State(state.game, state.game.stepper.canonical(state.cells))
    assert twin == state and twin.position.items == state.position.items
    assert twin.actions() == state.actions() and twin.apply(action) == state.apply(action)
    assert len(set(state.actions())) == len(state.game.stepper.unsorted_actions(state.cells))
    assert (state.explain(earlier) is None) == (earlier in state.actions())
    assert state.step(action)[0].cells == state.apply(action).cells


@pytest.mark.parametrize("seed", range(60))
def test_no_crash(seed, tmp_path):
    told, problem = story(written(tmp_path, ruleset(seed)), "python", seed)
    assert told or problem.code == "none-used"


@needs_native
@pytest.mark.parametrize("seed", range(100, 120))
def test_both_back_ends_tell_the_same_story(seed, tmp_path):
    path = written(tmp_path, ruleset(seed))
    assert story(path, "python", seed) == story(path, "native", seed)

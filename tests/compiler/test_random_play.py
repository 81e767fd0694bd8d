"""Bit sets, the draw of one action, and play without pauses. See also reference/drawing.py."""

from collections import Counter

import pytest
from playing import BACKENDS, after, game_of, needs_native, ruleset_of, written

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.bots.policies import RandomBot
from rulelang.interpreter.bots.selfplay import Batch, replay, self_play
from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.compiler.ir.statements import with_callees
from rulelang.interpreter.compiler.loops.random_games import play_at_random
from rulelang.interpreter.compiler.loops.watching import UNWATCHED
from rulelang.interpreter.compiler.lowering.effects import autoplay
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.optimising import drawing, fusing
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load

BOARD = """players 2
piece man: 6 each
board squares:
    legend:
        "r" red man, "b" blue man
    map:
        | b b . .
        | . . . .
        | . . . .
        | . . r r
move go:
    piece man
    steps 1..2
    along orthogonals
rule r "R.":
    on turn: play go
    block landing if not empty(tile)
"""


def unit(folder, rules="", **switches):
    return Game(load(written(folder, f"{BOARD}{rules}\n")), switches=Switches(**switches)).unit


@pytest.mark.parametrize(
    ("asked", "by_sets"),
    [
        ("count(holder(t) == me for t in tiles)", "ones("),
        ("count(row_of(me, @a1, east))", "under("),
        ("1 if first(t for t in ray(@a4, south) if empty(t)) == @a1 else 0", "width("),
        ("count(reach(@b2, [n for n in neighbours(here) if empty(n)]))", "down("),
    ],
)
def test_bit_sets_answer_without_going_through_tiles(asked, by_sets, tmp_path):
    on, off = (
        printed(queries.hint(unit(tmp_path, f"hint {asked}", bit_sets=value)))
        for value in (True, False)
    )
    assert by_sets in on and by_sets not in off and "for " not in on


def test_what_might_fail_is_left_to_the_plain_lowering(tmp_path):
    text = printed(queries.hint(unit(tmp_path, "hint count(t.top.owner == me for t in tiles)")))
    assert "check#" in text and "ones(" not in text


@pytest.mark.parametrize("switch", ["bit_sets", "drawing"])
def test_a_draw_takes_one_bit_of_a_set(switch, tmp_path):
    on, off = (
        printed(drawing.draw(unit(tmp_path, **{switch: value}), ("go",))) for value in (True, False)
    )
    assert "nth(" in on and "nth(" not in off


@pytest.mark.parametrize(
    "name", ["tictactoe", "connect_four", "breakthrough", "reversi", "draughts"]
)
def test_the_moves_of_the_classics_are_sets(name):
    made = game_of(name).unit
    assert all("nth(" in printed(drawing.draw(made, (move,))) for move in made.ruleset.moves)


def test_fusing_replaces_every_stop(tmp_path):
    made = unit(tmp_path)
    plain, fused = (
        autoplay.roles(made).keys() & with_callees([function])
        for function in (state_machine(made).advance, play_at_random(made, UNWATCHED))
    )
    assert len(plain) == 2 and not fused
    assert not fusing.is_fused(unit(tmp_path, fusing=False))


def tally(game, games, turns, **how):
    bots = [RandomBot()] * len(game.players)
    return self_play(Batch(game, ("random",) * len(bots), 5, range(games), turns, **how), bots)


@needs_native
@pytest.mark.parametrize(
    ("name", "turns"),
    [
        ("pig", 10_000),
        ("draughts", 60),
        ("goose", 10_000),
        pytest.param("cave/event_cards", 200, marks=pytest.mark.thorough),
        pytest.param("yacht", 10_000, marks=pytest.mark.thorough),
        pytest.param("go", 10_000, marks=pytest.mark.thorough),
    ],
)
def test_fused_games_are_the_same_games(name, turns):
    apart = Game(ruleset_of(name), backend="native", switches=Switches(fusing=False))
    fused = game_of(name, backend="native")
    assert tally(fused, 40, turns) == tally(apart, 40, turns)
    assert tally(fused, 40, turns, count_rules=False).lengths == tally(apart, 40, turns).lengths


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_random_bot_replays_a_game_of_a_batch(backend):
    game = game_of("connect_four", backend=backend)
    batch, lengths = Batch(game, ("random",) * 2, 5, range(6), 99), Counter()
    for number in batch.numbers:
        replay(match := batch.match(number), [RandomBot()] * 2, 99)
        lengths[match.now.turns] += 1
    assert tally(game, 6, 99).lengths == lengths


IN_CHECK = ["advance e2-e4", "advance d7-d5", "advance a2-a3", "advance a7-a6", "slide f1-b5"]
ALL_KINDS = ["advance e2-e4", "advance e7-e5", "leap g1-f3", "leap g8-f6", "slide f1-c4", "a7-a6"]


@needs_native
@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("connect_four", ["d1", "d2", "d3", "d4", "d5", "d6"]),
        ("breakthrough", ["a2-a3", "b7-b6", "a3-a4", "b6-b5"]),
        ("go", ["b1", "e5", "a2"]),
        pytest.param("chess", IN_CHECK, marks=pytest.mark.thorough),
        pytest.param("chess", ALL_KINDS, marks=pytest.mark.thorough),
    ],
)
def test_random_choice_is_uniform(name, actions):
    """By chi-squared, which a fair draw keeps within four of its standard deviations."""
    state = after(game_of(name, backend="native").start(), *actions)
    legal, each = state.actions(), 300
    counts = Counter(RandomBot().choose(state, mix(9, n)) for n in range(each * len(legal)))
    assert counts.keys() == set(legal)
    freedom = len(legal) - 1
    assert sum((n - each) ** 2 / each for n in counts.values()) < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_action_that_fails_when_tried_is_met_though_it_is_not_drawn(backend, tmp_path):
    rules = (
        BOARD + "    block afterwards if 1 // (distance(origin, @c1) + distance(tile, @c3)) > 1\n"
    )
    game = Game(load(written(tmp_path, rules)), backend=backend)
    for seed in range(4):
        with pytest.raises(RulesetError, match="divides by zero"):
            self_play(Batch(game, ("random",) * 2, seed, range(1), 1), [RandomBot()] * 2)

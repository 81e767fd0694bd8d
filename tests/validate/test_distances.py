"""A distance is 0 just where its condition holds, and falls as that comes nearer."""

import pytest
from playing import after, guided, written

from rulelang.analysis.approaches import Goal, Purpose
from rulelang.interpreter.compiler.switches import Switches
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.hunting.ground import Ground
from rulelang.loading import load

CHECKED = Switches(instrumented=True, check_ranges=True)


def gauge(tmp_path, parent, condition):
    """Gives the game, and how far a state of it is from the condition, with `me` to act."""
    text = f'extends {parent}\nalways tested "T.": not ({condition})\n'
    game = Game(load(written(tmp_path, text)), backend="python", switches=CHECKED)
    ground, span = Ground(game, 10**15), game.ruleset.invariants["tested"].conditions[0].span
    gauges = ground.gauges
    (number,) = (
        n for n, goal in enumerate(gauges.targets)
        if isinstance(goal, Goal) and (goal.purpose, goal.span) == (Purpose.INVARIANT, span)
    )  # fmt: skip
    for region in (gauges.weights, gauges.handicaps):
        ground.fill(region, [1] * region.size)
    ground.fill(gauges.faces, [die.faces[0] for die in game.unit.slots.dice.values()])

    def distance(state):
        ground.run.put(state.cells)
        found = ground.call(gauges.function, number, 0)
        assert tuple(ground.run.state) == state.cells
        return found

    return game, distance


@pytest.mark.parametrize(
    "condition",
    [
        "count(p.tile != none for p in pieces) >= 5",
        "count(reserve) == 6 or me == o and count(reserve) < 4",
        "any(t.top != none and t.top.owner == me and t.rank == 2 for t in tiles)",
        "all(not empty(t) for t in tiles if t.file == 1)",
        "first(t for t in tiles if t.rank == 3 and empty(t)) == none",
        "@b2 in [p.tile for p in my_pieces] + [@a1 if empty(@a1) else @b2]",
        "(count(my_pieces) if me == x else 9 - count(reserve)) > 2",
        "max([0] + [in_a_row(t) for t in tiles]) != 1",
        "sum(count(rivals(t)) for t in tiles if t.file < 3) <= 1",
        "any(any(not empty(n) for n in neighbours(p.tile)) for p in my_pieces)",
    ],
)
def test_it_is_zero_just_where_the_condition_holds(tmp_path, condition):
    players = load("tictactoe").colours
    condition = condition.replace("== x", f"== {players[0]}").replace("== o", f"== {players[1]}")
    game, distance = gauge(tmp_path, "tictactoe", condition)
    (written_out,) = game.ruleset.invariants["tested"].conditions
    states = [m.state for seed in range(8) for m in guided(game, seed, greed=0).history[:-1]]
    holds = [not game.stepper.ask(state.cells, written_out, "tested") for state in states]
    assert [distance(state) == 0 for state in states] == holds and len(set(holds)) == 2


def test_a_count_is_nearer_when_one_more_nearly_counts(tmp_path):
    game, distance = gauge(tmp_path, "pig", "count(p.score >= 20 for p in seats) == 2")
    states = [game.start()]
    for _ in range(8):
        states.append(after(states[-1], "roll", "pips=6", "hold"))
    distances = list(map(distance, states))
    assert distances == sorted(distances, reverse=True) and len(set(distances)) > 4
    assert distances[-1] == 0


def test_looking_past_a_guard_fails_nothing(tmp_path):
    game, distance = gauge(tmp_path, "tictactoe", "not empty(@a1) and @a1.top.owner == me")
    assert distance(game.start()) > 0

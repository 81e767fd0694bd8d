"""Holds the way that is shown for an action to what the reference interpreter allows."""

from collections import Counter
from itertools import pairwise
from random import Random

from reference.naive import geometry
from reference.naive.moves import Candidate
from reference.naive.referee import Referee

from rulelang.interpreter.runtime.ways import way_of
from rulelang.model.events import Trigger
from rulelang.model.ruleset import PathKind


def journeys(ruleset):
    return [move for move in ruleset.moves.values() if move.steps]


def check_way(referee, found, way):
    """Gives the kind of journey."""
    move, scope, ruleset = found.move, found.names, referee.ruleset
    tiles = [ruleset.grid.numbers[name] for name in way]
    assert (tiles[0], tiles[-1]) == (scope["origin"], scope["tile"])
    is_straight = move.straight_if and referee.value(move.straight_if, scope)
    if is_straight or move.path is PathKind.STRAIGHT:
        assert tiles[1:-1] == [passed["tile"] for passed in found.passed]
        return move.overshoot
    fewest, most = (referee.need(move.steps[end], scope) for end in (0, -1))
    assert max(fewest, 1) <= len(tiles) - 1 <= most
    for tile, onward in pairwise(tiles):
        directions = filter(None, referee.value(move.along, scope)) if move.along else ()
        near = [geometry.step(ruleset, tile, direction) for direction in directions]
        assert onward in (near if move.along else ruleset.grid.neighbours[tile - 1])
    assert move.path is PathKind.FREE or all(map(int.__ne__, tiles, tiles[2:]))
    blocks = ruleset.blocks(Trigger.PASSING, move.name)
    assert not any(referee.refuser(blocks, scope | {"tile": tile}) for tile in tiles[1:-1])
    return move.path


def check_game(game, seed, length):
    """Checks a few of the legal actions at each step of a random game."""
    random, kinds = Random(seed), Counter()
    referee, state = Referee(game.ruleset, len(game.players)), game.start()
    for _ in range(length):
        if not (actions := state.actions()):
            break
        for action in random.sample(actions, min(len(actions), 4)):
            found = referee.offer.actions[str(action)]
            if isinstance(found, Candidate) and found.move.steps:
                referee.rounds = 0
                kinds[check_way(referee, found, way_of(state, action))] += 1
        action = random.choice(actions)
        referee.apply(str(action))
        state = state.apply(action)
    return kinds

"""Memory alone: the turns that perfect recall needs, by a recurrence and on the ruleset."""

import random
from fractions import Fraction
from functools import cache
from itertools import permutations
from statistics import fmean, stdev

import pytest
from playing import THREE_PAIRS, game_of, written

from rulelang.interpreter import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.model.events import EventKind


@cache
def fewest_turns(pairs, known=0):
    """The mean of best play with so many pairs left, of which one card each of `known` was seen.

    A turn begins with a new card or a known one. If a new one has no known twin, the second is a
    new card, or a known one that gives nothing away. A pair that has been seen costs one more turn.
    """
    if pairs == known:
        return Fraction(pairs)
    unseen = 2 * pairs - known
    fresh = unseen - known

    def mean(*ways):
        total = sum(weight for weight, _, _ in ways)
        return sum(n * (more + fewest_turns(*then)) for n, more, then in ways if n) / total

    second = [
        mean((1, 0, (pairs - 1, known)), (known, 1, (pairs - 1, known)),
             (fresh - 2, 0, (pairs, known + 2)))
    ]  # fmt: skip
    if not known:
        return 1 + second[0]
    second.append(fewest_turns(pairs, known + 1))
    new_first = (known * fewest_turns(pairs - 1, known - 1) + fresh * min(second)) / unseen
    known_first = mean(
        (1, 0, (pairs - 1, known - 1)), (known - 1, 1, (pairs - 1, known - 1)),
        (fresh, 0, (pairs, known + 1)),
    )  # fmt: skip
    return 1 + min(new_first, known_first)


def turns_with_recall(match):
    """Plays a dealt game to its end, on nothing but what red is told."""
    seen = {}

    def flip(tile):
        match.play(next(action for action in offered() if action.origin == tile))
        events = match.seen_by("red")[-1].report.events
        turned = next(event for event in events if event.kind == EventKind.TURNED)
        seen[tile] = turned.piece.face["picture"]

    def offered():
        return match.state.seen_by("red").actions()

    def twin(tile, among):
        return next((t for t in among if t != tile and seen.get(t, "") == seen.get(tile)), None)

    turns = 0
    while left := [action.origin for action in offered()]:
        new = [tile for tile in left if tile not in seen]
        first = next((tile for tile in left if twin(tile, left)), None) or new.pop()
        flip(first)
        flip(twin(first, left) or new.pop())
        turns += 1
    assert match.state.winners == ("red",)
    return turns


def dealt(game, pictures):
    match = Match(game, 0)
    for picture in pictures:
        match.play(f"stock={picture}")
    return match


def test_the_calculation():
    assert [fewest_turns(pairs) for pairs in (1, 2)] == [1, Fraction(8, 3)]
    assert round(float(fewest_turns(8)), 6) == 12.392985


def test_every_deal_of_three_pairs(tmp_path):
    game = Game.load(written(tmp_path, THREE_PAIRS), backend="python")
    deals = set(permutations(["star", "heart", "moon"] * 2))
    turns = sum(turns_with_recall(dealt(game, deal)) for deal in deals)
    assert Fraction(turns, len(deals)) == fewest_turns(3)


@pytest.mark.parametrize("games", [20, pytest.param(3_000, marks=pytest.mark.slow)])
def test_random_deals_of_all_eight(games):
    game, rng = game_of("memory"), random.Random(0)
    pack = [str(action).removeprefix("stock=") for action in game.start().actions()] * 2
    turns = [turns_with_recall(dealt(game, rng.sample(pack, 16))) for _ in range(games)]
    error = stdev(turns) / games**0.5
    print(f"{fmean(turns):.3f} ± {error:.3f} turns")
    assert abs(fmean(turns) - fewest_turns(8)) < 3 * error

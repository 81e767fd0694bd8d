"""Two different games that give a seat the same log give it the same of everything.

figures/test_twins.py tries many more pairs, and every path on each.
"""

from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from attrs import evolve
from playing import WITH_SECRETS, game_of
from twins import paths
from twins.games import SECRETS, early_and_late, generated
from twins.pairs import Pair
from twins.paths import QUICK, Leak, check
from twins.planted import PLANTED

from rulelang.interpreter import Game


def test_every_bundled_game_with_secrets_says_what_they_are():
    assert sorted(SECRETS) == sorted(WITH_SECRETS)


@pytest.mark.parametrize("name", WITH_SECRETS)
def test_in_a_bundled_game(name):
    pairs = early_and_late(game_of(name, 2), seed=0)
    # One playout of Battleship takes most of a second in Python, so its search is left to figures/.
    bots = [paths.greedy] if name == "battleship/base" else paths.OF_BOTS
    early = [*paths.OF_THE_RULES, paths.scene, *bots]
    late = [*QUICK, paths.screen]
    assert check(pairs["early"], early) == early and check(pairs["late"], late) == late
    waiting = pairs.get("waiting", evolve(pairs["late"], seat=None))
    for pair in (waiting, evolve(waiting, seat=None)):
        assert pair.is_alike() and paths.scene in check(pair, [*paths.OF_THE_RULES, paths.scene])


def test_in_generated_games():
    with_late = (pairs for _, pairs in islice(generated(0), 20) if "late" in pairs)
    tried = [check(pairs["late"], [*QUICK, paths.greedy]) for pairs in islice(with_late, 3)]
    assert tried == [[*QUICK, paths.greedy]] * 3


@cache
def guessing(seat):
    """Red holds the 1 and decides. Blue holds the 2 or the 5, or the other way round for blue."""
    game = Game.load(Path(__file__).parent / "guess_my_card.rules", backend="python")
    games = (("stock=1", "stock=2"), ("stock=1", "stock=5"))
    return Pair(game, seat, games if seat == "red" else tuple(texts[::-1] for texts in games))


def test_every_path_has_a_planted_leak_and_passes_without_it():
    assert {planted.path for planted in PLANTED} == set(paths.PATHS)
    assert guessing("red").is_alike() and guessing("blue").is_alike()
    assert check(guessing("red"), paths.PATHS) == list(paths.PATHS)
    assert check(guessing("blue"), QUICK) == QUICK


@pytest.mark.parametrize("planted", PLANTED, ids=lambda planted: planted.plant.__name__)
def test_a_planted_leak_is_caught(planted, monkeypatch):
    planted.plant(monkeypatch)
    with pytest.raises(Leak, match=f"`{planted.path.__name__}` leaks. At {planted.where}"):
        check(guessing(planted.seat), [planted.path])


def test_games_that_the_seat_can_tell_apart_or_that_are_one_are_no_pair():
    pair = guessing("red")
    assert not evolve(pair, seat="blue").is_alike()
    assert not evolve(pair, games=(pair.games[0], pair.games[0])).is_alike()

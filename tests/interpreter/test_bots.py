"""The bots, with budgets that are counts."""

import itertools

import pytest
from playing import BACKENDS, after, game_of, needs_native

from rulelang.interpreter.bots import search
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, replay
from rulelang.interpreter.runtime.bot_names import check_bot
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.studies.batches import play_batch


def wins(game, bot, rival, games):
    """With seats rotated."""
    tallies = [
        play_batch(Batch(game, seats, 1, range(games // 2), 2_000))
        for seats in ((bot, rival), (rival, bot))
    ]
    return tallies[0].wins["red"] + tallies[1].wins["blue"]


def test_greedy_looks_through_its_own_roll():
    """At 20, a roll at Pig is worth just what it risks."""
    game = game_of("pig")
    bot, state = make_bot("greedy", game), after(game.start(), *["roll", "6"] * 2, "roll", "4")
    assert str(bot.choose(after(state, "roll", "3"), 0)) == "roll"
    assert str(bot.choose(after(state, "roll", "5"), 0)) == "hold"


@pytest.mark.parametrize("backend", BACKENDS)
def test_search_without_a_hint_sees_a_trap(backend):
    game = game_of("tictactoe", 2, backend)
    state = after(game.start(), "a1", "b2", "c3")
    assert make_bot("search:1500", game).choose(state, 1).tile in ("a2", "b1", "b3", "c2")


@needs_native
@pytest.mark.parametrize("name", ["cave/small", "tictactoe"])
def test_search_decides_alike_on_both_back_ends(name):
    matches = [Match(game_of(name, 2, backend), 3) for backend in ("python", "native")]
    for match in matches:
        replay(match, [make_bot("search:12", match.game)] * 2, 8)
    assert matches[0].actions == matches[1].actions


@needs_native
@pytest.mark.parametrize("name", ["cave/pin", "moles/base", "connect_four/base"])
def test_search_beats_greedy(name):
    assert wins(game_of(name, 2, "auto"), "search:150", "greedy", 30) >= 18


@needs_native
@pytest.mark.parametrize(("name", "players"), [("cave/pin", 4), ("moles/advanced", 3)])
def test_search_plays_to_a_finish(name, players):
    batch = Batch(game_of(name, players, "auto"), ("search:30",) * players, 0, range(8), 2_000)
    assert play_batch(batch).unfinished == 0


@needs_native
def test_search_solves_a_puzzle_alone():
    batch = Batch(game_of("sokoban/twins", 1, "auto"), ("search:2000",), 0, range(3), 60)
    assert play_batch(batch).wins["red"] == 3


def test_a_decision_owes_nothing_to_the_rolls_to_come():
    game = game_of("cave/small", 2, "auto")
    state = game.start().apply("pips=5")
    chosen = {
        make_bot("search:20", game).choose(Match(game, seed).play("pips=5").state, 9)
        for seed in range(3)
    }
    assert chosen == {make_bot("search:20", game).choose(state, 9)}


def test_a_search_by_time_stops_at_its_deadline(monkeypatch):
    """The clock here goes on by a second whenever it is read."""
    clock, game = itertools.count(), game_of("connect_four")
    monkeypatch.setattr(search, "perf_counter", lambda: next(clock))
    monkeypatch.setattr(search, "portions", lambda *_: itertools.repeat(5))
    timed = search.SearchBot(game, seconds=3.5).choose(game.start(), 1)
    assert next(clock) == 5
    assert timed == search.SearchBot(game, rounds=20).choose(game.start(), 1)


def test_the_easy_level_loses_to_plain_greedy_play():
    game, won = game_of("cave/small"), 0
    for seed in range(30):
        match = Match(game, seed)
        replay(match, [make_bot("search", game, "easy"), make_bot("greedy", game)], 2_000)
        won += match.state.winners == ("red",)
    assert won <= 8


@pytest.mark.parametrize("name", ["gredy", "random:3", "greedy:101", "search:x", "search:", ""])
def test_wrong_names(name):
    assert "There is no bot" in check_bot(name)

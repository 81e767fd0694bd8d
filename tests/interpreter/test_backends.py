"""The native back end equals the Python one, action for action."""

from functools import lru_cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import BACKENDS, TABLES, game_of, greed_for, guided, needs_native

from rulelang.interpreter import Game
from rulelang.interpreter.bots.policies import EpsilonGreedyBot
from rulelang.interpreter.bots.selfplay import Batch, self_play
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.studies.batches import play_batch

FULLEST = dict(TABLES)


@lru_cache(maxsize=1)
def on_each_back_end(name):
    """In Python, natively step by step, and natively in bulk.

    A variant's steps are not optimised. Its bulk loop is, and holds the same code.
    """
    game = game_of(name, FULLEST[name])
    return game, game.on("native", hasty=not name.endswith("/base")), game.on("auto")


@needs_native
@pytest.mark.optimised
@pytest.mark.parametrize("name", [name for name in FULLEST if "+" not in name])
@settings(max_examples=3)
@given(seed=st.integers(0, 63), greed=st.sampled_from([100, 70, 0]))
def test_the_same_games(name, seed, greed):
    python, native, auto = on_each_back_end(name)
    match = guided(python, seed, greed, turns=120)
    state = native.start()
    for moment in match.history[1:]:
        state = state.apply(moment.action)
        assert state.cells == moment.state.cells
        assert state.numbers() == moment.state.numbers()
    # These bots play inside the loop, secrets or not. The fair ones are in `tests/figures`.
    bots = [EpsilonGreedyBot(max(greed_for(python, greed), 1))] * FULLEST[name]
    seats = tuple(f"greedy:{bot.greed}" for bot in bots)
    batches = (Batch(game, seats, seed, range(2), 120) for game in (python, auto))
    assert self_play(next(batches), bots) == self_play(next(batches), bots)


@needs_native
@pytest.mark.optimised
def test_the_same_events():
    game = game_of("moles/advanced", 3)
    python, native = guided(game, 1), guided(game.on("native"), 1)
    assert [moment.report for moment in python.history] == [m.report for m in native.history]


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_batch_plays_the_games_that_a_match_does(backend):
    game = game_of("ludo", 2, backend)
    batch = Batch(game, ("greedy:80", "greedy:80"), 5, range(3, 4), 2_000)
    tally, match = play_batch(batch), guided(game, batch.match(3).seed, 80)
    assert (tuple(tally.wins), tally.turn_sum) == (match.state.winners, match.now.turns)
    captures = sum("capturing" in moment.report.fired for moment in match.history)
    assert tally.seen.happened["capturing"] == captures > 0


def test_random_numbers_are_splitmix64():
    """The first outputs for the seed 0, less their lowest bit."""
    known = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(0, n) for n in range(3)] == [number >> 1 for number in known]


def test_generated_source_holds_no_text_of_the_ruleset(monkeypatch):
    sources = []
    original = PythonCode.__init__

    def spy(self, *args):
        original(self, *args)
        sources.append(self.source)

    monkeypatch.setattr(PythonCode, "__init__", spy)
    Game.load("cave/pin").start().apply("pips=3").explain("walk f7-f7")
    assert len(sources) > 2
    assert not any(word in source for source in sources for word in ("dwarf", "pips", '"'))

"""The native back end equals the Python one, action for action."""

from functools import lru_cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import BACKENDS, FULLEST, game_of, guided, needs_native
from properties import check_back_ends

from rulelang.interpreter import Game
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir.randomness import mix
from rulelang.interpreter.studies.batches import play_batch

SLOW = {
    "backgammon/base": 40, "chess/base": 40, "go/base": 40,
    "shut_the_box/base": 120, "yacht/base": 120,
}  # fmt: skip
"""With their turns. Python would take many seconds to weigh what their rules refuse."""


@lru_cache(maxsize=1)
def on_each_back_end(name):
    """A variant's single steps are not optimised. Its batches are, and hold the same code."""
    game = game_of(name, FULLEST[name])
    return game, game.on("native", hasty=not name.endswith("/base")), game.on("auto")


@pytest.mark.sweep
@needs_native
@pytest.mark.optimised
@pytest.mark.parametrize("name", [name for name in FULLEST if "+" not in name])
@settings(max_examples=3)
@given(seed=st.integers(0, 63), greed=st.sampled_from([100, 70, 0]))
def test_the_same_games(name, seed, greed):
    less = {"weighed": range(0)} if name in SLOW else {}
    check_back_ends(*on_each_back_end(name), seed, greed, SLOW.get(name, 120), **less)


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

"""Random games of the corpus and of every bundled ruleset, on the reference and both back ends."""

from pathlib import Path

import pytest
from playing import ruleset_of
from reference.comparison import compare
from reference.examples import run_example
from reference.stories import attempt
from reference.thrift import SLOW_EXAMPLES, ThriftyReferee

from rulelang import limits
from rulelang.interpreter.compiler.switches import Switches
from rulelang.variants.sources import bundled

CORPUS = sorted(Path(__file__).parent.parent.glob("interpreter/corpus/*.rules"))
CHECKED = Switches(check_ranges=True, llvm=False)
SHORTER = {"backgammon": 20, "chess": 8, "go": 10, "hex": 20, "reversi": 20, "saying": 2}
"""Each position of these takes a tenth of a second or more."""


def compared(name, length, **how):
    ruleset = ruleset_of(name)
    players = ruleset.player_counts[len(name) % len(ruleset.player_counts)]
    tally = compare(ruleset, players, CHECKED, seed=1, length=length, **how)
    assert not tally["searches too long to compare"]
    return tally


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.stem)
def test_the_corpus(path):
    """The count is empty if there was nothing to compare."""
    assert compared(str(path), SHORTER.get(path.stem, 20)).total() > 0


@pytest.mark.sweep
@pytest.mark.parametrize("name", bundled())
def test_bundled_games(name):
    length = SHORTER.get(name.partition("/")[0], 50)
    assert compared(name, length, budget=limits.STEPS, referee=ThriftyReferee)["actions"] > 0


@pytest.mark.parametrize("name", bundled())
def test_bundled_examples_hold_on_the_reference(name):
    ruleset = ruleset_of(name)
    quick = [example for example in ruleset.examples if example.sentence not in SLOW_EXAMPLES]
    failures = [attempt(run_example, ruleset, e, limits.STEPS, ThriftyReferee) for e in quick]
    assert failures == [None] * len(quick)

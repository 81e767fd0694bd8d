"""Random games of the corpus and of every bundled ruleset, on the reference and both back ends."""

from pathlib import Path

import pytest
from reference.comparison import compare
from reference.examples import run_example
from reference.stories import attempt

from rulelang import limits
from rulelang.interpreter.compiler.switches import Switches
from rulelang.loading import load
from rulelang.variants.sources import bundled

CORPUS = sorted(Path(__file__).parent.parent.glob("interpreter/corpus/*.rules"))
CHECKED = Switches(check_ranges=True, llvm=False)


def compared(name, length):
    ruleset = load(name)
    players = ruleset.player_counts[len(name) % len(ruleset.player_counts)]
    return compare(ruleset, players, CHECKED, seed=1, length=length, budget=limits.STEPS)


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: path.stem)
def test_the_corpus(path):
    """The count is empty if there was nothing to compare."""
    assert compared(str(path), 20).total() > 0


@pytest.mark.parametrize("name", bundled())
def test_bundled_games(name):
    """The reference needs a second for each position of Reversi."""
    assert compared(name, 5 if "reversi" in name else 50)["actions"] > 0


@pytest.mark.parametrize("name", bundled())
def test_bundled_examples_hold_on_the_reference(name):
    ruleset = load(name)
    failures = [attempt(run_example, ruleset, e, limits.STEPS) for e in ruleset.examples]
    assert failures == [None] * len(ruleset.examples)

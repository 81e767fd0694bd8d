"""The ways of every bundled journey, and of generated ones, by the reference interpreter."""

from collections import Counter
from contextlib import suppress

import pytest
from playing import game_of, ruleset_of
from reference.naive.position import OverBudget, PlayError
from reference.naive.referee import FailsAhead
from reference.trials import generated, loaded
from reference.ways import check_game, journeys

from rulelang.diagnostics import RulesetError
from rulelang.interpreter import Game
from rulelang.variants.sources import bundled

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", [name for name in bundled() if journeys(ruleset_of(name))])
def test_the_ways_of_a_bundled_game(name):
    assert check_game(game_of(name), 3, 80)


def test_the_ways_of_generated_games():
    kinds = Counter()
    for seed in range(600):
        if (ruleset := loaded(generated(seed))) and journeys(ruleset):
            with suppress(RulesetError, PlayError, OverBudget, FailsAhead):
                kinds += check_game(Game(ruleset, 2, backend="python"), seed, 12)
    assert set(kinds) == {"block", "stop", "bounce", "winding", "free"}

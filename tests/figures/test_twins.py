"""The long run of secrets/test_twins.py: every path, number of players, and stage of a game."""

from collections import Counter
from itertools import islice

import pytest
from attrs import evolve
from playing import TABLES, WITH_SECRETS, game_of, needs_native
from twins import paths
from twins.games import SECRETS, differs_in_its_secret, generated, has_choice
from twins.pairs import pair_of, sightings
from twins.paths import QUICK, check

pytestmark = pytest.mark.slow
LONGEST = 250


def spread(seen, most):
    """From the shortest to the longest."""
    seen = sorted(seen, key=lambda each: len(each.numbers))
    places = sorted({n * (len(seen) - 1) // (most - 1) for n in range(most)})
    return [pair_of(seen[n]) for n in places if seen]


@needs_native
@pytest.mark.parametrize(("name", "players"), [t for t in TABLES if t[0] in WITH_SECRETS])
def test_in_a_bundled_game(name, players, monkeypatch):
    monkeypatch.setattr(paths, "ROUNDS", 100)
    found = sightings(game_of(name, players, "auto"), seed=1, steps=3_000)
    seen = [each for each in found if len(each.numbers) <= LONGEST]
    choosing = spread(filter(has_choice, seen), 3)
    assert all(check(pair, paths.PATHS) == list(paths.PATHS) for pair in choosing)
    telling = [len(pair) for pair in choosing if differs_in_its_secret(pair)]
    assert max(telling) >= SECRETS[name].late
    for pair in spread(seen, 8):
        # Whatever is told to an onlooker is told to every seat, so these look alike to one too.
        for seat in (None, *pair.game.players):
            if (other := evolve(pair, seat=seat)).is_alike():
                assert check(other, QUICK)
            else:
                assert seat not in (None, pair.seat)


@pytest.mark.parametrize("first", range(1_000, 5_000, 1_000))
def test_in_generated_games(first):
    tried = Counter()
    for seed, pairs in islice(generated(first), 40):
        for stage, pair in pairs.items():
            is_thorough = stage == "late" and seed % 2
            try:
                tried.update([stage, *check(pair, paths.PATHS if is_thorough else QUICK)])
                if stage == "waiting":
                    check(evolve(pair, seat=None), QUICK)
            except Exception as failure:
                raise AssertionError(f"In generated_cards({seed}, fair=True)") from failure
    assert all(tried[stage] >= 8 for stage in ("early", "late", "waiting")), tried
    assert all(tried[path] for path in paths.PATHS), tried

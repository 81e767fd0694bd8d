"""What `make test` leaves out of its tests of every bundled ruleset."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from language.helpers import RELEASED
from language.mutations import KINDS, check_those_that_load
from playing import FULLEST, TABLES, game_of, guided, needs_native, ruleset_of
from properties import (
    CHIEF_TABLES,
    GREEDS,
    SEEDS,
    TURNS,
    check_all,
    check_back_ends,
    check_equal_seeds,
)
from reference.examples import run_example
from reference.stories import attempt
from reference.thrift import SLOW_EXAMPLES, ThriftyReferee

from rulelang import limits

pytestmark = pytest.mark.slow
OTHER_TABLES = [table for table in TABLES if table not in CHIEF_TABLES]


@pytest.mark.parametrize(("name", "players"), OTHER_TABLES)
@settings(max_examples=3)
@given(seed=SEEDS, greed=GREEDS, random=st.randoms(use_true_random=True))
def test_guided_games(name, players, seed, greed, random):
    check_all(guided(game_of(name, players), seed, greed, TURNS), random)


@pytest.mark.parametrize(("name", "players"), OTHER_TABLES)
def test_equal_seeds_give_equal_games(name, players):
    check_equal_seeds(game_of(name, players))


@needs_native
@pytest.mark.parametrize("name", [name for name in FULLEST if "+" not in name])
@settings(max_examples=3)
@given(seed=SEEDS, greed=st.sampled_from([100, 70, 0]))
def test_the_same_games_on_code_that_is_all_optimised(name, seed, greed):
    python, native = (game_of(name, FULLEST[name], backend) for backend in ("python", "native"))
    check_back_ends(python, native, native, seed, greed, 120)


@pytest.mark.parametrize(("sentence", "name"), SLOW_EXAMPLES.items())
def test_a_slow_example_holds_on_the_reference(sentence, name):
    ruleset = ruleset_of(name)
    [example] = [example for example in ruleset.examples if example.sentence == sentence]
    assert attempt(run_example, ruleset, example, limits.STEPS, ThriftyReferee) is None


@pytest.mark.parametrize("mutation", KINDS, ids=lambda kind: kind.__name__)
def test_more_slips_that_load_are_played_without_a_crash(mutation):
    check_those_that_load(mutation, [*RELEASED], 12)


@needs_native
def test_the_benchmark_of_responses_runs():
    command = [sys.executable, "-X", "utf8", "responses.py", "--rounds", "1", "--scale", "0.02"]
    command += ["--rulesets", "pig", "goose"]
    folder = Path(__file__).parents[1] / "benchmarks"
    output = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    assert "| `pig` |" in output and output.strip().splitlines()[-1].startswith("| `simulate")


@needs_native
@pytest.mark.parametrize(
    ("call", "last"),
    [
        ("greedy.py cave/base --players 2 --games 20 --rounds 1", "| Geometric mean"),
        ("loading.py start --rounds 1", "| A `do` that doubles"),
        ("loading.py growth --rounds 1 --size 10 --only doublings", "| doublings"),
        ("loading.py memory --only pig/base --seconds 1", "| `pig/base`"),
    ],
)
def test_the_other_benchmarks_run(call, last):
    folder = Path(__file__).parents[1] / "benchmarks"
    output = subprocess.check_output([sys.executable, *call.split()], cwd=folder, encoding="utf-8")
    assert output.splitlines()[-1].startswith(last)


def test_the_benchmark_of_tables_runs():
    command = [sys.executable, "tables.py", "--tables", "5", "--seconds", "30"]
    folder = Path(__file__).parents[1] / "benchmarks"
    output = subprocess.check_output(command, cwd=folder, encoding="utf-8")
    assert output.splitlines()[-1] == "The server's errors: none"

"""A slice of the long run, and what the generator must be for that to mean something."""

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, assume, given, note, settings, strategies
from reference import long_run
from reference.census import CARDS, LANGUAGE, uses
from reference.generator.rulesets import rulesets
from reference.shrinking import shrink
from reference.trials import generated, generated_cards, loaded, run_trial

pytestmark = pytest.mark.optimised


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(rulesets(), strategies.integers(0, 10_000))
def test_the_reference_and_both_back_ends_agree(text, seed):
    assume(checked := loaded(text))
    note(text)
    run_trial(checked, seed)


def test_nearly_all_load_and_together_they_use_the_whole_language():
    checked = list(filter(None, (loaded(generated(seed)) for seed in range(200))))
    assert len(checked) >= 197
    assert LANGUAGE - {part for ruleset in checked for part in uses(ruleset)} == CARDS


def test_those_with_cards_use_the_rest_of_it():
    checked = list(filter(None, (loaded(generated_cards(seed)) for seed in range(50))))
    assert len(checked) >= 48
    assert {part for ruleset in checked for part in uses(ruleset)} >= CARDS


def counts_of(folder, *call):
    output = CliRunner().invoke(long_run.main, [*call, "--keep", str(folder)]).output
    assert output.endswith("\n0 disagreements.\n"), output
    return {line[11:]: line[:9].replace(",", "") for line in output.splitlines()}


@pytest.mark.thorough
def test_a_slice_of_the_long_run_with_cards(tmp_path):
    counts = counts_of(tmp_path, "20", "--start", "5", "--cards")
    assert int(counts["rulesets"]) >= 19 and int(counts["events told"]) > 1_000
    assert int(counts["pairs of logs"]) > int(counts["pairs of equal logs"]) > 100


@pytest.mark.parametrize("start", [0, pytest.param(60, marks=pytest.mark.thorough)])
def test_a_slice_of_the_long_run(start, tmp_path):
    counts = counts_of(tmp_path, "60", "--start", str(start))
    assert int(counts["rulesets"]) >= 58 and int(counts["actions"]) > 480
    assert int(counts["refusals"]) > 60 and int(counts["transpositions"]) > 0


@pytest.mark.parametrize("count", [3, pytest.param(40, marks=pytest.mark.thorough)])
def test_a_slice_of_the_long_run_on_grids(count, tmp_path):
    counts = counts_of(tmp_path, str(count), "--start", "19", "--grids")
    assert int(counts["positions with bit sets"]) > 8 * count
    assert int(counts["draws from sets"]) > 2 * count
    assert int(counts["actions with `can` by sets"]) > 2 * count


def test_a_few_whole_games(tmp_path):
    counts = counts_of(tmp_path, "5", "--start", "2", "--whole")
    assert int(counts["fused games that are cut off"]) > 8


@pytest.mark.thorough
def test_whole_games_end_in_every_way(tmp_path):
    counts = counts_of(tmp_path, "50", "--start", "100", "--whole")
    assert all(int(counts[f"fused games that {how}"]) for how in ("end", "stall", "fail"))


@pytest.mark.thorough
def test_whole_games_on_grids(tmp_path):
    assert int(counts_of(tmp_path, "10", "--grids", "--whole")["fused games that are cut off"]) > 20


def test_shrinking_keeps_only_what_is_needed():
    text = 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        if n > 1:\n'
    text += "            n = 2 + abs(n * 7)\n        n = 3\n"
    shrunk = shrink(text, lambda shorter: "7" in shorter)
    assert shrunk == 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        n = 7\n'

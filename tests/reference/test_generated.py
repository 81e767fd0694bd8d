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


def test_a_slice_of_the_long_run_with_cards(tmp_path):
    counts = counts_of(tmp_path, "20", "--start", "5", "--cards")
    assert int(counts["rulesets"]) >= 19 and int(counts["events told"]) > 1_000
    assert int(counts["pairs of logs"]) > int(counts["pairs of equal logs"]) > 100


@pytest.mark.parametrize("start", [0, pytest.param(60, marks=pytest.mark.thorough)])
def test_a_slice_of_the_long_run(start, tmp_path):
    counts = counts_of(tmp_path, "60", "--start", str(start))
    assert int(counts["rulesets"]) >= 58 and int(counts["actions"]) > 480
    assert int(counts["refusals"]) > 60 and int(counts["transpositions"]) > 0


def test_shrinking_keeps_only_what_is_needed():
    text = 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        if n > 1:\n'
    text += "            n = 2 + abs(n * 7)\n        n = 3\n"
    shrunk = shrink(text, lambda shorter: "7" in shorter)
    assert shrunk == 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        n = 7\n'

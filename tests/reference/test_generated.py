"""A slice of the long run, and what the generator must be for that to mean something."""

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, assume, given, note, settings, strategies
from reference import long_run
from reference.census import CARDS, LANGUAGE, uses
from reference.generator.rulesets import rulesets
from reference.shrinking import shrink
from reference.trials import generated, loaded, run_trial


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


@pytest.mark.parametrize("start", [0, 60])
def test_a_slice_of_the_long_run(start, tmp_path):
    call = ["60", "--start", str(start), "--keep", str(tmp_path)]
    output = CliRunner().invoke(long_run.main, call).output
    assert output.endswith("\n0 disagreements.\n"), output
    counts = {line[11:]: line[:9].replace(",", "") for line in output.splitlines()}
    assert int(counts["rulesets"]) >= 58 and int(counts["actions"]) > 480
    assert int(counts["refusals"]) > 60 and int(counts["transpositions"]) > 0


def test_shrinking_keeps_only_what_is_needed():
    text = 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        if n > 1:\n'
    text += "            n = 2 + abs(n * 7)\n        n = 3\n"
    shrunk = shrink(text, lambda shorter: "7" in shorter)
    assert shrunk == 'players 1\nvar n: 0..9\nrule r "R.":\n    on turn:\n        n = 7\n'

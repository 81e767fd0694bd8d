"""Tiny rulesets, one behaviour each, on the reference and both back ends.

Adding a test is adding a file. Those in corpus/ pass their own examples. Those in failing/ mark
the line at which they fail with the error's code.
"""

import re
from pathlib import Path

import pytest
from playing import BACKENDS
from reference.comparing import PAST_BUDGET
from reference.comparison import QUICK_BUDGET
from reference.examples import run_example
from reference.naive.position import OverBudget, PlayError
from reference.naive.referee import FailsAhead

from rulelang import limits
from rulelang.interpreter.studies.examples import run_examples
from rulelang.loading import load

HERE = Path(__file__).parent


def marked(path):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    return [(found[1], n) for n, line in lines if (found := re.search(r"# ([a-z-]+)$", line))]


def problems(path, backend):
    ruleset = load(str(path))
    assert ruleset.examples
    return [t.problem for t in run_examples(ruleset, ruleset.examples, backend) if t.problem]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("path", sorted(HERE.glob("corpus/*.rules")), ids=lambda p: p.stem)
def test_examples_hold(path, backend):
    assert list(map(str, problems(path, backend))) == []


@pytest.mark.optimised
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("path", sorted(HERE.glob("failing/*.rules")), ids=lambda p: p.stem)
def test_fails_at_the_marked_line(path, backend):
    found = problems(path, backend)
    assert [(problem.code, problem.line) for problem in found] == marked(path)
    assert found[0].file == str(path)


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.rules")), ids=lambda p: p.stem)
def test_the_reference_finds_the_same(path):
    """It would take many seconds to use up the real budget of steps, so it is given less."""
    ruleset, found = load(str(path)), []
    is_endless = path.stem in ("endless_play", "endless_while", "long_sum", "wide_ahead", "saying")
    for example in ruleset.examples:
        try:
            try:
                run_example(ruleset, example, QUICK_BUDGET if is_endless else limits.STEPS)
            except FailsAhead as ahead:
                raise ahead.__cause__ from None
        except PlayError as failure:
            found += [(code, span.line) for code, span in failure.problems[:1]]
        except OverBudget:
            found += [mark for mark in marked(path) if mark[0] in PAST_BUDGET] or ["over budget"]
    assert found == marked(path)

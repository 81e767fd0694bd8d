"""Tiny rulesets, one behaviour each, on both back ends. Adding a test is adding a file.

Those in corpus/ pass their own examples. Those in failing/ mark the line at which they fail with
the error's code.
"""

import re
from pathlib import Path

import pytest
from playing import BACKENDS

from rulelang.interpreter.studies.examples import run_examples
from rulelang.loading import load

HERE = Path(__file__).parent


def problems(path, backend):
    ruleset = load(str(path))
    assert ruleset.examples
    return [t.problem for t in run_examples(ruleset, ruleset.examples, backend) if t.problem]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("path", sorted(HERE.glob("corpus/*.rules")), ids=lambda p: p.stem)
def test_examples_hold(path, backend):
    assert list(map(str, problems(path, backend))) == []


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("path", sorted(HERE.glob("failing/*.rules")), ids=lambda p: p.stem)
def test_fails_at_the_marked_line(path, backend):
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
    marked = [(found[1], n) for n, line in lines if (found := re.search(r"# ([a-z-]+)$", line))]
    found = problems(path, backend)
    assert [(problem.code, problem.line) for problem in found] == marked
    assert found[0].file == str(path)

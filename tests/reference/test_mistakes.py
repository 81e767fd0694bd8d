"""The mistakes that planting.py plants must keep up with the source."""

import ast

import pytest
from reference.mistakes import MISTAKES
from reference.planting import ROOT, planted


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_it_still_changes_the_code(mistake):
    right = (ROOT / mistake.file).read_text(encoding="utf-8")
    assert ast.dump(ast.parse(planted(mistake))) != ast.dump(ast.parse(right))

"""What `validate` finds with its whole budget, and that it finds nothing where all is well."""

import pytest
from faults.planted import FAULTS, HALVES
from playing import SMALL_CAVES, needs_native

from rulelang.interpreter.studies.counterexamples import reproduce
from rulelang.interpreter.studies.validation import validate
from rulelang.variants.sources import bundled

pytestmark = [pytest.mark.slow, needs_native]


def is_found(fault):
    """With a way that really leads there."""
    findings = validate(str(fault.path)).findings.values()
    ways = [found.way for found in findings if found.problem.code == fault.code]
    print(fault.name, [len(way.actions) for way in ways] or "missed")
    return any(reproduce(way.last.game, way.actions, way.problem) for way in ways)


@pytest.mark.parametrize("half", HALVES)
def test_nineteen_in_twenty_are_found(half):
    faults = [fault for fault in FAULTS if fault.half == half]
    missed = [fault.name for fault in faults if not is_found(fault)]
    assert len(faults) >= 20 and len(missed) <= len(faults) // 20, missed


@pytest.mark.parametrize("name", [*bundled(), *SMALL_CAVES])
def test_no_bundled_ruleset_gets_an_error_or_a_warning(name):
    assert [str(d) for d in validate(name).diagnostics if d.severity != "note"] == []

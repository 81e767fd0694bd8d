"""Every planted fault is there to be found, and only by playing."""

import pytest
from faults.planted import FAULTS

from rulelang.interpreter import Game, RulesetError
from rulelang.interpreter.studies.counterexamples import check_invariants
from rulelang.interpreter.studies.validation import validate

each_fault = pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)


def first_error(game, actions):
    """How many of the actions it takes to go wrong, and the code."""
    state = game.start()
    for played in range(len(actions) + 1):
        if problem := check_invariants(game, state.cells):
            return played, problem.code
        try:
            state = state.apply(actions[played]) if played < len(actions) else state
        except RulesetError as failure:
            return played + 1, failure.diagnostics[0].code
    return None


@each_fault
def test_the_fault_shows_at_the_last_action_and_not_before(fault):
    game = Game.load(
        str(fault.path), players=fault.players, options=fault.options, backend="python"
    )
    assert first_error(game, fault.actions) == (len(fault.actions), fault.code)


@pytest.mark.thorough
@each_fault
def test_no_example_or_start_position_gives_the_fault_away(fault):
    assert validate(str(fault.path), static=True, backend="python").diagnostics == []

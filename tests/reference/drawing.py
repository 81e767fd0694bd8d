"""Holds what random play does by bit sets to a state that the reference has just agreed with."""

from reference.comparing import attempt, expect

from rulelang.interpreter.compiler.ir.printer import printed
from rulelang.interpreter.compiler.ir.statements import with_callees
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.occupancy import packed
from rulelang.interpreter.compiler.lowering.state.unit import memoised
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.model.events import Trigger

_SWEPT = 400
"""With `block afterwards`, the draw is among more than the legal actions. It is among fewer."""


def follow_sets(state, before, action, actions, tally):
    unit = state.game.unit
    if unit.slots.occupancy:
        tally["positions with bit sets"] += 1
        expect("bit sets", actions, _sets_by_the_stacks(state), _sets_as_kept(state))
        advance = fusing.quickened(unit, state_machine(unit).advance)
        if before and advance is not state_machine(unit).advance:
            tally["actions with `can` by sets"] += 1
            expect("`can` by sets", actions, state.cells, attempt(_step, advance, before, action))
    if state.actions() and not state.is_chance and fusing.is_drawn(unit):
        is_judged = any(unit.ruleset.blocks(Trigger.AFTERWARDS, m) for m in unit.ruleset.moves)
        if is_judged and state.game.engine.backend != "native":
            return
        legal = tuple(sorted(state.game.stepper.unsorted_actions(state.cells)))
        found = attempt(drawn, state, max(_SWEPT, 4 * len(legal)) if is_judged else len(legal))
        tally["draws"] += 1
        tally["draws from sets"] += _is_from_sets(unit)
        expect("draws", actions, legal, found)


def drawn(state, count):
    """What so many evenly spread numbers draw. If as many are legal, each must be drawn once."""
    decision = fusing.decision(state.game.unit)
    run = state.game.engine.shared([decision])
    run.put(state.cells)
    found = {run.call(decision, -(-n * 2**31 // count) << 32) for n in range(count)}
    expect("the position after a draw", "the last action", state.cells, tuple(run.state))
    return tuple(sorted(found))


@memoised
def _is_from_sets(unit):
    return any("nth(" in printed(function) for function in with_callees([fusing.decision(unit)]))


def _step(advance, state, action):
    run = state.game.engine.shared([advance])
    run.put(state.cells)
    run.call(advance, next(n for legal, n in state.numbers().items() if str(legal) == action))
    return tuple(run.state)


def _sets_as_kept(state):
    kept = state.game.unit.slots.occupancy
    regions = filter(None, (*kept.tiles.values(), kept.reserve))
    standing = state.cells[kept.standing.args[0].number]
    return standing, *(word for region in regions for word in state.cells[region.span])


def _sets_by_the_stacks(state):
    slots, cells, words = state.game.unit.slots, state.cells, []
    tops, places = cells[slots.top.span][1:], cells[slots.place.span][1:]
    for field, sets in slots.occupancy.tiles.items():
        stored = slots.fields[field]
        values = stored.values if hasattr(stored, "values") else cells[stored.span]
        for value in range(sets.size // slots.occupancy.words):
            words += packed([values[top] == value for top in tops])
    if slots.occupancy.reserve:
        words += packed([place == 0 for place in places])
    return sum(place > 0 for place in places), *words

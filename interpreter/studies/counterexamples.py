"""A fault that was found in play, and the way there as the rules tell it to a person."""

from collections.abc import Sequence

from attrs import frozen

from rulelang.diagnostics import Diagnostic, RulesetError, Span
from rulelang.interpreter.compiler.loops.hunting.judging import broken_site
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Reader
from rulelang.interpreter.runtime.stepper import Cells

FaultKey = tuple[str, Span | None]


def key_of(problem: Diagnostic) -> FaultKey:
    """The same wherever in play the fault shows, and with whatever value."""
    return problem.code, problem.span


@frozen
class Counterexample:
    problem: Diagnostic
    actions: tuple[Action, ...]
    last: State
    """Where the fault shows: after the last action, or before it if that is what fails."""


def check_invariants(game: Game, cells: Cells) -> Diagnostic | None:
    """What is wrong with a position at which the game waits, if anything."""
    if not game.stepper.wait(cells):
        return None
    try:
        broken = game.stepper.broken_invariant(cells)
    except RulesetError as failure:
        return failure.diagnostics[0]
    if broken is None:
        return None
    name, condition = broken
    return broken_site(game.ruleset.invariants[name], condition.span).diagnostic(0)


def is_in_hint(problem: Diagnostic) -> bool:
    return problem.message.startswith("In `hint`")


def reproduce(
    game: Game, actions: Sequence[Action | int], problem: Diagnostic
) -> Counterexample | None:
    """Plays the actions one by one as a table would, and gives the way if the fault shows."""
    state, played = State(game, game.stepper.initial), list[Action]()
    try:
        state = game.start()
        found = _first_fault(state, problem)
        for action in actions:
            if found:
                break
            played.append(state.numbered(action) if isinstance(action, int) else action)
            if played[-1] not in state.numbers():
                return None
            state = state.apply(played[-1])
            found = _first_fault(state, problem)
    except RulesetError as failure:
        found = failure.diagnostics[0]
    is_same = found and key_of(found) == key_of(problem)
    return Counterexample(found, tuple(played), state) if found and is_same else None


def _first_fault(state: State, problem: Diagnostic) -> Diagnostic | None:
    """Besides the invariants, listing the actions can fail, and so can the hint."""
    game, cells = state.game, state.cells
    if broken := check_invariants(game, cells):
        return broken
    if game.ruleset.hint and is_in_hint(problem) and game.stepper.wait(cells):
        for seat in Reader(game.unit, cells).players_in(game.unit.slots.out, set=False):
            game.stepper.ask(cells, game.ruleset.hint, "hint", game.seat_number(seat))
    game.stepper.unsorted_actions(cells)
    return None

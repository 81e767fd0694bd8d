"""Shrinks a long game that ran into a fault to a short counterexample."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from attrs import frozen

from rulelang.diagnostics import Diagnostic, RulesetError
from rulelang.interpreter.runtime.actions import Action, IllegalAction
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.stepper import Cells

_SEARCH_EFFORT = 8_000_000
_REPLAY_EFFORT = 3_000_000
"""Each is a number of actions times the size of a state, which is what an action costs."""
_LEAST_SIZE = 250


@frozen
class Counterexample:
    """The actions that lead to a fault."""

    problem: Diagnostic
    actions: tuple[Action, ...]
    last: State
    """Where the fault shows: after the last action, or before it if that is what fails."""

    @property
    def fault(self) -> tuple[object, ...]:
        return self.problem.code, self.problem.span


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
    message = f"The invariant `{name}` can be broken: {game.ruleset.invariants[name].sentence}"
    hint = f"Add a rule that prevents this. If it is what you want, `remove {name}`."
    return Diagnostic("broken-invariant", message, condition.span, hint)


def search_from(state: State, problem: Diagnostic) -> list[Action] | None:
    """The fewest actions from here to this fault, if a bounded breadth-first search finds it."""
    game, stepper = state.game, state.game.stepper
    left = _SEARCH_EFFORT // max(len(state.cells), _LEAST_SIZE)
    seen = {state.cells}
    pending: deque[tuple[Cells, tuple[int, ...]]] = deque([(state.cells, ())])
    if _same_fault(_first_fault(game, state.cells, problem), problem):
        return []
    while pending and left > 0:
        cells, trace = pending.popleft()
        for number in sorted(stepper.unsorted_actions(cells))[:left]:
            left -= 1
            try:
                following = stepper.advance(cells, number)
                found = None if following in seen else _first_fault(game, following, problem)
            except RulesetError as failure:
                following, found = cells, failure.diagnostics[0]
            if _same_fault(found, problem):
                return _as_actions(state, (*trace, number))
            if found is None and following not in seen:
                seen.add(following)
                pending.append((following, (*trace, number)))
    return None


def reproduce(game: Game, actions: Sequence[Action], problem: Diagnostic) -> Counterexample | None:
    """Plays those of the actions that still make sense, and gives the way if the fault shows."""
    state, played = game.start(), []
    found = _first_fault(game, state.cells, problem)
    for action in actions:
        if found:
            break
        if (legal := _nearest(state, action)) is not None:
            played.append(legal)
            try:
                state = state.apply(legal)
                found = _first_fault(game, state.cells, problem)
            except RulesetError as failure:
                found = failure.diagnostics[0]
    return (
        Counterexample(found, tuple(played), state)
        if found and _same_fault(found, problem)
        else None
    )


def shrink(trace: Counterexample) -> Counterexample:
    game = trace.last.game
    direct = search_from(game.start(), trace.problem)
    if direct is not None:
        return reproduce(game, direct, trace.problem) or trace
    left = _REPLAY_EFFORT // max(len(trace.last.cells), _LEAST_SIZE)
    rounds = len(trace.actions)
    while rounds and left > 0:
        starts, at = _round_starts(trace), 0
        rounds = min(rounds, len(starts))
        while at + rounds < len(starts) and left > 0:
            kept = trace.actions[: starts[at]] + trace.actions[starts[at + rounds] :]
            left -= len(kept)
            if shorter := reproduce(game, kept, trace.problem):
                trace, starts = shorter, _round_starts(shorter)
            else:
                at += rounds
        rounds //= 2
    return trace


def _first_fault(game: Game, cells: Cells, problem: Diagnostic) -> Diagnostic | None:
    """Besides the invariants, listing the actions can fail, and so can the hint."""
    try:
        game.stepper.unsorted_actions(cells)
        if (
            game.ruleset.hint
            and problem.message.startswith("In `hint`")
            and game.stepper.wait(cells)
        ):
            for seat in range(1, len(game.players) + 1):
                game.stepper.ask(cells, game.ruleset.hint, "hint", seat)
    except RulesetError as failure:
        return failure.diagnostics[0]
    return check_invariants(game, cells)


def _same_fault(found: Diagnostic | None, problem: Diagnostic) -> bool:
    return found is not None and (found.code, found.span) == (problem.code, problem.span)


def _as_actions(state: State, numbers: Sequence[int]) -> list[Action]:
    actions = []
    for number in numbers:
        actions.append(state.numbered(number))
        with suppress(RulesetError):
            state = state.apply(actions[-1])
    return actions


def _nearest(state: State, action: Action) -> Action | None:
    """The action itself, or one that gets to the same tile from somewhere else."""
    legal = state.actions()
    alike = (a for a in legal if action.tile and (a.move, a.tile) == (action.move, action.tile))
    return action if action in legal else next(alike, None)


def _round_starts(trace: Counterexample) -> list[int]:
    """Where the first player begins to act anew. With one player, that is at every action."""
    state, starts, before = trace.last.game.start(), [], ""
    for index, action in enumerate(trace.actions):
        first = state.game.players[0]
        if state.player == first and (before != first or len(state.game.players) == 1):
            starts.append(index)
        before = state.player
        with suppress(RulesetError, IllegalAction):
            state = state.apply(action)
    return starts

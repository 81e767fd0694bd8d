"""One function that measures a position by any goal, quantity or the hint. Less is better."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from rulelang.analysis.approaches import Goal, Stored
from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between, load, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function, walk, with_callees
from rulelang.interpreter.compiler.loops.hunting.distances import Distances
from rulelang.interpreter.compiler.loops.hunting.lengths import is_hopeless
from rulelang.interpreter.compiler.loops.hunting.quantities import (
    Quantity,
    quantities_to_push,
    read_quantity,
)
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.scope import new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.model.expressions import ME, Expression
from rulelang.model.parts import Part

UNMEASURED = 2**60
"""A position at which the measure fails, or the game is over."""
_ONE = 2**8
"""What 1 of a quantity or the hint counts as, beside a distance."""
_STATEMENTS_EACH = 4_000
"""A goal that takes more is left out."""
_TRYING = 10
"""What a goal counts as, even if it is then left out."""
Target = Goal | Quantity | Expression
"""The expression is the hint."""


@frozen
class Gauges:
    function: Function
    """Takes the number of a target, and the seat that is `me`, or 0 for the one that acts."""
    targets: tuple[Target, ...]
    weights: Region
    handicaps: Region
    faces: Region
    """What each die is taken to show while it is not rolled. The caller fills these three."""


def gauges(unit: Unit, goals: Mapping[Goal, int]) -> Gauges:
    """Each goal is taken if those before it have used fewer statements than it says."""
    work, code, hint = unit.module.work, unit.emitter(), unit.ruleset.hint
    weights, handicaps = (work.region(size, between(1, 64)) for size in (16, 64))
    lowered = _lowered(unit, goals, Distances(weights, handicaps))
    number, asked = code.parameter(between(0, 2**30)), code.parameter(between(0, unit.players))
    seat = code.hold(select(asked.eq(0), unit.slots.actor, asked.narrowed(1, unit.players)))
    quantities, faces = quantities_to_push(unit), work.region(len(unit.slots.dice))
    with code.when(number < len(quantities)):
        code.return_(code.call(read_quantity(unit), number) * _ONE)
    saves = any(map(_changes_state, [*lowered, *filter(None, [hint])]))
    dice = {name: die.result for name, die in unit.slots.dice.items() if not die.handful}
    size, state = game_loop.state_machine(unit).size, load(Memory.STATE, 0)
    saved, found = work.region(size * saves), code.variable(UNMEASURED)
    if saves:
        code.copy(saved[0], state, size)
    shown = [code.variable(result) for result in dice.values()]
    if hint:
        with code.when(number.eq(len(quantities))):
            score = code.call(queries.hint(unit), seat, on_fault=-UNMEASURED // _ONE)
            code.set(found, score * -_ONE)
    for index, name in enumerate(unit.slots.dice):
        if name in dice:
            with code.when(dice[name].eq(none(unit.ruleset.dice[name].type))):
                code.set(dice[name], faces[index])
    _dispatch(code, number - (len(quantities) + bool(hint)), list(lowered.values()), seat, found)
    for result, before in zip(dice.values(), shown, strict=True):
        code.set(result, before)
    if saves:
        code.copy(state, saved[0], size)
    code.return_(found)
    targets = (*quantities, *([hint] if hint else []), *lowered)
    return Gauges(code.function(), targets, weights, handicaps, faces)


def _changes_state(target: Goal | Expression) -> bool:
    """Only for a moment, but for good if it fails then. What asks `can` lifts pieces."""
    if not isinstance(target, Goal):
        return Part.LEGALITY in dependencies(target).reads
    return Part.LEGALITY in target.reads or any(isinstance(s, Stored) for s in target.steps)


def _lowered(unit: Unit, goals: Mapping[Goal, int], distances: Distances) -> dict[Goal, Function]:
    found: dict[Goal, Function] = {}
    known, size = set(with_callees([game_loop.list_actions(unit)])), 0
    for goal, room in goals.items():
        if size > room:
            continue
        size += _TRYING
        with unit.module.apart(_STATEMENTS_EACH), suppress(RulesetError, RecursionError):
            scope = new_scope(unit)
            scope = with_budget(
                evolve(scope, names={ME: scope.code.parameter(between(1, unit.players))})
            )
            distance = distances.of_steps(scope, goal.steps)
            if is_hopeless(distance):
                continue
            scope.code.return_(distance)
            found[goal] = scope.code.function()
            new = [function for function in with_callees([found[goal]]) if function not in known]
            known.update(new)
            size += sum(1 for function in new for _ in walk(function.body))
    return found


def _dispatch(
    code: Builder, number: Expr, functions: Sequence[Function], seat: Expr, found: Expr
) -> None:
    if len(functions) > 1:
        half = len(functions) // 2
        code.if_else(
            number < half,
            lambda: _dispatch(code, number, functions[:half], seat, found),
            lambda: _dispatch(code, number - half, functions[half:], seat, found),
        )
    elif functions:
        with code.when(number.eq(0)):
            code.set(found, code.call(functions[0], seat, on_fault=UNMEASURED))

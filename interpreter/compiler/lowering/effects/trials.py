"""Judges an action by `block afterwards`: plays it, asks the rules, and puts the position back."""

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Memory, between, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.repetition import watched_loop
from rulelang.interpreter.compiler.lowering.effects.statements import move_function
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding
from rulelang.interpreter.compiler.lowering.state.scope import new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME


@memoised
def afterwards(unit: Unit, move: str) -> tuple[Function, bool]:
    """A function, and whether it can fail.

    It takes the player and the action, and gives the first rule that refuses, or 0.
    """
    scope = evolve(new_scope(unit), ahead=True, trial=True)
    code, state = scope.code, load(Memory.STATE, 0)
    me, action = code.parameter(between(1, unit.players)), code.parameter()
    saved, watched = unit.module.work.region(len(unit.slots.initial)), code.hold(watched_loop(unit))
    effects, can_fail = move_function(unit, unit.ruleset.moves[move], True, True)
    code.copy(saved[0], state, saved.size)
    code.call(effects, me, action)
    scope, blame = (
        scope.bind({ME: me, **encoding(unit, move).names(scope, action)}),
        code.variable(0),
    )
    for clause in unit.ruleset.blocks(Trigger.AFTERWARDS, move):
        inner = evolve(scope, rule=clause.rule)
        with (
            code.when(blame.eq(0)),
            code.when(inner.value(clause.condition) if clause.condition else 1),
        ):
            code.set(blame, unit.config.reason_numbers[clause.rule])
    code.copy(state, saved[0], saved.size)
    code.set(watched_loop(unit), watched)
    code.return_(blame)
    return code.function(), can_fail or bool(code.hazards)

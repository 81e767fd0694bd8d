"""Judges an action by `block afterwards`: plays it, asks the rules, and puts the position back."""

from attrs import evolve

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, Memory, between, const, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.repetition import watched_loop
from rulelang.interpreter.compiler.lowering.effects.statements import move_function
from rulelang.interpreter.compiler.lowering.moves.encoding import encoding
from rulelang.interpreter.compiler.lowering.state.coverage import mark_reached
from rulelang.interpreter.compiler.lowering.state.happenings import unless_waived
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.stretches import first_refusal
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import Trigger
from rulelang.model.expressions import ME, Expression
from rulelang.model.ruleset import BlockClause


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
    scope = scope.bind({ME: me, **encoding(unit, move).names(scope, action)})
    blame = first_refusal(scope, unit.ruleset.blocks(Trigger.AFTERWARDS, move), _judge, const(0))
    code.copy(state, saved[0], saved.size)
    code.set(watched_loop(unit), watched)
    code.return_(blame)
    return code.function(), can_fail or bool(code.hazards)


def _judge(scope: Scope, clause: BlockClause, blame: Expr) -> None:
    with scope.code.when(_refuses(scope, clause)):
        mark_reached(evolve(scope, trial=False), clause.span)
        scope.code.set(blame, scope.unit.config.reason_numbers[clause.rule])
        unless_waived(scope, clause.rule, blame)


def _refuses(scope: Scope, clause: BlockClause) -> Expr:
    condition, unit = clause.condition, scope.unit
    if condition is None:
        return const(1)
    if dependencies(condition).free - {ME} or not unit.switches.shared_moves:
        return evolve(scope, rule=clause.rule).value(condition)
    function, can_fail = _for_any_move(unit, condition, clause.rule)
    scope.code.hazards += can_fail
    return scope.code.call(function, scope.me, gives=TRUTH)


@memoised
def _for_any_move(unit: Unit, condition: Expression, rule: str) -> tuple[Function, bool]:
    scope = evolve(new_scope(unit), rule=rule, ahead=True, trial=True)
    scope = scope.bind({ME: scope.code.parameter(between(1, unit.players))})
    scope.code.return_(scope.value(condition))
    return scope.code.function(), bool(scope.code.hazards)

"""Finds which rules leave a player without a move, by asking again with each of them waived."""

from collections.abc import Iterable

from rulelang.interpreter.compiler.ir.expressions import Memory, between, const, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.state.happenings import happenings, while_counting
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.expressions import ME
from rulelang.model.ruleset import Move

FAILED = -1
"""Without the rule, some other would fail. Then nothing is counted."""


def blame_for_no_action(scope: Scope, names: tuple[str, ...]) -> None:
    if not scope.trial:
        with while_counting(scope) as kept, scope.code.when(kept.weighing):
            if function := _blame(scope.unit, names):
                scope.code.call(function, scope.me)


@memoised
def _blame(unit: Unit, names: tuple[str, ...]) -> Function | None:
    rules = _blocking(unit, unit.ruleset.offered(names))
    if not rules:
        return None
    code, kept, state = unit.emitter(), happenings(unit), load(Memory.STATE, 0)
    player, budget = code.parameter(between(1, unit.players)), code.hold(BUDGET)
    saved = unit.module.work.region(len(unit.slots.initial))
    code.copy(saved[0], state, saved.size)
    with code.count(0, len(rules)) as index:
        code.set(kept.waived, unit.module.tables.add(rules)[index])
        found = code.call(_has_action(unit, names), player, on_fault=FAILED)
        code.increase(kept.held_back[kept.waived], found > 0)
        code.copy(state, saved[0], saved.size)
    code.set(kept.waived, 0)
    code.set(BUDGET, budget)
    return code.function()


def _has_action(unit: Unit, names: tuple[str, ...]) -> Function:
    scope = new_scope(unit)
    scope = with_budget(scope.bind({ME: scope.code.parameter(between(1, unit.players))}))
    scope.code.return_(offers.any_action(scope, names, scope.me, const(0)))
    return scope.code.function()


def _blocking(unit: Unit, moves: Iterable[Move]) -> list[int]:
    names, ruleset = {move.name for move in moves}, unit.ruleset
    clauses = (c for c in ruleset.refusals if names.intersection(c.moves))
    return sorted({unit.config.reason_numbers[clause.rule] for clause in clauses})

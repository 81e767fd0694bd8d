"""Lowers `say`. It runs only where events are read, so it must not be able to change play.

Each value is therefore worked out in a function whose faults stop nothing else, on a budget that
is not that of the rules.
"""

from collections.abc import Hashable

from attrs import evolve

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, either, load
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.secrets import events
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.state.event_log import (
    FAILURE,
    MOST_EVENTS,
    VALUE,
    emit,
    event_log,
    write,
)
from rulelang.interpreter.compiler.lowering.state.happenings import happen
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind
from rulelang.model.expressions import Expression
from rulelang.model.parts import Part
from rulelang.model.statements import ForStmt, IfStmt, LetStmt, SayStmt, Stmt
from rulelang.model.traversal import operands, substatements


@memoised
def sayings(unit: Unit) -> dict[SayStmt, int]:
    """Each with the number of the first that reads the same, since a seat hears only the words."""
    found = dict.fromkeys(s for s in unit.effects.statements if isinstance(s, SayStmt))
    first: dict[Hashable, int] = {}
    return {
        saying: first.setdefault((saying.texts, *(value.type for value in saying.values)), number)
        for number, saying in enumerate(found)
    }


def only_says(block: Stmt) -> bool:
    """And asks for no action, since looking for one can meet a limit that is no hazard."""
    within = list(substatements([block]))
    if not {SayStmt} < set(map(type, within)) <= {SayStmt, IfStmt, ForStmt, LetStmt}:
        return False
    asked = (value for s in within if not isinstance(s, SayStmt) for value in operands(s))
    return not any(Part.LEGALITY in dependencies(value).reads for value in asked)


def say(scope: Scope, node: SayStmt) -> None:
    if scope.trial:
        return
    happen(scope)
    code, log = scope.code, event_log(scope.unit)
    is_heard = hearing(scope.unit).listeners.ne(0) if scope.unit.ruleset.secrets else 0
    with code.note(Detail.EVENTS), code.when(either(log.count < MOST_EVENTS, is_heard)):
        budget = code.variable(BUDGET)
        code.set(BUDGET, log.budget)
        for number, value in enumerate(node.values):
            _tell(scope, number, value)
        code.set(log.budget, BUDGET)
        code.set(BUDGET, budget)
        emit(scope, EventKind.SAID, sayings(scope.unit)[node])


def _tell(scope: Scope, number: int, value: Expression) -> None:
    unit, code, inner = scope.unit, scope.code, new_scope(scope.unit)
    given = {name: scope.names[name] for name in sorted(dependencies(value).free)}
    inner = inner.bind({name: _parameter(inner, known) for name, known in given.items()})

    def tell(element: Expr) -> None:
        if unit.ruleset.secrets:
            events.tell_element(inner, number, value.type, element)
        else:
            write(inner, VALUE, number, element)

    if value.type.depth:
        inner.each_single(value, tell)
    else:
        tell(inner.value(value))
    digests = events.saved_digests(scope) if unit.ruleset.secrets else None
    # A failure within `can` may leave a piece lifted, or a move half tried.
    size = len(unit.slots.initial) if Part.LEGALITY in dependencies(value).reads else 0
    saved, state = scope.work.region(size), load(Memory.STATE, 0)
    if size:
        code.copy(saved[0], state, size)
    args = (known.at if isinstance(known, ListRef) else known for known in given.values())
    with code.when(code.call(inner.code.function(), *args, on_fault=1)):
        if digests:
            events.tell_failure(scope, number, digests)
        else:
            write(scope, FAILURE, number)
        if size:
            code.copy(state, saved[0], size)


def _parameter(scope: Scope, known: Value) -> Value:
    if isinstance(known, ListRef):
        return evolve(known, at=scope.code.parameter(known.at.range))
    return scope.code.parameter(known.range)

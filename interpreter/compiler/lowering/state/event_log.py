"""What a step reports: how many turns ended, which rules fired, and what happened."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Operand, between
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.lowering.state.happenings import ALWAYS_SEEN, happen
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind

WIDTH = 2 + max(len(kind.payload) for kind in EventKind)
"""An event is its kind, its reason, and its payload."""
VALUE, FAILURE = 0, -1
"""In place of a kind, before a `SAID`: the number of one of its values and an element of that, or
the number of one that could not be worked out. A seat is told the elements of any list so."""
MOST_EVENTS = 1_000
"""Further events of one step are dropped. Only the setting up of a huge board has so many."""


@frozen
class EventLog:
    turns: Expr
    """Goes up by one for each turn that ends. Whoever reads it resets it."""
    fired: Region
    """By reason, set to 1 when that rule or move does or refuses something."""
    count: Expr
    events: Region
    budget: Expr
    """The steps that the values of `say` lines have left, apart from those of the rules."""


@memoised
def event_log(unit: Unit) -> EventLog:
    work = unit.module.work
    count = work.slot(between(0, MOST_EVENTS))
    fired, events = work.region(len(unit.config.reasons)), work.region(WIDTH * MOST_EVENTS)
    return EventLog(work.slot(), fired, count, events, work.slot())


def mark_fired(scope: Scope, reason: Operand | None = None) -> None:
    if scope.trial:
        return
    with scope.code.note(Detail.RULES):
        which = scope.reason if reason is None else reason
        scope.code.set(event_log(scope.unit).fired[which], 1)


def emit(scope: Scope, kind: EventKind, *numbers: Operand, reason: Operand | None = None) -> None:
    assert len(numbers) == len(kind.payload)
    assert scope.statement is None or kind in scope.statement.events, "Its description lacks this."
    if scope.trial:
        return
    if kind in ALWAYS_SEEN:
        happen(scope)
    with scope.code.note(Detail.EVENTS):
        which = scope.reason if reason is None else reason
        if scope.unit.ruleset.secrets:
            scope.unit.lowerer.tell(scope, kind, which, numbers)
        else:
            write(scope, kind, which, *numbers)


def before_change(scope: Scope, piece: Expr) -> None:
    """Must come before a piece is moved, turned or remade: its event tells what was seen of it."""
    if scope.unit.ruleset.secrets and not scope.trial:
        scope.unit.lowerer.notice(scope, piece)


def write(scope: Scope, *numbers: Operand) -> None:
    scope.code.call(_record(scope.unit), *numbers, *[0] * (WIDTH - len(numbers)))


@memoised
def _record(unit: Unit) -> Function:
    code, log = unit.emitter(), event_log(unit)
    numbers = [code.parameter() for _ in range(WIDTH)]
    with code.when(log.count < MOST_EVENTS):
        for offset, number in enumerate(numbers):
            code.set(log.events[log.count.narrowed(0, MOST_EVENTS - 1) * WIDTH + offset], number)
        code.increase(log.count)
    return code.function()

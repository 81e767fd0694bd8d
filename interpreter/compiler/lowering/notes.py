"""What a step reports: how many turns ended, which rules fired, and what happened."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Operand, between
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.scope import Scope

WIDTH = 5
"""An event is its kind, its reason, and up to three numbers."""
_MOST_EVENTS = 1_000
"""Further events of one step are dropped. Only the setting up of a huge board has so many."""


@frozen
class Notes:
    turns: Expr
    """Goes up by one for each turn that ends. Whoever reads it resets it."""
    fired: Region
    """By reason, set to 1 when that rule or move does or refuses something."""
    count: Expr
    events: Region


@once
def notes(program: Program) -> Notes:
    work = program.work
    count = work.slot(between(0, _MOST_EVENTS))
    return Notes(
        work.slot(), work.region(len(program.reasons)), count, work.region(WIDTH * _MOST_EVENTS)
    )


def mark_fired(scope: Scope, reason: Operand | None = None) -> None:
    with scope.code.note(Detail.RULES):
        which = scope.program.reason_numbers[scope.rule] if reason is None else reason
        scope.code.set(notes(scope.program).fired[which], 1)


def report(scope: Scope, kind: Operand, *numbers: Operand, reason: Operand | None = None) -> None:
    with scope.code.note(Detail.EVENTS):
        which = scope.program.reason_numbers[scope.rule] if reason is None else reason
        scope.code.call(_record(scope.program), kind, which, *numbers, *[0] * (3 - len(numbers)))


@once
def _record(program: Program) -> Function:
    code, log = program.builder(), notes(program)
    numbers = [code.parameter() for _ in range(WIDTH)]
    with code.when(log.count < _MOST_EVENTS):
        for offset, number in enumerate(numbers):
            code.set(log.events[log.count.narrowed(0, _MOST_EVENTS - 1) * WIDTH + offset], number)
        code.increase(log.count)
    return code.function()

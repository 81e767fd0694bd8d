"""Who listens to a step, and a digest of all that each of them is told.

Things are masked as they happen, before anything is written down. So a seat's events and its
digest cannot differ, and a bot checks a sampled game by the very code that tells the real one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Operand,
    between,
    binary,
    const,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.lowering.state.event_log import write
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.sight import sees
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

UNSEEN = -2_000_000_002
"""In place of a value that a seat is not told."""
_MARKS = 128


@frozen
class Hearing:
    listeners: Expr
    """An audience. While it is 0, events are written down whole."""
    digests: Region
    masks: Region
    """Which bits of the step's action were told. Both are by seat, and 0 is an onlooker."""
    marks: Region
    marked: Expr
    """A digest of each of the first things that are told, and how many those are."""


@memoised
def hearing(unit: Unit) -> Hearing:
    work, seats = unit.module.work, unit.players + 1
    digests, masks = (work.region(seats, between(0, WIDE)) for _ in range(2))
    marks, marked = work.region(_MARKS, between(0, WIDE)), work.slot(between(0, _MARKS))
    return Hearing(work.slot(between(0, 2**seats - 1)), digests, masks, marks, marked)


def alone(seat: Expr) -> Expr:
    """The audience of one seat."""
    return const(1) << seat


@contextmanager
def while_heard(scope: Scope) -> Iterator[None]:
    """What is written within runs only if some seat listens."""
    with scope.code.note(Detail.EVENTS), scope.code.when(hearing(scope.unit).listeners):
        yield


@contextmanager
def each_listener(scope: Scope) -> Iterator[Expr]:
    code, listeners = scope.code, hearing(scope.unit).listeners
    with code.count(0, scope.unit.players + 1) as seat, code.when(sees(listeners, seat)):
        yield seat


def stir(scope: Scope, digest: Expr, *numbers: Operand) -> None:
    mixed = digest
    for number in numbers:
        mixed = binary("mix", mixed, number)
    scope.code.set(digest, mixed)


def learn(scope: Scope, seat: Expr, *numbers: Operand) -> None:
    """Adds one thing to a seat's digest."""
    mark = scope.code.variable(0, between(0, WIDE))
    stir(scope, mark, *numbers)
    scope.code.call(_learn(scope.unit), seat, mark)


def hear(scope: Scope, seat: Expr, *numbers: Operand) -> None:
    """`learn`, for what is written down among the events too."""
    held = [scope.code.hold(number) for number in numbers]
    learn(scope, seat, *held)
    write(scope, *held)


@memoised
def _learn(unit: Unit) -> Function:
    code, ears = unit.emitter(), hearing(unit)
    seat, mark = code.parameter(between(0, unit.players)), code.parameter(between(0, WIDE))
    code.set(ears.digests[seat], binary("mix", ears.digests[seat], mark))
    with code.when(ears.marked < _MARKS):
        code.set(ears.marks[ears.marked.narrowed(0, _MARKS - 1)], mark)
        code.increase(ears.marked)
    return code.function()

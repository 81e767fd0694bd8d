"""Statements and functions. Control flow is structured, since Python has no `goto`."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr


class Detail(IntEnum):
    """How much a run reports. Code is compiled without the notes that nobody will read."""

    NOTHING = 0
    HAPPENINGS = 1
    """How often each rule did something that players can see."""
    RULES = 2
    """That, and which rules fired."""
    EVENTS = 3
    """That, and what happened."""


@frozen(eq=False)
class Set:
    target: Expr
    """A register, or a load that names a place in memory. The value is evaluated first."""
    value: Expr


@frozen(eq=False)
class Copy:
    """Copies `count` numbers between two places that do not overlap."""

    target: Expr
    source: Expr
    count: Expr


@frozen(eq=False)
class If:
    condition: Expr
    body: "Body"
    otherwise: "Body" = ()


@frozen(eq=False)
class For:
    """Counts from `start` up to but not including `stop`. Both are evaluated once."""

    counter: Expr
    start: Expr
    stop: Expr
    body: "Body"


@frozen(eq=False)
class Loop:
    """Repeats until something leaves it."""

    body: "Body"


@frozen(eq=False)
class Block:
    label: int
    body: "Body"


@frozen(eq=False)
class Leave:
    """Goes on after the enclosing block with this label."""

    label: int


@frozen(eq=False)
class Call:
    target: Expr
    function: "Function"
    args: tuple[Expr, ...]
    on_fault: int | None = None
    """If given, a fault within the function gives this result, and stops nothing else."""


@frozen(eq=False)
class Return:
    value: Expr


@frozen(eq=False)
class Fail:
    fault: int
    value: Expr


@frozen(eq=False)
class Note:
    """Statements that only report, and run only at this level of detail or above."""

    detail: Detail
    body: "Body"


@frozen(eq=False)
class Pause:
    """Waits for an action. pauses.py turns it into other statements, so no back end sees it."""

    number: int
    needs: tuple["Function", ...]
    """The functions that are called while it waits."""
    buffers: tuple[tuple[int, int], ...]
    """The start and size of each stretch of working memory that must outlast it."""
    around_call: bool = False
    """Whether it only follows a callee that has paused, and leads back to that call."""


Statement = Set | Copy | If | For | Loop | Block | Leave | Call | Return | Fail | Note | Pause
Body = tuple[Statement, ...]


@frozen(eq=False)
class Function:
    """Its parameters are registers 0 onwards. Nothing is recursive."""

    parameters: int
    body: Body
    stays_apart: bool = False
    """Whether a back end should not copy it into its callers."""


def bodies(statement: Statement) -> tuple[Body, ...]:
    if isinstance(statement, If):
        return statement.body, statement.otherwise
    return (statement.body,) if isinstance(statement, (For, Loop, Block, Note)) else ()


def walk(body: Body, detail: Detail = Detail.EVENTS) -> Iterator[Statement]:
    """Those that can run at this level of detail."""
    pending = list(body[::-1])
    while pending:
        statement = pending.pop()
        if type(statement) is not Set:
            if isinstance(statement, Note) and statement.detail > detail:
                continue
            for inner in bodies(statement)[::-1]:
                pending += inner[::-1]
        yield statement


def with_callees(functions: Iterable[Function], detail: Detail = Detail.EVENTS) -> list[Function]:
    """These functions, first and in order, and then all that they call."""
    found = list(dict.fromkeys(functions))
    seen = set(found)
    for function in found:
        for statement in walk(function.body, detail):
            if isinstance(statement, Call) and statement.function not in seen:
                seen.add(statement.function)
                found.append(statement.function)
    return found

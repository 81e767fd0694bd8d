"""Makes a function count its own work as it runs, so that a budget need not read the clock.

The unit is one node of an expression. Each loop and each long branch adds its own as it is entered.
"""

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, const, load
from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import (
    Block,
    Body,
    Copy,
    Fail,
    For,
    Function,
    If,
    Loop,
    Note,
    Set,
    Statement,
    walk,
)

METER = load(Memory.WORK, 1)
FULL = 2**60
"""A function that is called with the meter past this fails. So to set a limit, start below it."""
OUT_OF_WORK = 2
"""That fault."""
_SHORT = 24
"""A branch of less work is counted, at half, with the code around it."""
_COPIED_AT_ONCE = 2


def with_meter(function: Function) -> Function:
    body = _counting(function.body)
    if any(isinstance(statement, For | Loop) for statement in walk(body)):
        body = (If(METER > FULL, (Fail(OUT_OF_WORK, const(0)),)), *body)
    return evolve(function, body=body)


def _counting(body: Body) -> Body:
    statements, work = _metered(body)
    return (_adding(const(work)), *statements)


def _metered(body: Body) -> tuple[Body, int]:
    """Gives also the work that is left for the code around it to count."""
    written: list[Statement] = []
    work = 0
    for statement in body:
        work += 1 + sum(map(_size, operands_of(statement)))
        match statement:
            case If(condition, first, second):
                (first, a), (second, b) = _branch(first), _branch(second)
                statement, work = If(condition, first, second), work + (a + b) // 2
            case For() | Loop():
                statement = evolve(statement, body=_counting(statement.body))
            case Block(label, inner):
                inner, within = _metered(inner)
                statement, work = Block(label, inner), work + within
            case Note(detail, inner):
                statement = Note(detail, _branch(inner)[0])
            case Copy(count=count):
                written.append(_adding(count // _COPIED_AT_ONCE))
        written.append(statement)
    return tuple(written), work


def _branch(body: Body) -> tuple[Body, int]:
    statements, work = _metered(body)
    return (statements, work) if work < _SHORT else ((_adding(const(work)), *statements), 0)


def _adding(work: Expr) -> Set:
    return Set(METER, METER + work)


def _size(expr: Expr) -> int:
    return 0 if expr.op in ("const", "register") else 1 + sum(map(_size, expr.args))

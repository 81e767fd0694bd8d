"""Joins loops that count through the same numbers, so that what both read is read once."""

from collections.abc import Iterator

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import (
    Block,
    Body,
    Fail,
    For,
    If,
    Leave,
    Loop,
    Set,
    Statement,
    walk,
)

_FURTHEST = 8
"""A loop is put off past so many statements at most."""


def with_loops_joined(body: Body) -> Body:
    """Only those that lie within no other statement."""
    written: list[Statement] = []
    for statement in _flat(body):
        written.append(_joined(written, statement) if isinstance(statement, For) else statement)
    return tuple(written)


def _joined(earlier: list[Statement], loop: For) -> For:
    """The loop that it takes in is no longer among the earlier statements."""
    for index in range(len(earlier))[::-1][:_FURTHEST]:
        first = earlier[index]
        if isinstance(first, For) and _can_join(first, earlier[index + 1 :], loop):
            del earlier[index]
            return evolve(loop, body=(Set(first.counter, loop.counter), *first.body, *loop.body))
    return loop


def _flat(body: Body) -> Iterator[Statement]:
    for statement in body:
        if isinstance(statement, Block) and statement.label not in _left(statement.body):
            yield from _flat(statement.body)
        else:
            yield statement


def _can_join(first: For, between: list[Statement], second: For) -> bool:
    """The first is put off, so it may not fail, and no other statement may notice."""
    rest = (*between, second)
    if (first.start, first.stop) != (second.start, second.stop):
        return False
    if not (_only_sets_registers((first,)) and _only_sets_registers(rest)):
        return False
    steps = list(walk((first,)))
    if any(isinstance(s, Fail) or not all(x.safe for x in operands_of(s)) for s in steps):
        return False
    own, others = _written((first,)), _written(rest)
    return own.isdisjoint(others | _read(rest)) and others.isdisjoint(_read((first,)))


def _only_sets_registers(body: Body) -> bool:
    """And then goes on with the next statement, unless it fails."""
    statements = list(walk(body))
    return _left(body) <= {s.label for s in statements if isinstance(s, Block)} and all(
        s.target.op == "register"
        if isinstance(s, Set)
        else isinstance(s, If | For | Loop | Block | Leave | Fail)
        for s in statements
    )


def _left(body: Body) -> set[int]:
    return {statement.label for statement in walk(body) if isinstance(statement, Leave)}


def _written(body: Body) -> set[Expr]:
    setting = (s for s in walk(body) if isinstance(s, Set | For))
    return {s.target if isinstance(s, Set) else s.counter for s in setting}


def _read(body: Body) -> set[Expr]:
    found, pending = set(), [x for statement in walk(body) for x in operands_of(statement)]
    while pending:
        found.add(expr := pending.pop())
        pending += expr.args
    return found

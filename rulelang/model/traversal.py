"""Goes through nodes by their fields, so that no analysis can overlook an operand."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, cast

from attrs import fields

from rulelang.diagnostics import Span
from rulelang.model.expressions import Expression, Node, Typed
from rulelang.model.statements import Described, Stmt, Stmts
from rulelang.model.types import Type


def operands(node: Node) -> list[Expression]:
    """The expressions right within a node. The value of a `let` is not within its use."""
    return cast("list[Expression]", _children(node, Typed))


def subexpressions(roots: Iterable[Expression | None]) -> Iterator[Expression]:
    """Each of these and all within it, outer ones first."""
    pending = [root for root in roots if root][::-1]
    while pending:
        yield (expression := pending.pop())
        pending += reversed(operands(expression))


def substatements(block: Iterable[Stmt]) -> Iterator[Stmt]:
    """Each of these and all within it, in the order written."""
    pending = list(block)[::-1]
    while pending:
        yield (statement := pending.pop())
        pending += reversed(cast("list[Stmt]", _children(statement, Described)))


def blocks(node: Node) -> Iterator[Stmts]:
    """Those right within a statement."""
    for name in _fields(cast("Any", type(node))):
        value = getattr(node, name)
        if type(value) is tuple and value and isinstance(value[0], Described):
            yield value
        else:
            for child in value if type(value) is tuple else (value,):
                if isinstance(child, Node) and not isinstance(child, Typed):
                    yield from blocks(child)


def _children(node: Node, kind: type[Typed | Described]) -> list[Node]:
    found: list[Node] = []
    for name in _fields(cast("Any", type(node))):
        value = getattr(node, name)
        for child in value if type(value) is tuple else (value,):
            if isinstance(child, kind):
                found.append(child)
            elif isinstance(child, Node) and not isinstance(child, (Typed, Described)):
                found += _children(child, kind)
    return found


@cache
def _fields(of: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(of) if field.type not in (Type, Span, str, int))

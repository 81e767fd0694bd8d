"""Goes through nodes by their fields, so that no analysis can overlook an operand."""

from collections.abc import Iterable, Iterator
from typing import cast

from attrs import fields

from rulelang.model.expressions import Expression, Node, Typed
from rulelang.model.statements import Described, Stmt


def operands(node: Node) -> list[Expression]:
    """The expressions right within a node. The value of a `let` is not within its use."""
    return [cast(Expression, child) for child in _children(node) if isinstance(child, Typed)]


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
        inner = [cast(Stmt, c) for c in _children(statement) if isinstance(c, Described)]
        pending += reversed(inner)


def _children(node: Node) -> Iterator[Typed | Described]:
    for field in fields(type(node)):
        value = getattr(node, field.name)
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, Typed | Described):
                yield child
            elif isinstance(child, Node):
                yield from _children(child)

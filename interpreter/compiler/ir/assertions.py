"""Makes a function assert, as it runs, every range that its expressions claim."""

from typing import Any, TypeVar

from attrs import evolve, fields

from rulelang.interpreter.compiler.ir.expressions import ANY, Expr
from rulelang.interpreter.compiler.ir.statements import Function, Statement

T = TypeVar("T", bound=Statement | Function)
_PLACES = ("target", "source", "counter")
"""The fields that name a place, and do not read it."""


def with_assertions(node: T) -> T:
    changed: dict[str, Any] = {}
    for field in fields(type(node)):
        value = getattr(node, field.name)
        if isinstance(value, Expr):
            changed[field.name] = _within(value) if field.name in _PLACES else _asserted(value)
        elif isinstance(value, tuple):
            changed[field.name] = tuple(
                _asserted(part) if isinstance(part, Expr) else with_assertions(part)
                for part in value
            )
    return evolve(node, **changed)


def _within(expr: Expr) -> Expr:
    args = tuple(map(_asserted, expr.args))
    return evolve(expr, args=args, depth=1 + max(arg.depth for arg in args)) if args else expr


def _asserted(expr: Expr) -> Expr:
    inner = _within(expr)
    if expr.is_const or expr.range == ANY:
        return inner
    return Expr("assert", (inner,), 0, expr.range, False, inner.depth + 1)

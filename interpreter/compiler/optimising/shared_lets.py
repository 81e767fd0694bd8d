"""Calls the value of a large `let` that is used often, instead of writing it out each time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr, const, load
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.expressions.buffers import build, each_element
from rulelang.interpreter.compiler.lowering.state.calling import (
    Locals,
    for_any_rule,
    locals_in,
    shared,
    typed,
    value_of,
)
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.module import Emitter
from rulelang.interpreter.compiler.lowering.state.repeats import repeats
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, Visit, memoised
from rulelang.model.expressions import Expression


def value(scope: Scope, node: Expression, lower: Callable[..., Expr]) -> Expr | None:
    """None if it is to be written out, and then nothing is written."""
    if node not in repeats(scope.context).expressions:
        return None
    if scope.initialising and scope.initialising[0] in dependencies(node).reads:
        return None  # That read may return from the function that it is written in.
    reads = _read_by(scope.context, node)
    return value_of(scope, node, reads, lambda inner: lower(inner, node, in_place=True))


class _NeedsLaziness(Exception):
    """A list within the one that is being tried does, and so that one does too."""


def elements(scope: Scope, node: Expression, each: Callable[..., int], visit: Visit) -> int | None:
    """`Scope.each`, or None likewise. The function works out the whole list, where a copy might
    have stopped early. So nothing in it may fail, or count steps against the budget."""
    if node not in repeats(scope.context).lists or len(scope.code.loops) >= limits.LOOPS:
        return None
    trying, code = _trying(scope.context), scope.code

    def write(inner: Scope) -> tuple[Function, ListRef] | None:
        trying.add(inner.code)
        with suppress(_NeedsLaziness), scope.context.module.apart(limits.CODE):
            filled = build(inner, node, partial(each, inner, node, in_place=True))
            if not (inner.code.hazards or inner.code.ticks):
                return inner.code.function(), filled
        return None

    found = shared(for_any_rule(scope), (node, elements), _read_by(scope.context, node), write)
    if found is None or found.made is None:
        if code in trying:
            raise _NeedsLaziness
        return None
    function, filled = found.made
    found.announce(scope)
    code.call(function, *found.arguments(scope))
    # What `visit` writes may call the function again.
    own = scope.work.region(filled.shape.width)
    code.copy(own[0], load(filled.memory, filled.at), filled.length + 1)
    return each_element(scope, evolve(filled, at=const(own.start)), node.span, visit)


@memoised
def _trying(context: Context) -> set[Emitter]:
    return set()


@memoised
def _read_by(context: Context, node: Expression) -> Locals:
    found = typed(locals_in([node]))
    return {name: found.get(name) for name in sorted(dependencies(node).free)}

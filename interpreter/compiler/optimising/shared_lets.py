"""Calls the value of a large `let` that is used often, instead of writing it out each time."""

from collections.abc import Callable

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.lowering.state.calling import Locals, locals_in, typed, value_of
from rulelang.interpreter.compiler.lowering.state.repeats import repeats
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model.expressions import Expression


def value(scope: Scope, node: Expression, lower: Callable[..., Expr]) -> Expr | None:
    """None if it is to be written out, and then nothing is written."""
    if node not in repeats(scope.context).expressions:
        return None
    if scope.initialising and scope.initialising[0] in dependencies(node).reads:
        return None  # That read may return from the function that it is written in.
    reads = _read_by(scope.context, node)
    return value_of(scope, node, reads, lambda inner: lower(inner, node, in_place=True))


@memoised
def _read_by(context: Context, node: Expression) -> Locals:
    found = typed(locals_in([node]))
    return {name: found.get(name) for name in sorted(dependencies(node).free)}

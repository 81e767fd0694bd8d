"""A chain of conditions, written flat so that a long one is not a deep one."""

from collections.abc import Callable, Sequence
from functools import partial

from rulelang.interpreter.compiler.ir.expressions import const
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.expressions import Expression


def first_true(
    scope: Scope,
    cases: Sequence[tuple[Expression, Callable[[Scope], None]]],
    otherwise: Callable[[Scope], None],
    *,
    narrowing: bool,
) -> None:
    """Writes the first case whose condition holds.

    `narrowing` is for cases that change no state, so that what a condition showed stays true.
    """
    code = scope.code
    with code.block() as done:
        for number, (test, write) in enumerate(cases, 1):
            condition = scope.value(test)
            then = scope.assuming(condition) if narrowing else scope
            scope = scope.assuming(condition, False) if narrowing else scope
            if number == len(cases) or condition == const(1):
                code.if_else(condition, partial(write, then), partial(otherwise, scope))
                return
            if condition != const(0):
                with code.when(condition):
                    write(then)
                    code.leave(done)

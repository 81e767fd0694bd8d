"""Makes a function of statements that were written within another."""

from rulelang.interpreter.compiler.ir.expressions import ANY, Expr
from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import Body, Function, Return, Set, walk


def outlined(body: Body, result: Expr, outer: int) -> tuple[Function, list[Expr]]:
    """Gives the function and its arguments. The registers below `outer` are the caller's.

    The statements may read those, but neither set one nor leave a block of the caller's.
    """
    body = (*body, Return(result))
    read, pending = set(), [x for statement in walk(body) for x in operands_of(statement)]
    while pending:
        expr = pending.pop()
        pending += expr.args
        if expr.op == "register" and expr.number < outer:
            read.add(expr.number)
    args = [_register(number) for number in sorted(read)]
    # From the last to the first, no parameter is overwritten before it is read.
    moves = [Set(arg, _register(n)) for n, arg in enumerate(args)][::-1]
    return Function(len(args), (*moves, *body)), args


def _register(number: int) -> Expr:
    return Expr("register", (), number, ANY)

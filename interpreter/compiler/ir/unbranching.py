"""Makes a short search look at everything, since that is quicker than a wrong guess at its end."""

from collections.abc import Mapping

from attrs import evolve

from rulelang.interpreter.compiler.ir.pauses import operands_of
from rulelang.interpreter.compiler.ir.statements import Block, Body, For, Set, Statement, walk

_MOST_STATEMENTS, _DEEPEST = 4, 4
"""For each element, and of one expression."""


def without_exits(body: Body, instead: Mapping[Statement, Set]) -> Body | None:
    """With each exit replaced. None unless the rest is a little arithmetic that cannot fail."""

    def replaced(statements: Body) -> Body:
        return tuple(
            evolve(s, body=replaced(s.body)) if isinstance(s, For | Block) else instead.get(s, s)
            for s in statements
        )

    written = replaced(body)
    steps = [statement for statement in walk(written) if not isinstance(statement, Block)]
    is_short = len(steps) <= _MOST_STATEMENTS * len(instead) + 1
    loops = sum(isinstance(statement, For) for statement in steps)
    return written if is_short and loops <= 1 and all(map(_is_cheap, steps)) else None


def _is_cheap(statement: Statement) -> bool:
    is_local = isinstance(statement, Set) and statement.target.op == "register"
    is_plain = all(x.safe and x.depth <= _DEEPEST for x in operands_of(statement))
    return is_plain and (is_local or isinstance(statement, For))

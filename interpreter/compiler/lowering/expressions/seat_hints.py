"""Writes a small `hint` out for each seat. With `me` known, a seat's own lists are too."""

from collections.abc import Sequence

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import const
from rulelang.interpreter.compiler.ir.joining import with_loops_joined
from rulelang.interpreter.compiler.ir.statements import For, Function, Loop, Statement, walk
from rulelang.interpreter.compiler.lowering.state.module import Emitter
from rulelang.interpreter.compiler.lowering.state.scope import Scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.model.expressions import ME, Expression

_MOST_STATEMENTS = 1_000
"""For all the seats together."""
_COPIES = 64
_MOST_SIZE, _MOST_ROOM = 20_000, 10_000
"""Of the plain hint: its size with all that it calls, and its working memory."""


def by_seat(scope: Scope, hint: Expression, plain: Emitter, room: int) -> Function | None:
    """It is kept if it spares a loop of the `plain` code, which took so much working memory."""
    unit, code = scope.unit, scope.code
    if not (unit.switches.hint_by_seat and ME in dependencies(hint).free):
        return None
    if _is_long(unit, plain.body) or plain.size > _MOST_SIZE or room > _MOST_ROOM:
        return None
    code.most_copies, scope = _COPIES, with_budget(scope)
    for seat in range(1, unit.players + 1):
        with unit.module.apart(limits.CODE), code.capture() as written:
            code.return_(scope.bind({ME: const(seat)}).required(hint))
        body = joined(unit, written)
        if _loops(body) >= _loops(plain.body) or _is_long(unit, body):
            return None
        code.branch(scope.me.eq(seat) if seat < unit.players else const(1), tuple(body))
    return code.function()


def joined(unit: Unit, body: list[Statement]) -> list[Statement]:
    return list(with_loops_joined(tuple(body))) if unit.switches.joined_loops else body


def _is_long(unit: Unit, body: Sequence[Statement]) -> bool:
    return len(list(walk(tuple(body)))) * unit.players > _MOST_STATEMENTS


def _loops(body: Sequence[Statement]) -> int:
    return sum(isinstance(statement, For | Loop) for statement in walk(tuple(body)))

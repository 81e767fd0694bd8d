"""Ends each step of a game with secrets by telling the listeners what comes next."""

from collections.abc import Hashable, Mapping

from rulelang.interpreter.compiler.ir.expressions import Expr, const, select
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.secrets import noticing
from rulelang.interpreter.compiler.lowering.secrets.hearing import (
    each_listener,
    learn,
    while_heard,
)
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import STALLED
from rulelang.interpreter.compiler.lowering.state.unit import Unit


def with_what_comes_next(unit: Unit, advance: Function, waits: Mapping[int, Wait]) -> Function:
    scope, slots = new_scope(unit), unit.slots
    code = scope.code
    result = code.call(advance, code.parameter())
    with while_heard(scope), each_listener(scope) as seat:
        awaited = select(seat.eq(slots.actor), *(_told(scope, waits, own) for own in (True, False)))
        due = sum((die.handful.due for die in slots.dice.values() if die.handful), const(0))
        learn(scope, seat, awaited, slots.actor, slots.winners, due, slots.dealing)
        noticing.look_around(scope, seat)
    code.return_(result)
    return code.function()


def _told(scope: Scope, waits: Mapping[int, Wait], is_own: bool) -> Expr:
    """A number for the pause, which is the same for those that a seat cannot tell apart."""
    known: dict[Hashable, int] = {}

    def number(waiting: int) -> int:
        wait = waits.get(waiting)
        if wait is None or not (is_own or wait.die):
            return min(waiting, 0)
        moves, question = [m.name for m in wait.moves], wait.asking and wait.asking.question
        return known.setdefault((wait.rule, wait.die, question, wait.together, *moves), waiting)

    numbers = range(STALLED, max(waits, default=0) + 1)
    waiting = scope.slots.waiting.narrowed(STALLED, numbers[-1])
    return scope.unit.module.tables.add(map(number, numbers))[waiting - STALLED]

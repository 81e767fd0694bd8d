"""Lowers the statements that change who holds how many of an item."""

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr, between, check, const, least
from rulelang.interpreter.compiler.lowering.effects import seats
from rulelang.interpreter.compiler.lowering.expressions.builtins import held
from rulelang.interpreter.compiler.lowering.state.event_log import emit, mark_fired
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.events import EventKind
from rulelang.model.statements import CollectStmt, GiveStmt, SpendStmt, TakeStmt


def collect(scope: Scope, node: CollectStmt) -> tuple[Expr, Expr]:
    """Takes what the supply has. Gives the item, and how many were taken."""
    code = scope.code
    wanted, item = _amount(scope, node)
    mine, amount = held(scope, scope.me, item), code.variable(wanted, between(0, wanted.hi))

    code.if_else(
        _is_endless(scope, item),
        lambda: _refuse_too_many(scope, mine + wanted, node.span),
        lambda: code.set(amount, least(wanted, _supply_left(scope, item))),
    )
    code.increase(mine, amount)
    return item, amount


def spend(scope: Scope, node: SpendStmt) -> tuple[Expr, Expr]:
    wanted, item = _amount(scope, node)
    mine = held(scope, scope.me, item)

    def message(amount: int) -> str:
        return f"this spends {amount}, which is more than the player holds."

    fault = scope.fault("out-of-range", message, node.span, "Test `held(me, ITEM)` first.")
    amount = scope.code.hold(check(wanted, 0, mine, fault))
    scope.code.increase(mine, 0 - amount)
    return item, amount


def transfer(scope: Scope, node: GiveStmt | TakeStmt) -> None:
    code, tables = scope.code, scope.context.module.tables
    wanted, item = _amount(scope, node)
    other = code.hold(seats.seated(scope, scope.value(node.player), node.player.span))
    sign = 1 if isinstance(node, GiveStmt) else -1
    source, target = (held(scope, player, item) for player in (scope.me, other)[::sign])
    with code.when(other.ne(scope.me)):
        amount = code.variable(least(wanted, source), between(0, wanted.hi))
        room = tables.add([0, *(supply or 0 for supply in scope.slots.supplies)])[item] - target
        code.if_else(
            _is_endless(scope, item),
            lambda: _refuse_too_many(scope, target + amount, node.span),
            lambda: code.set(amount, least(amount, room)),
        )
        with code.when(amount > 0):
            code.increase(source, 0 - amount)
            code.increase(target, amount)
            mark_fired(scope)
            emit(scope, EventKind.GIVEN, scope.me, item, amount * sign, other)


def _is_endless(scope: Scope, item: Expr) -> Expr:
    supplies = scope.slots.supplies
    return scope.context.module.tables.add([0, *(supply is None for supply in supplies)])[item]


def _refuse_too_many(scope: Scope, count: Expr, span: Span) -> None:
    message = f"this makes the player hold more than {limits.NUMBER:,}, which is the limit."
    scope.code.hold(
        check(count, 0, limits.NUMBER, scope.fault("overflow", lambda _: message, span))
    )


def _supply_left(scope: Scope, item: Expr) -> Expr:
    code, tables, ruleset = scope.code, scope.context.module.tables, scope.context.ruleset
    supplies = tables.add([0, *(supply or 0 for supply in scope.slots.supplies)])
    left = code.variable(supplies[item], between(0, supplies[item].hi))

    def less(*holders: Expr) -> None:
        for player in holders:
            code.increase(left, 0 - held(scope, player, item))

    everybody = [const(player) for player in range(1, scope.context.players + 1)]
    is_each = tables.add([0, *(kind.each for kind in ruleset.items)])[item]
    code.if_else(is_each, lambda: less(scope.me), lambda: less(*everybody))
    return left


def _amount(scope: Scope, node: CollectStmt | SpendStmt | GiveStmt | TakeStmt) -> tuple[Expr, Expr]:
    fault = scope.fault("out-of-range", lambda n: f"the amount is {n}, below 0.", node.amount.span)
    amount = scope.required(node.amount)
    amount = scope.code.hold(check(amount, 0, max(amount.hi, 0), fault))
    return amount, scope.code.hold(scope.required(node.item))

"""Lowers the expressions that go through a list to give one value: `any`, `sum`, `in` and such."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    TRUTH,
    WIDE,
    Expr,
    Range,
    between,
    binary,
    const,
    negate,
    union,
)
from rulelang.interpreter.compiler.ir.statements import Set, Statement
from rulelang.interpreter.compiler.ir.unbranching import without_exits
from rulelang.interpreter.compiler.lowering.state.configuration import NUMBERS, none
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import types
from rulelang.model.builtins import Reducer
from rulelang.model.expressions import (
    Concatenation,
    Contains,
    Expression,
    IndexOf,
    ListLiteral,
    Reduction,
)

_FEW = 8
Take = Callable[[Expr], None]
Each = Callable[[Take], int]


def reduce(scope: Scope, node: Reduction) -> Expr:
    match node.reducer:
        case Reducer.ANY:
            return _finds(scope, node.items, wanted=True)
        case Reducer.ALL:
            return _finds(scope, node.items, wanted=False)
        case Reducer.COUNT:
            return _count(scope, node.items)
        case Reducer.SUM:
            return scope.not_overflowing(_sum(scope, node.items), node.span)
        case Reducer.MIN | Reducer.MAX:
            return extreme(scope, node, partial(scope.each_single, node.items))
        case Reducer.FIRST:
            return _first(scope, node.items, const(none(node.type)))
        case _:
            assert_never(node.reducer)


def index_of(scope: Scope, node: IndexOf | Contains) -> Expr:
    """Where a value first stands in a list, from 0, or `none`."""
    code = scope.code
    sought = code.hold(scope.value(node.sought))
    passed, result = code.variable(0), code.variable(NO_NUMBER)
    with code.block() as found:

        def compare(element: Expr) -> None:
            with code.when(element.eq(sought)):
                code.set(result, passed)
                code.leave(found)
            code.increase(passed)

        most = scope.each_single(node.items, compare)
    return result.within(Range(NO_NUMBER, min(max(most - 1, 0), NUMBERS.hi), 0))


def _finds(scope: Scope, items: Expression, *, wanted: bool) -> Expr:
    """`any` looks for an element that counts, and `all` for one that does not."""
    code, result = scope.code, scope.code.variable(not wanted, TRUTH)
    switches, exits = scope.context.switches, dict[Statement, Set]()
    with code.block() as decided:

        def judge(element: Value) -> None:
            assert items.type.element
            subject = element.length if isinstance(element, ListRef) else element
            counts = subject.ne(none(items.type.element))
            decides = counts if wanted else negate(counts)
            with code.when(decides):
                code.set(result, wanted)
                code.leave(decided)
            if not decides.is_const:
                exits[code.body[-1]] = Set(result, result | counts if wanted else result & counts)

        is_short = scope.each(items, judge) <= _FEW
        if is_short and switches.unbranching and not switches.instrumented:
            code.body[:] = without_exits(tuple(code.body), exits) or code.body
    return result


def _count(scope: Scope, items: Expression) -> Expr:
    truths, total = items.type.element == types.TRUTH, scope.code.variable(0)

    def add(element: Value) -> None:
        scope.code.increase(total, element if truths and isinstance(element, Expr) else 1)

    return total.within(between(0, min(scope.each(items, add), NUMBERS.hi)))


def _sum(scope: Scope, items: Expression) -> Expr:
    total = scope.code.variable(0)
    each = partial(scope.each_single, items)
    most, holds = _numbers(scope, items, each, partial(scope.code.increase, total))
    lo, hi = max(min(holds.lo, 0) * most, -WIDE), min(max(holds.hi, 0) * most, WIDE)
    return total.within(between(lo, hi))


def extreme(scope: Scope, node: Reduction, each: Each) -> Expr:
    """`min` or `max`, of those elements that `each` hands out. Of no elements, `none`."""
    op, unbeaten = ("min", -NO_NUMBER) if node.reducer is Reducer.MIN else ("max", NO_NUMBER)
    code, items, best = scope.code, node.items, scope.code.variable(unbeaten)
    _, holds = _numbers(scope, items, each, lambda n: code.set(best, binary(op, best, n)))
    if _never_empty(items):
        return best.within(holds)
    with code.when(best.eq(-NO_NUMBER)):
        code.set(best, NO_NUMBER)
    return best.within(Range(NO_NUMBER, holds.hi, holds.lo))


def _never_empty(items: Expression) -> bool:
    if isinstance(items, Concatenation):
        return any(map(_never_empty, items.parts))
    return isinstance(items, ListLiteral) and bool(items.elements)


def _numbers(scope: Scope, items: Expression, each: Each, take: Take) -> tuple[int, Range]:
    seen: list[Range] = []

    def visit(element: Expr) -> None:
        number = scope.not_none(element, types.NUMBER, items.span)
        seen.append(number.range)
        take(number)

    return each(visit), union(seen)


def _first(scope: Scope, items: Expression, nothing: Expr) -> Expr:
    code, result, seen = scope.code, scope.code.variable(nothing), [nothing.range]
    with code.block() as found:

        def take(element: Expr) -> None:
            seen.append(element.range)
            code.set(result, element)
            code.leave(found)

        scope.each_single(items, take)
    return result.within(union(seen))

"""Lowers the expressions that go through a list to give one value: `any`, `sum`, `in` and such."""

from __future__ import annotations

from collections.abc import Callable

from rulelang.checking.terms import Term
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    TRUTH,
    WIDE,
    Expr,
    Range,
    between,
    binary,
    both,
    check,
    const,
    either,
    negate,
    select,
    union,
)
from rulelang.interpreter.compiler.lowering import lists, values
from rulelang.interpreter.compiler.lowering.program import NUMBERS, none
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import RESERVE
from rulelang.interpreter.compiler.lowering.stored import Stored, Value
from rulelang.model import types

_FEW = 8


def _any_or_all(scope: Scope, term: Term) -> Expr:
    (items,) = term.args
    if term.op == "any" and items.op == "tile pieces":
        return scope.slots.top[values.present(scope, items.args[0])].ne(0)
    code, wanted = scope.code, term.op == "any"
    result = code.variable(not wanted, TRUTH)
    with code.block() as decided:

        def judge(element: Value) -> None:
            assert items.type.element
            subject = element.length if isinstance(element, Stored) else element
            counts = subject.ne(none(items.type.element))
            with code.when(counts if wanted else negate(counts)):
                code.set(result, wanted)
                code.leave(decided)

        lists.each(scope, items, judge)
    return result


def _count(scope: Scope, term: Term) -> Expr:
    (items,) = term.args
    truths = items.type.element == types.TRUTH
    if not truths and (stored := lists.at_hand(scope, items)):
        return stored.length
    total = scope.code.variable(0)

    def add(element: Value) -> None:
        scope.code.increase(total, element if truths and isinstance(element, Expr) else 1)

    return total.within(between(0, min(lists.each(scope, items, add), NUMBERS.hi)))


def _sum(scope: Scope, term: Term) -> Expr:
    total = scope.code.variable(0)
    most, holds = _numbers(scope, term.args[0], lambda number: scope.code.increase(total, number))
    bounds = between(max(min(holds.lo, 0) * most, -WIDE), min(max(holds.hi, 0) * most, WIDE))
    return values.in_range(scope, total.within(bounds), term)


def _extreme(scope: Scope, term: Term) -> Expr:
    """Of an empty list, `none`."""
    code, (items,) = scope.code, term.args
    unbeaten = -NO_NUMBER if term.op == "min" else NO_NUMBER
    best = code.variable(unbeaten)
    _, holds = _numbers(scope, items, lambda number: code.set(best, binary(term.op, best, number)))
    if _never_empty(items):
        return best.within(holds)
    with code.when(best.eq(-NO_NUMBER)):
        code.set(best, NO_NUMBER)
    return best.within(Range(NO_NUMBER, holds.hi, holds.lo))


def _never_empty(items: Term) -> bool:
    return (
        any(map(_never_empty, items.args))
        if items.op == "join"
        else items.op == "list" and any(items.args)
    )


def _numbers(scope: Scope, items: Term, take: Callable[[Expr], None]) -> tuple[int, Range]:
    seen: list[Range] = []

    def visit(element: Expr) -> None:
        number = scope.require(element, types.NUMBER, items.span)
        seen.append(number.range)
        take(number)

    return lists.each_single(scope, items, visit), union(seen)


def _first(scope: Scope, term: Term) -> Expr:
    code, nothing = scope.code, const(none(term.type))
    result = code.variable(nothing)
    seen = [nothing.range]
    with code.block() as found:

        def take(element: Expr) -> None:
            seen.append(element.range)
            code.set(result, element)
            code.leave(found)

        lists.each_single(scope, term.args[0], take)
    return result.within(union(seen))


def _index(scope: Scope, term: Term) -> Expr:
    return _place_in(scope, term.args[0], scope.code.hold(values.value(scope, term.args[1])))


def _contains(scope: Scope, term: Term) -> Expr:
    code, items = scope.code, term.args[1]
    sought = code.hold(values.value(scope, term.args[0]))
    if items.op == "reserve":
        return both(sought.ne(0), scope.slots.place[sought].eq(RESERVE))
    if items.op == "range":
        lo, hi = (code.hold(values.present(scope, end)) for end in items.args)
        return both(lo <= sought, sought <= hi)
    if items.op == "list" and len(items.args) <= _FEW:
        return either(*[sought.eq(values.value(scope, arg)) for arg in items.args])
    return _place_in(scope, items, sought).ne(NO_NUMBER)


def _place_in(scope: Scope, items: Term, sought: Expr) -> Expr:
    """Where a value first stands in a list, from 0, or `none`."""
    code, program = scope.code, scope.program
    stored = lists.at_hand(scope, items)
    if stored and stored.known is not None and items.type.element != types.NUMBER:
        places = {element: n for n, element in reversed(list(enumerate(stored.known)))}
        return program.tables.add(places.get(n, NO_NUMBER) for n in range(sought.hi + 1))[sought]
    passed, result = code.variable(0), code.variable(NO_NUMBER)
    with code.block() as found:

        def compare(element: Value) -> None:
            assert isinstance(element, Expr)
            with code.when(element.eq(sought)):
                code.set(result, passed)
                code.leave(found)
            code.increase(passed)

        most = lists.each(scope, items, compare)
    return result.within(Range(NO_NUMBER, min(max(most - 1, 0), NUMBERS.hi), 0))


def position(scope: Scope, items: Stored, term: Term) -> Expr:
    """The index of `list[n]`, checked. A negative one counts from the end."""
    written = scope.code.hold(values.present(scope, term.args[1]))
    length = scope.code.hold(items.length)

    def message(index: int) -> str:
        return f"this list has no element number {index}. The first is number 0."

    fault = scope.fault("bad-index", message, term.span)
    index = scope.code.hold(check(written, 0 - length, length - 1, fault))
    return select(index < 0, index + length, index)


OPS: dict[str, Callable[[Scope, Term], Expr]] = {
    "any": _any_or_all,
    "all": _any_or_all,
    "count": _count,
    "sum": _sum,
    "min": _extreme,
    "max": _extreme,
    "first": _first,
    "index": _index,
    "in": _contains,
}

"""Lowers the expressions that give a list.

A list is worked out one element at a time, and only as far as it is needed: `iterate` writes a
loop that hands each to whatever uses it. `whole` is for the places that need all of it.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import assert_never

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Expr, check, const, negate, select, union
from rulelang.interpreter.compiler.lowering.expressions import (
    buffers,
    builtins,
    multisets,
    reaching,
    variables,
)
from rulelang.interpreter.compiler.lowering.expressions.branching import first_true
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value, in_table
from rulelang.interpreter.compiler.lowering.state.scope import CALL_STEPS, Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, Visit, memoised
from rulelang.model import expressions as e
from rulelang.model.expressions import Expression
from rulelang.model.traversal import operands, subexpressions


def iterate(scope: Scope, node: Expression, visit: Visit) -> int:
    """`Scope.each`, with no optimisation of the node itself."""
    match node:
        case e.LetCall():
            return enter_let(scope, node).each(node.let.value, visit)
        case e.Comprehension():
            return _comprehension(scope, node, visit)
        case e.ListLiteral() | e.Concatenation() | e.Conditional():
            return _of_parts(scope, node, visit)
        case e.NumberRange():
            lo, hi = (scope.code.hold(scope.required(end)) for end in (node.first, node.last))
            with scope.for_range(lo, hi + 1, node.span) as number:
                visit(number)
            return max(hi.hi - lo.lo + 1, 0)
        case e.ListCall():
            found = _call(scope, node)
            if isinstance(found, ListRef):
                return buffers.each_element(scope, found, node.span, visit)
            return found(visit)
        case (
            e.Local() | e.Subscript() | e.FieldRef() | e.DieResult() | e.Difference() | e.Reach()
            | e.Landings()
        ):  # fmt: skip
            stored = in_memory(scope, node)
            assert stored
            return buffers.each_element(scope, stored, node.span, visit)
        case (
            e.Constant() | e.NoneValue() | e.OptionRef()
            | e.TrackRef() | e.BuiltinCall() | e.Reduction() | e.IndexOf() | e.Contains() | e.Can()
            | e.Not() | e.Logic() | e.Equal() | e.Ordering() | e.KindTest() | e.Arithmetic()
            | e.PileRef() | e.Invalid()
        ):  # fmt: skip
            raise AssertionError("The checker lets no such list through.")
        case _:
            assert_never(node)


def in_memory(scope: Scope, node: Expression) -> ListRef | None:
    """`Scope.in_memory`, for the lists that are there by their nature."""
    found: object = None
    match node:
        case e.Local():
            found = scope.names[node.name]
        case e.LetCall():
            found = enter_let(scope, node).in_memory(node.let.value)
        case e.Subscript():
            found = scope.hold(subscript(scope, node))
        case e.ListCall():
            found = _call(scope, node)
        case e.FieldRef():
            found = variables.place(scope, node.field, *variables.subject_and_key(scope, node))
        case e.DieResult():
            handful = scope.slots.dice[node.name].handful
            found = handful and handful.shown
        case e.Difference():
            found = copied(scope, node.items)
            multisets.subtract(scope, found, whole(scope, node.removed), node.span)
        case e.Reach():
            found = reaching.reach(scope, node)
        case e.Landings():
            piece = scope.code.hold(scope.required(node.piece))
            scope.tick(node.span, CALL_STEPS)
            found = scope.context.lowerer.landings(scope, node.move, piece, node.span)
        case e.ListLiteral():
            numbers = [inner.number for inner in node.elements if isinstance(inner, e.Constant)]
            if len(numbers) == len(node.elements):
                found = in_table(scope.context.module.tables, numbers, node.type.depth)
    return found if isinstance(found, ListRef) else None


def whole(scope: Scope, items: Expression) -> ListRef:
    return scope.in_memory(items) or copied(scope, items)


def copied(scope: Scope, items: Expression, *, wiped: bool = False) -> ListRef:
    return buffers.build(scope, items, partial(_part_by_part, scope, items), wiped=wiped)


def evaluated(scope: Scope, node: Expression) -> Value:
    """A value of any type, worked out now."""
    if node.type.depth:
        return whole(scope, node)
    value = scope.value(node)
    return value if value.safe else scope.code.hold(value)


def subscript(scope: Scope, node: e.Subscript) -> Value:
    """A negative index counts from the end."""
    code, items = scope.code, whole(scope, node.items)
    written, length = code.hold(scope.required(node.index)), code.hold(items.length)

    def message(index: int) -> str:
        return f"this list has no element number {index}. The first is number 0."

    fault = scope.fault("bad-index", message, node.span)
    index = code.hold(check(written, 0 - length, length - 1, fault))
    return items.element(select(index < 0, index + length, index))


def enter_let(scope: Scope, call: e.LetCall) -> Scope:
    """The scope of a `let`'s value, which is written out where it is used."""
    let = call.let
    scope.code.use(due=_written_out(scope.context, let))
    given = zip(let.parameters, call.args, strict=True)
    return evolve(
        scope.enter({name: scope.hold(evaluated(scope, arg)) for (name, _), arg in given}),
        inlined=(*scope.inlined, let.name),
        site=scope.site or (call.span if let.in_prelude else None),
        caller=scope.caller or call.span,
    )


def each_alternative(
    scope: Scope, node: e.Conditional, take: Callable[[Scope, Expression], object]
) -> None:
    cases = [(each.condition, partial(_taking, take, each.value)) for each in node.alternatives]
    first_true(scope, cases, partial(_taking, take, node.otherwise), narrowing=True)


def _taking(take: Callable[[Scope, Expression], object], value: Expression, scope: Scope) -> None:
    take(scope, value)


@memoised
def _written_out(context: Context, let: e.Let) -> int:
    """How many `let`s this one stands for. One that keeps doubling is then refused at once."""
    calls = (inner for inner in subexpressions([let.value]) if isinstance(inner, e.LetCall))
    return 1 + sum(_written_out(context, call.let) for call in calls)


def _call(scope: Scope, node: e.ListCall) -> ListRef | Callable[[Visit], int]:
    return builtins.elements(
        scope, node, [scope.code.hold(a()) for a in builtins.arguments(scope, node)]
    )


def _of_parts(
    scope: Scope, node: e.ListLiteral | e.Concatenation | e.Conditional, visit: Visit
) -> int:
    """Each part wants its own copy of `visit`. A buffer spares those, if no part can fail."""
    copies = len(node.alternatives) + 1 if isinstance(node, e.Conditional) else len(operands(node))
    if copies > 1 and (
        found := in_memory(scope, node) if isinstance(node, e.ListLiteral) else None
    ):
        return buffers.each_element(scope, found, node.span, visit)
    if not buffers.can_unroll(scope, copies):
        if buffer := _buffered_if_safe(scope, node):
            return buffers.each_element(scope, buffer, node.span, visit)
        if isinstance(node, e.ListLiteral) and node.type.depth == 1:
            return _one_at_a_time(scope, node, visit)
    with buffers.unrolled(scope, copies):
        return _part_by_part(scope, node, visit)


def _buffered_if_safe(scope: Scope, node: Expression) -> ListRef | None:
    """Found on trial. A failed one is remembered, or nested lists would double it at each level."""
    code, fallible, hazards = scope.code, scope.context.module.fallible, scope.code.hazards
    if node in fallible:
        return None
    with code.capture() as filling:
        buffer = copied(scope, node)
    if code.hazards > hazards:
        fallible.add(node)
        return None
    code.add(*filling)
    return buffer


def _one_at_a_time(scope: Scope, node: e.ListLiteral, visit: Visit) -> int:
    """A loop that works out the element whose turn it is, found by halving."""
    code, element, ranges = scope.code, scope.code.register(), []

    def pick(index: Expr, start: int, stop: int) -> None:
        middle = (start + stop) // 2
        if middle > start:
            lower, upper = partial(pick, index, start, middle), partial(pick, index, middle, stop)
            code.if_else(index < middle, lower, upper)
        else:
            value = scope.value(node.elements[start])
            ranges.append(value.range)
            code.set(element, value)

    with scope.for_range(0, len(node.elements), node.span) as index:
        pick(index, 0, len(node.elements))
        visit(element.within(union(ranges)))
    return len(node.elements)


def _part_by_part(scope: Scope, node: Expression, visit: Visit) -> int:
    """`Scope.each`, however often `visit` is then written."""
    match node:
        case e.ListLiteral():
            for element in node.elements:
                visit(evaluated(scope, element))
            return len(node.elements)
        case e.Concatenation():
            return sum(scope.each(part, visit) for part in node.parts)
        case e.Conditional():
            counts = [0]
            each_alternative(
                scope, node, lambda inner, part: counts.append(inner.each(part, visit))
            )
            return max(counts)
    return scope.each(node, visit)


def _comprehension(scope: Scope, node: e.Comprehension, visit: Visit) -> int:
    code, clause, counts = scope.code, node.clauses[0], [0]

    def filtered(inner: Scope, filters: Sequence[Expression]) -> None:
        if not filters:
            counts.append(inner.each(_body(scope.context, node), visit))
        elif (test := inner.value(filters[0])) != const(0):
            with code.when(test):
                filtered(inner.assuming(test), filters[1:])

    def each(value: Value) -> None:
        inner = scope.bind({clause.name: value})
        test = inner.value(clause.while_) if clause.while_ else const(1)
        code.leave(stopped, negate(test))
        if test != const(0):
            filtered(inner.assuming(test), clause.filters)

    with code.block() as stopped:
        most = scope.each(clause.source, each)
    return most * max(counts)


@memoised
def _body(context: Context, node: e.Comprehension) -> Expression:
    """The list that one round of the first `for` gives."""
    if node.clauses[1:]:
        return evolve(node, clauses=node.clauses[1:], span=node.clauses[1].span)
    return e.ListLiteral(node.type, node.element.span, (node.element,))

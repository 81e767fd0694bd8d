"""Goes through all that could be in a list, so that a distance can ask how nearly each is."""

from collections.abc import Callable, Sequence
from functools import partial

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, const, least, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.loops.hunting.lengths import (
    FURTHEST,
    LOST,
    capped,
    failing_far,
    flattened,
    is_hopeless,
)
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.state.list_layout import Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import expressions as e
from rulelang.model.expressions import Expression

Filters = tuple[tuple[Scope, Expression], ...]
_MOST_PARTS = 8
"""A list of more parts than this is gone through as it is."""


@frozen
class Prospect:
    scope: Scope
    element: Expression
    filters: Filters
    """It is in the list if these all hold."""

    def value(self) -> Value:
        return lists.evaluated(self.scope, self.element)


Measure = Callable[[Prospect], Expr]


class Prospects:
    def __init__(self, handicaps: Region) -> None:
        self._handicaps = handicaps

    def nearest(self, scope: Scope, items: Expression, measure: Measure) -> Expr:
        found = capped(scope, _Fold(self._handicaps).over(scope, items, (), measure))
        if found.is_const:
            return found
        return capped(scope, select(found.eq(FURTHEST), LOST, flattened(scope, found)))

    def total(self, scope: Scope, items: Expression, measure: Measure) -> Expr:
        return _Fold(None).over(scope, items, (), measure)


@frozen
class _Fold:
    handicaps: Region | None
    """With them it takes the least, and without them the sum."""

    @property
    def _nothing(self) -> int:
        return FURTHEST if self.handicaps else 0

    def _adds_nothing(self, distance: Expr) -> bool:
        return is_hopeless(distance) if self.handicaps else distance == const(0)

    def _join(self, a: Expr, b: Expr) -> Expr:
        return least(a, b) if self.handicaps else a + b

    def over(self, scope: Scope, items: Expression, filters: Filters, measure: Measure) -> Expr:
        parts: list[Callable[[], Expr]]
        match None if scope.context.effects.is_fixed(items) else items:
            case e.LetCall() as call:
                return self.over(lists.enter_let(scope, call), call.let.value, filters, measure)
            case e.Comprehension(clauses=clauses, element=element) if not any(
                clause.while_ for clause in clauses
            ):
                return self._clauses(scope, clauses, element, filters, measure)
            case e.Concatenation(parts=inner) if len(inner) <= _MOST_PARTS:
                parts = [partial(self.over, scope, part, filters, measure) for part in inner]
            case e.ListLiteral(elements=inner) if len(inner) <= _MOST_PARTS:
                parts = [partial(measure, Prospect(scope, part, filters)) for part in inner]
            case _:
                return self._loop(scope, items, filters, measure)
        found = const(self._nothing)
        for part in parts:
            found = capped(scope, self._join(found, failing_far(scope, part, self._nothing)))
        return found

    def _clauses(
        self,
        scope: Scope,
        clauses: Sequence[e.ForClause],
        element: Expression,
        filters: Filters,
        measure: Measure,
    ) -> Expr:
        if not clauses:
            return measure(Prospect(scope, element, filters))

        def each(prospect: Prospect) -> Expr:
            inner, code = scope.bind({clauses[0].name: prospect.value()}), scope.code
            open_tests, found = list(prospect.filters), code.variable(self._nothing)
            with code.block() as left_out:
                for test in clauses[0].filters:
                    if scope.context.effects.is_fixed(test):
                        code.leave(left_out, inner.value(test).eq(0))
                    else:
                        open_tests.append((inner, test))
                value = self._clauses(inner, clauses[1:], element, tuple(open_tests), measure)
                code.set(found, value)
            return value if self._adds_nothing(value) else found

        return self.over(scope, clauses[0].source, filters, each)

    def _loop(self, scope: Scope, items: Expression, filters: Filters, measure: Measure) -> Expr:
        code, told = scope.code, []
        element = e.Local(items.type.element or items.type, items.span, "*element")

        def visit(value: Value) -> None:
            inner = scope.bind({element.name: value})
            write = partial(measure, Prospect(inner, element, filters))
            distance, held = failing_far(scope, write, self._nothing), inner.names[element.name]
            told.append(not self._adds_nothing(distance))
            if self.handicaps and isinstance(held, Expr):
                distance = distance * self.handicaps[held & (self.handicaps.size - 1)]
            code.set(found, self._join(found, distance))

        with code.capture() as body:
            found = code.variable(self._nothing)
            scope.each(items, visit)
        if not any(told):
            return const(self._nothing)
        code.add(*body)
        return capped(scope, found)

"""The choices of `among`. Each is numbered by its length first, and then by its sorted values."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from math import comb

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, Range, between, check, const
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.expressions.multisets import (
    cell,
    insert,
    last_at_most,
    set_length,
)
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.expressions import Expression


@frozen(slots=False)
class Subsets:
    """Every sorted list of up to `most` of these values, in which a value may repeat."""

    values: Range
    most: int

    @property
    def size(self) -> int:
        return comb(self.values.size + self.most, self.most)

    @cached_property
    def _starts(self) -> list[int]:
        """By length, the number of the first list."""
        return [0, *(comb(self.values.size + n, n) for n in range(self.most))]

    @cached_property
    def _before(self) -> list[int]:
        """By length from 1 and then by value, how many such lists begin with a lower value."""
        count = self.values.size
        return [
            comb(count + n - 1, n) - comb(count - value + n - 1, n)
            for n in range(1, max(self.most, 1) + 1)
            for value in range(count)
        ]

    def read(self, number: int) -> tuple[int, ...]:
        length, count = bisect_right(self._starts, number) - 1, self.values.size
        rest, value, found = number - self._starts[length], 0, []
        for row in reversed(range(0, length * count, count)):
            rest += self._before[row + value]
            value = bisect_right(self._before, rest, row, row + count) - 1 - row
            rest -= self._before[row + value]
            found.append(value + self.values.lo)
        return tuple(found)

    def unpack(self, scope: Scope, number: Expr) -> ListRef:
        """`read`, as the game is played. The list ends in zeros, so that it may outlast a pause."""
        code, tables, count = scope.code, scope.context.module.tables, self.values.size
        starts, before, found = (
            tables.add(self._starts),
            tables.add(self._before),
            self._buffer(scope),
        )
        length = last_at_most(code, starts, const(0), const(self.most + 1), number)
        rest, value = (
            code.variable(number - starts[length]),
            code.variable(0, between(0, count - 1)),
        )
        set_length(code, found, length)
        with code.count(0, self.most) as index:
            code.set(cell(found, index), 0)
            with code.when(index < length):
                row = code.hold(
                    ((length - index - 1) * count).narrowed(0, len(self._before) - count)
                )
                code.increase(rest, before[row + value])
                code.set(value, last_at_most(code, before, row, row + count, rest) - row)
                code.increase(rest, 0 - before[row + value])
                code.set(cell(found, index), value + self.values.lo)
        return found

    def each(self, scope: Scope, among: Expression, visit: Callable[[ListRef, Expr], None]) -> None:
        """Visits each that can be taken from a list, with its number, in order."""
        code, pool, chosen = scope.code, self._pool(scope, among), self._buffer(scope)
        size, places = (
            code.hold(pool.length),
            scope.work.region(self.most + 1, between(0, self.most)),
        )

        def take(first: Expr, length: Expr, place: Expr) -> None:
            with code.count(first, length) as index:
                code.set(places[index], place + index - first)
                code.set(cell(chosen, index), cell(pool, places[index]))

        with scope.count(0, size + 1, among.span) as length:
            set_length(code, chosen, length)
            changed, place = (code.variable(0, between(0, self.most)) for _ in range(2))
            with scope.loop(2**self.most, among.span) as done:
                scope.tick(among.span)
                take(changed, length, place)
                visit(chosen, self._number(scope, chosen))
                # The next list raises the last element that can be raised.
                with code.block() as found:
                    with code.count(0, length) as back:
                        code.set(changed, length - back - 1)
                        with code.count(places[changed] + 1, size - back) as later:
                            code.set(place, later)
                            code.leave(found, cell(pool, later).ne(cell(chosen, changed)))
                    code.leave(done)

    def _buffer(self, scope: Scope) -> ListRef:
        start = scope.work.region(self.most + 1).start
        return ListRef(Memory.WORK, const(start), ListShape(self.most, self.values))

    def _pool(self, scope: Scope, among: Expression) -> ListRef:
        code, pool, given = scope.code, self._buffer(scope), lists.whole(scope, among)
        too_long = scope.past_limit("`among` is given", limits.AMONG, "values", among.span)
        set_length(code, pool, 0)
        with scope.count(0, code.hold(given.length), among.span) as index:
            value = code.hold(cell(given, index))
            with code.when(value.ne(none(among.type.innermost))):
                code.hold(check(pool.length, 0, self.most - 1, too_long))
                insert(code, pool, check(value, self.values.lo, self.values.hi))
        return pool

    def _number(self, scope: Scope, chosen: ListRef) -> Expr:
        code, tables, count = scope.code, scope.context.module.tables, self.values.size
        length, before = code.hold(chosen.length), tables.add(self._before)
        number = code.variable(tables.add(self._starts)[length], between(0, self.size - 1))
        last = code.variable(0, between(0, count - 1))
        with code.count(0, length) as index:
            row, value = (
                code.hold((length - index - 1) * count),
                cell(chosen, index) - self.values.lo,
            )
            code.increase(number, before[row + value] - before[row + last])
            code.set(last, value)
        return number

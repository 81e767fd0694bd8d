"""Works on lists of single values in place, where only how often each value is there counts."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, between, const, load, select
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.lowering.expressions.buffers import each_element
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope


def cell(items: ListRef, index: Expr) -> Expr:
    """An element, to read or to write."""
    found = items.element(index)
    assert isinstance(found, Expr)
    return found


def set_length(code: Builder, items: ListRef, length: Expr | int) -> None:
    code.set(load(items.memory, items.at), length)


def insert(code: Builder, items: ListRef, value: Expr) -> None:
    """Keeps a sorted list sorted. The caller has made sure that there is room."""
    value, free = code.hold(value), code.variable(items.length, between(0, items.shape.most))
    set_length(code, items, free + 1)
    with code.loop(items.shape.most) as found:
        code.leave(found, free.eq(0))
        code.leave(found, cell(items, free - 1) <= value)
        code.set(cell(items, free), cell(items, free - 1))
        code.increase(free, -1)
    code.set(cell(items, free), value)


def subtract(scope: Scope, items: ListRef, removed: ListRef, span: Span) -> None:
    """For each of `removed`, takes out the first that equals it. Zeros take its room."""
    code = scope.code

    def remove(value: Value) -> None:
        assert isinstance(value, Expr)
        sought, length = code.hold(value), code.hold(items.length)
        is_past = code.variable(0, TRUTH)
        with scope.count(0, length, span) as index:
            code.if_else(
                is_past,
                lambda: code.set(cell(items, index - 1), cell(items, index)),
                lambda: code.set(is_past, cell(items, index).eq(sought)),
            )
        with code.when(is_past):
            code.set(cell(items, length - 1), 0)
            set_length(code, items, length - 1)

    if items.shape.most:
        each_element(scope, removed, span, remove)


def last_at_most(code: Builder, table: ConstantTable, start: Expr, stop: Expr, most: Expr) -> Expr:
    """The last place from `start` to before `stop` at which a rising table is not above `most`."""
    places = between(0, len(table.values))
    low, high, most = code.variable(start, places), code.variable(stop, places), code.hold(most)
    with code.loop() as found:
        code.leave(found, high - low <= 1)
        middle = code.hold((low + high) >> const(1))
        fits = code.hold(table[middle] <= most)
        code.set(low, select(fits, middle, low))
        code.set(high, select(fits, high, middle))
    return low.narrowed(start.lo, stop.hi - 1)

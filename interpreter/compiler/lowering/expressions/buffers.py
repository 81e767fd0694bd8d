"""Lists in memory: going through one, and building one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from rulelang import limits
from rulelang.diagnostics import Span, error
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Range,
    between,
    check,
    const,
    load,
)
from rulelang.interpreter.compiler.lowering.state.list_layout import (
    ListRef,
    ListShape,
    Value,
    fitting,
)
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Visit
from rulelang.model.expressions import Expression


def each_element(scope: Scope, items: ListRef, span: Span, visit: Visit) -> int:
    known = items.known
    if known is not None and can_unroll(scope, len(known)):
        with unrolled(scope, len(known)):
            for index in range(len(known)):
                visit(items.element(const(index)))
    elif known and isinstance(known[0], int) and all(b == a + 1 for a, b in pairwise(known)):
        with scope.for_range(known[0], known[-1] + 1, span) as number:
            visit(number)
    else:
        with scope.for_range(0, scope.code.hold(items.length), span) as counter:
            visit(items.element(counter))
    return items.shape.most if known is None else len(known)


def inner_list(scope: Scope, lists: ListRef, index: Expr) -> ListRef:
    found = scope.hold(lists.element(index))
    assert isinstance(found, ListRef)
    return found


def build(
    scope: Scope, items: Expression, each: Callable[[Visit], int], *, wiped: bool = False
) -> ListRef:
    """A buffer of its own, with the elements that `each` hands out.

    One that outlasts a pause must be wiped first, so that equal lists are equal in the state.
    """
    code, span = scope.code, items.span
    elements: list[ListShape | Range] = []
    # The buffer is placed once its size is known, which is after the code that fills it.
    at, room, length = code.register(), code.register(), code.variable(0)
    too_long = scope.past_limit("this list has", limits.LIST, "elements", span)
    inner = _inner_shape(scope, items.type.depth, each) if items.type.depth > 1 else None

    def append(value: Value) -> None:
        elements.append(_extent(value))
        offset = check(length, 0, room - 1, too_long) * (inner.width if inner else 1)
        _write(scope, at + offset + 1, value, inner, span)
        code.increase(length)

    with code.capture() as filling:
        most = each(append)
    code.hazards += most > limits.LIST
    shape = ListShape(min(most, limits.LIST), inner or fitting(elements))
    if shape.width > limits.LISTS:
        message = (
            f"This could need room for more than {limits.LISTS:,} numbers, which is the limit."
        )
        raise error("too-large", message, span)
    buffer = scope.work.region(shape.width)
    code.set(at, buffer.start)
    code.set(room, shape.most)
    if wiped:
        with scope.count(0, shape.width, span) as index:
            code.set(buffer[index], 0)
    code.add(*filling)
    code.set(buffer[0], length)
    return ListRef(Memory.WORK, const(buffer.start), shape)


def can_unroll(scope: Scope, copies: int) -> bool:
    is_wanted = scope.context.switches.unrolling and not scope.in_advance
    return copies <= 1 or (is_wanted and scope.code.copies * copies <= scope.code.most_copies)


@contextmanager
def unrolled(scope: Scope, copies: int) -> Iterator[None]:
    before = scope.code.copies
    scope.code.copies *= max(copies, 1)
    yield
    scope.code.copies = before


def _extent(value: Value) -> ListShape | Range:
    return value.shape if isinstance(value, ListRef) else value.range


def _inner_shape(scope: Scope, depth: int, each: Callable[[Visit], int]) -> ListShape:
    """Found by lowering the list on trial."""
    shapes: list[ListShape | Range] = []
    with scope.code.capture():
        each(lambda value: shapes.append(_extent(value)))
    empty: ListShape | Range = between(0, 0)
    for _ in range(depth - 1):
        empty = ListShape(0, empty)
    shape = fitting(shapes or [empty])
    assert isinstance(shape, ListShape)
    return shape


def _write(
    scope: Scope, at: Expr, value: Value, shape: ListShape | Range | None, span: Span
) -> None:
    if isinstance(value, Expr):
        scope.code.set(load(Memory.WORK, at), value)
        return
    assert isinstance(shape, ListShape)
    at, length = scope.code.hold(at), scope.code.hold(check(value.length, 0, shape.most))
    scope.code.set(load(Memory.WORK, at), length)
    if value.shape.most and shape.most:
        with scope.count(0, length, span) as index:
            _write(scope, at + index * shape.stride + 1, value.element(index), shape.element, span)

"""Gives a variable a value, which must be one that it can hold."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    Expr,
    Memory,
    Operand,
    check,
    const,
    greatest,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell, set_length
from rulelang.interpreter.compiler.lowering.state.allocation import default_value
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.occupancy import changing_field
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import types
from rulelang.model.expressions import Expression
from rulelang.model.parts import KIND_OF_PIECE, KIND_OF_TILE, Field


def store(
    scope: Scope, field: Field, place: Value, given: Expression, subject: Operand = 0
) -> Expr:
    """Gives the value, or the length of a list. A field of a piece needs its `subject`."""
    code = scope.code
    if isinstance(place, Expr):
        value = code.hold(_fitted(scope, field, given))
        with changing_field(scope, field, const(subject)):
            code.set(place, value)
        return value
    items, most = lists.whole(scope, given), place.shape.most

    def message(length: int) -> str:
        return f"`{field.name}` would hold {length} values, and it has room for {most}."

    hint = "Take some out first, or make room: in a variant, with `replace var`."
    length = code.hold(
        check(items.length, 0, most, scope.fault("out-of-range", message, given.span, hint))
    )
    if scope.context.ruleset.type_of(field).innermost == types.NUMBER:
        with scope.count(0, length, given.span) as index:
            number = scope.not_none(cell(items, index), types.NUMBER, given.span)
            code.hold(_within_range(scope, field, number, given.span))
    with scope.count(0, greatest(length, place.length), given.span) as index:
        code.set(cell(place, index), select(index < length, cell(items, index), 0))
    set_length(code, place, length)
    return length


def reset(scope: Scope, field: Field, place: Value) -> None:
    """To what it holds if nothing says otherwise."""
    if isinstance(place, ListRef):
        with scope.code.count(0, place.length + 1) as index:
            scope.code.set(load(Memory.STATE, place.at + index), 0)
    else:
        scope.code.set(place, default_value(_region(scope, field).holds))


def _fitted(scope: Scope, field: Field, given: Expression) -> Expr:
    if field in (KIND_OF_PIECE, KIND_OF_TILE):
        return scope.required(given)
    if given.type != types.NUMBER:
        return scope.value(given)
    if _region(scope, field).holds.lo != NO_NUMBER:
        return _within_range(scope, field, scope.required(given), given.span)
    value = scope.code.hold(scope.value(given))
    with scope.code.when(value.ne(NO_NUMBER)):
        scope.code.hold(_within_range(scope, field, value, given.span))
    return value


def _within_range(scope: Scope, field: Field, number: Expr, span: Span) -> Expr:
    _, hi, floor = _region(scope, field).holds
    verb = "hold" if scope.context.ruleset.type_of(field).depth else "become"

    def message(value: int) -> str:
        return f"`{field.name}` would {verb} {value}, outside its range of {floor}..{hi}."

    hint = "Keep the value within it, or widen the range: in a variant, with `replace var`."
    return check(number, floor, hi, scope.fault("out-of-range", message, span, hint))


def _region(scope: Scope, field: Field) -> Region:
    region = scope.slots.fields[field]
    assert isinstance(region, Region), "This was taken never to change."
    return region

"""Where in the state the value of a variable lies."""

from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, check, const
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.state import piles
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.expressions import FieldRef
from rulelang.model.parts import Field, Per


def subject_and_key(scope: Scope, node: FieldRef) -> tuple[Expr, Expr]:
    """Both are in registers, and 0 if the variable has no such thing."""
    subject = scope.code.hold(scope.required(node.subject) if node.subject else 0)
    if node.field.per is Per.TILE:
        subject = scope.code.hold(piles.on_board(scope, subject, node.span))
    if node.key is None:
        return subject, const(0)
    return subject, scope.code.hold(
        _within_keys(scope, node.field, scope.required(node.key), node.span)
    )


def place(scope: Scope, field: Field, subject: Expr, key: Expr) -> Value:
    layout, region = scope.slots.var_layouts.get(field), scope.slots.fields[field]
    if layout is None:
        return scope.field(field, subject)
    assert isinstance(region, Region)
    offset = check(layout.offset(subject, key), 0, region.size - layout.width)
    if layout.most is None:
        return region[offset]
    at = scope.code.hold(offset + region.start)
    return ListRef(Memory.STATE, at, ListShape(layout.most, region.holds))


def _within_keys(scope: Scope, field: Field, key: Expr, span: Span) -> Expr:
    keys = scope.slots.var_layouts[field].keys
    assert keys

    def message(number: int) -> str:
        return (
            f"`{field.name}` has a value for each of {keys.lo}..{keys.hi}, and none for {number}."
        )

    return check(key, keys.lo, keys.hi, scope.fault("bad-index", message, span))

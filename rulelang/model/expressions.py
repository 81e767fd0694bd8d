"""Checked expressions. Players, tiles and the like are numbered from 1, and 0 is `none`.

Operands are worked out in the order of their fields.
"""

from typing import Literal

from attrs import frozen

from rulelang.diagnostics import Span
from rulelang.model.builtins import PROPERTIES, Builtin, ListBuiltin, Reducer
from rulelang.model.parts import Field
from rulelang.model.types import Type

ME = "*me"
"""The local that `me` reads. No name in a ruleset can hide it."""

HERE = "here"
Parameters = tuple[tuple[str, Type], ...]
Operator = Literal["+", "-", "*", "//", "%"]
Relation = Literal["<", "<=", ">", ">="]


@frozen(eq=False)
class Node:
    """Whatever an expression or a statement is made of. `traversal` finds each by its fields."""


@frozen(eq=False)
class Typed(Node):
    type: Type
    span: Span


@frozen(eq=False)
class Constant(Typed):
    number: int


@frozen(eq=False)
class NoneValue(Typed):
    """`none`, once it is known what it stands in for."""


@frozen(eq=False)
class Local(Typed):
    name: str


@frozen(eq=False)
class OptionRef(Typed):
    name: str


@frozen(eq=False)
class DieResult(Typed):
    """Of a handful, a list."""

    name: str


@frozen(eq=False)
class FieldRef(Typed):
    field: Field
    subject: "Expression | None"
    """What stands before the dot."""
    key: "Expression | None" = None
    """What stands in the brackets, for a variable with a value for each of an enum or a range."""


@frozen(eq=False)
class TrackRef(Typed):
    name: str
    owner: "Expression | None"


@frozen(eq=False)
class PileRef(Typed):
    name: str
    owner: "Expression | None"
    """Whose, if each player has one. Written alone, it is that of `me`."""


@frozen(eq=False)
class Let:
    name: str
    parameters: Parameters
    value: "Expression"
    in_prelude: bool


@frozen(eq=False)
class LetCall(Typed):
    let: Let
    args: tuple["Expression", ...]


@frozen(eq=False)
class BuiltinCall(Typed):
    builtin: Builtin
    args: tuple["Expression", ...]


@frozen(eq=False)
class ListCall(Typed):
    builtin: ListBuiltin
    args: tuple["Expression", ...]


@frozen(eq=False)
class Reduction(Typed):
    reducer: Reducer
    items: "Expression"


@frozen(eq=False)
class IndexOf(Typed):
    sought: "Expression"
    items: "Expression"


@frozen(eq=False)
class Contains(Typed):
    sought: "Expression"
    items: "Expression"


@frozen(eq=False)
class Subscript(Typed):
    items: "Expression"
    index: "Expression"


@frozen(eq=False)
class Can(Typed):
    move: str
    player: "Expression"
    piece: "Expression | None" = None
    """If only its actions count. Then `player` is `me`, and the piece's owner may be asked for."""


@frozen(eq=False)
class Landings(Typed):
    """Its fields are those of a `Can` for one piece."""

    move: str
    player: "Expression"
    piece: "Expression"


@frozen(eq=False)
class Reach(Typed):
    start: "Expression"
    onward: "Expression"
    """The next tiles, from the local `HERE`."""


@frozen(eq=False)
class Not(Typed):
    operand: "Expression"


@frozen(eq=False)
class Logic(Typed):
    op: Literal["and", "or"]
    operands: tuple["Expression", ...]


@frozen(eq=False)
class Equal(Typed):
    left: "Expression"
    right: "Expression"


@frozen(eq=False)
class Ordering(Typed):
    op: Relation
    left: "Expression"
    right: "Expression"


@frozen(eq=False)
class KindTest(Typed):
    """`subject is kind`. `none` is of no kind."""

    field: Field
    subject: "Expression"
    kind: "Expression"


@frozen(eq=False)
class Operation(Node):
    """One step of an `Arithmetic`. Its span begins with the first operand."""

    op: Operator
    operand: "Expression"
    span: Span


@frozen(eq=False)
class Arithmetic(Typed):
    """From left to right, so that a long sum is not a deep one."""

    first: "Expression"
    rest: tuple[Operation, ...]


@frozen(eq=False)
class Alternative(Node):
    condition: "Expression"
    value: "Expression"


@frozen(eq=False)
class Conditional(Typed):
    """`a if c else b if d else e`."""

    alternatives: tuple[Alternative, ...]
    otherwise: "Expression"


@frozen(eq=False)
class ListLiteral(Typed):
    elements: tuple["Expression", ...]


@frozen(eq=False)
class NumberRange(Typed):
    first: "Expression"
    last: "Expression"


@frozen(eq=False)
class Concatenation(Typed):
    parts: tuple["Expression", ...]


@frozen(eq=False)
class Difference(Typed):
    """`items - removed`. Each that is removed takes out the first equal element that is left."""

    items: "Expression"
    removed: "Expression"


@frozen(eq=False)
class ForClause(Node):
    """`for name in source if … while …`. The `while` judges every element, before the `if`s."""

    name: str
    span: Span
    source: "Expression"
    while_: "Expression | None" = None
    filters: tuple["Expression", ...] = ()


@frozen(eq=False)
class Comprehension(Typed):
    clauses: tuple[ForClause, ...]
    element: "Expression"


@frozen(eq=False)
class Invalid(Typed):
    """Stands for what has been reported as wrong. No ruleset that loads holds one."""


SingleOnly = (
    Constant | NoneValue | OptionRef | TrackRef | BuiltinCall | Reduction | IndexOf | Contains
    | Can | Not | Logic | Equal | Ordering | KindTest | Arithmetic | PileRef
)  # fmt: skip
ListOnly = (
    ListCall | ListLiteral | NumberRange | Concatenation | Difference | Comprehension | Landings
    | Reach
)  # fmt: skip
Expression = (
    SingleOnly | ListOnly | DieResult | FieldRef | Local | LetCall | Subscript | Conditional
    | Invalid
)  # fmt: skip


def why_none(expression: Expression) -> str:
    """The usual reason for its being `none`, if it has one."""
    match expression:
        case BuiltinCall():
            return expression.builtin.value.why_none
        case Reduction():
            return expression.reducer.value.why_none
        case FieldRef() if expression.field in PROPERTIES:
            return PROPERTIES[expression.field].why_none
        case DieResult():
            return "It has not been rolled or drawn in this turn."
        case IndexOf():
            return "The list does not hold that."
    return ""

"""Answers common questions without the loop or the tests that their words ask for."""

from functools import partial

from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER, Expr, both, least
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.ir.statements import Set
from rulelang.interpreter.compiler.lowering.expressions.constants import Domains
from rulelang.interpreter.compiler.lowering.expressions.scalars import short_circuit
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, ListShape, fitting
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import RESERVE
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.interpreter.compiler.optimising import tables
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.expressions import Expression
from rulelang.model.parts import OWNER_OF_PIECE

_FEW = 8
"""So many elements are compared one by one."""
_MOST_PLACES = 5_000


def value(scope: Scope, node: Expression) -> Expr | None:
    """None if no shortcut fits, and then nothing is written."""
    match node:
        case e.Reduction(reducer=Reducer.ANY, items=e.ListCall(builtin=ListBuiltin.STACK) as stack):
            return scope.slots.top[scope.required(stack.args[0])].ne(0)
        case e.Reduction(reducer=Reducer.COUNT) if node.items.type.element != types.TRUTH:
            stored = scope.in_memory(node.items)
            return stored.length if stored else None
        case e.Contains():
            return _contains(scope, node)
        case e.IndexOf():
            return _index_by_table(scope, node)
        case e.Conditional():
            return _holder(scope, node)
    return None


def choice_of_tables(scope: Scope, node: Expression) -> ListRef | None:
    """A choice between two tables is a choice between two addresses."""
    if not isinstance(node, e.Conditional) or node.type.depth > 1 or node.alternatives[1:]:
        return None
    code, (only,) = scope.code, node.alternatives
    if not all(map(scope.context.effects.is_fixed, (only.value, node.otherwise))):
        return None
    with code.capture() as first:
        then = scope.in_memory(only.value)
    with code.capture() as second:
        otherwise = scope.in_memory(node.otherwise) if then else None
    if not then or not otherwise or then.memory != otherwise.memory:
        return None
    shape, at = fitting([then.shape, otherwise.shape]), code.register()
    assert isinstance(shape, ListShape)
    condition = scope.value(only.condition)
    code.branch(condition, (*first, Set(at, then.at)), (*second, Set(at, otherwise.at)))
    return ListRef(then.memory, at, shape)


def _contains(scope: Scope, node: e.Contains) -> Expr | None:
    hold = scope.code.hold
    match node.items:
        case e.ListCall(builtin=ListBuiltin.RESERVE):
            sought = hold(scope.value(node.sought))
            return both(sought.ne(0), scope.slots.place[sought].eq(RESERVE))
        case e.NumberRange(first=first, last=last):
            sought = hold(scope.value(node.sought))
            lo, hi = hold(scope.required(first)), hold(scope.required(last))
            return both(lo <= sought, sought <= hi)
        case e.ListLiteral(elements=elements) if len(elements) <= _FEW:
            sought = hold(scope.value(node.sought))

            def equals(element: Expression, inner: Scope) -> Expr:
                return sought.eq(inner.value(element))

            return short_circuit(scope, "or", (partial(equals, element) for element in elements))
    index = _index_by_table(scope, node)
    return None if index is None else index.ne(NO_NUMBER)


def _index_by_table(scope: Scope, node: e.Contains | e.IndexOf) -> Expr | None:
    if node.sought.type == types.NUMBER or not scope.context.effects.is_fixed(node.items):
        return None
    with scope.code.capture() as needed:
        stored = scope.in_memory(node.items)
    if stored is None:
        return None
    if stored.known is None:
        return _index_by_keys(scope, node)
    sought = scope.code.hold(scope.value(node.sought))
    scope.code.add(*needed)
    places = {element: n for n, element in reversed(list(enumerate(stored.known)))}
    return scope.context.module.tables.add(places.get(n, NO_NUMBER) for n in range(sought.hi + 1))[
        sought
    ]


def _index_by_keys(scope: Scope, node: e.Contains | e.IndexOf) -> Expr | None:
    """In a list that depends on a few locals, as `pits(me)` does."""
    context, switches = scope.context, scope.context.switches
    if not switches.jump_tables or switches.instrumented or node.sought.type.depth:
        return None
    if (keys := tables.keys_of(scope, node.items)) is None:
        return None
    found = _places(context, node.items, tables.domains_of(keys))
    if found is None:
        return None
    table, width = found
    sought = least(scope.code.hold(scope.value(node.sought)), width - 1)
    return table[tables.index_of(keys) * width + sought]


@memoised
def _places(
    context: Context, items: Expression, domains: Domains
) -> tuple[ConstantTable, int] | None:
    """Each list has a row, whose last place is for all that is greater than any element."""
    lists = tables.worked_out(context, items, domains)
    width = max((element for each in lists or () for element in each), default=0) + 2
    if not lists or len(lists) * width > _MOST_PLACES:
        return None
    rows = ({element: n for n, element in reversed(list(enumerate(each)))} for each in lists)
    table = (row.get(element, NO_NUMBER) for row in rows for element in range(width))
    return context.module.tables.add(table), width


def _holder(scope: Scope, node: e.Conditional) -> Expr | None:
    """`t.top.owner if t != none and t.top != none else none` needs neither test, since the top
    and the owner of `none` are stored as `none`."""
    match node:
        case e.Conditional(
            alternatives=[e.Alternative(e.Logic(op="and", operands=[a, b]), e.FieldRef() as read)],
            otherwise=e.NoneValue(),
        ) if read.field == OWNER_OF_PIECE:
            tile, tested = _top_of(read.subject), _tested(a)
            if tile and isinstance(tested, e.Local) and tested.name == tile == _top_of(_tested(b)):
                return scope.field(OWNER_OF_PIECE, scope.slots.top[scope.scalar(tile)])
    return None


def _tested(test: Expression) -> Expression | None:
    """The `x` of `x != none`."""
    match test:
        case e.Not(operand=e.Equal(left=subject, right=e.NoneValue())):
            return subject
    return None


def _top_of(piece: Expression | None) -> str:
    """The `t` of `t.top`."""
    match piece:
        case e.BuiltinCall(builtin=Builtin.TOP, args=[e.Local(name=name)]):
            return name
    return ""

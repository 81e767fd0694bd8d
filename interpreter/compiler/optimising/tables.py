"""Turns what play cannot change into a table.

An expression that loops, reads nothing that changes, and uses only locals with few possible
values is worked out at load for all of them. That is safe since no entry may fail.
"""

from collections.abc import Mapping
from math import prod
from typing import Any

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.backends.machine import Fault
from rulelang.interpreter.compiler.ir.expressions import Expr, const
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.lowering.expressions.buffers import inner_list
from rulelang.interpreter.compiler.lowering.expressions.constants import Domains, evaluate
from rulelang.interpreter.compiler.lowering.state.list_layout import (
    ListRef,
    Value,
    in_table,
    shape_of,
)
from rulelang.interpreter.compiler.lowering.state.scope import LAYOUT, Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import (
    Expression,
    LetCall,
    ListCall,
    ListLiteral,
    Local,
    NumberRange,
)
from rulelang.model.parts import Part

_MOST_ENTRIES = 5_000
_MOST_STEPS = 100_000
Keys = Mapping[str, Expr]


def lookup(scope: Scope, node: Expression) -> Value | None:
    """The expression as a constant or a read of a table, if it can be one."""
    if not dependencies(node).loops or _is_as_quick(node):
        return None
    if (keys := keys_of(scope, node)) is None:
        return None
    table, index = _table(scope.context, node, domains_of(keys)), index_of(keys)
    if isinstance(table, ListRef):
        return inner_list(scope, table, index)
    return None if table is None else table[index]


def keys_of(scope: Scope, node: Expression) -> Keys | None:
    """All that its value depends on, if that is little enough for a table."""
    needs = dependencies(node)
    if not scope.context.effects.is_fixed(node):
        return None
    if any(isinstance(scope.names[name], ListRef) for name in needs.free):
        return None
    keys = {name: scope.scalar(name) for name in sorted(needs.free)}
    if Part.LAYOUT in needs.reads:
        keys[LAYOUT] = scope.layout
    entries = prod(key.range.size for key in keys.values())
    return keys if entries <= (1 if scope.in_advance else _MOST_ENTRIES) else None


def domains_of(keys: Keys) -> Domains:
    return tuple((name, key.range) for name, key in keys.items())


def index_of(keys: Keys) -> Expr:
    index = const(0)
    for key in keys.values():
        index = index * key.range.size + (key - key.lo)
    return index


def _is_as_quick(node: Expression) -> bool:
    """As a table, or it stands for another expression that may become one."""
    if isinstance(node, ListCall):
        return node.builtin is not ListBuiltin.AREA
    if isinstance(node, ListLiteral):
        return len(node.elements) == 1
    return isinstance(node, LetCall | Local | NumberRange)


@memoised
def worked_out(context: Context, node: Expression, domains: Domains) -> list[Any] | None:
    """None if some entry fails or all take too long. Then play works it out, if it gets there."""
    steps = min(context.module.allowance, _MOST_STEPS + 20 * context.tiles)
    if steps <= 0:
        return None
    try:
        return evaluate(context, node, domains, steps)
    except Fault:
        # Even leaving memory is no bug here. A range is never empty, so without any pieces there
        # is still an entry for piece 1.
        return None


@memoised
def _table(context: Context, node: Expression, domains: Domains) -> ConstantTable | ListRef | None:
    if (found := worked_out(context, node, domains)) is None:
        return None
    if not node.type.depth:
        return context.module.tables.add(found)
    if len(found) * shape_of(found, node.type.depth).width > limits.LIST:
        return None
    return in_table(context.module.tables, found, node.type.depth + 1)

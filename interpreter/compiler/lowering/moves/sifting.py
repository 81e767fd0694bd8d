"""Writes a move that only chooses those of a table's tiles that meet a condition.

Each is put on the list, and only counted if it does, so there is no branch to guess.
"""

from collections.abc import Callable

from rulelang.interpreter.compiler.ir.expressions import Expr, const
from rulelang.interpreter.compiler.ir.statements import Return
from rulelang.interpreter.compiler.lowering.expressions.buffers import each_element
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator
from rulelang.interpreter.compiler.lowering.state.list_layout import Value
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import Comprehension, Local


def sifted(generator: MoveGenerator, listing: Expr, put: Callable[[Expr, Expr], None]) -> bool:
    """Whether it is such a move. `put` takes an action, and whether it is legal."""
    move, code, scope, unit = generator.move, generator.code, generator.scope, generator.unit
    if not unit.switches.unbranching or unit.switches.instrumented:
        return False
    if move.has_piece or move.lands or move.subsets or unit.ruleset.blocks(Trigger.MOVE, move.name):
        return False
    match move.choices:
        case [(name, Comprehension(clauses=[clause], element=Local(name=element)))] if (
            element == clause.name and len(clause.filters) == 1 and not clause.while_
        ) and move.choice_type(name) == types.TILE:
            with code.capture() as needed:
                stored = scope.in_memory(clause.source)
        case _:
            return False
    holds = generator.encoding.fields[name].holds
    if not (stored and stored.shape.is_distinct and stored.shape.element == holds and holds.lo):
        return False

    def sift(tile: Value) -> None:
        inner = scope.bind({element: tile})
        fits = code.hold(inner.value(clause.filters[0]))
        action = generator.encoding.pack({name: inner.scalar(element)})
        found = (Return(const(1)),)
        code.if_else(listing, lambda: put(action, fits), lambda: code.branch(fits, found))

    code.add(*needed)
    each_element(scope, stored, clause.span, sift)
    return True

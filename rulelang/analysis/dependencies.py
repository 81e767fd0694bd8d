"""What the value of an expression depends on."""

from typing import assert_never
from weakref import WeakKeyDictionary

from attrs import frozen

from rulelang.model import expressions as e
from rulelang.model.expressions import HERE, ME, Expression
from rulelang.model.parts import Access, Field, Part, Per
from rulelang.model.ruleset import Ruleset
from rulelang.model.traversal import operands, subexpressions


@frozen
class Dependencies:
    reads: frozenset[Access] = frozenset()
    """The parts of a position."""
    free: frozenset[str] = frozenset()
    """The locals."""
    loops: bool = False
    """Whether working it out goes through a list."""

    def __or__(self, other: "Dependencies") -> "Dependencies":
        loops = self.loops or other.loops
        return Dependencies(self.reads | other.reads, self.free | other.free, loops)

    def binding(self, *names: str) -> "Dependencies":
        return Dependencies(self.reads, self.free.difference(names), self.loops)


_known: WeakKeyDictionary[Expression, Dependencies] = WeakKeyDictionary()


def dependencies(expression: Expression) -> Dependencies:
    if (found := _known.get(expression)) is None:
        found = _own(expression)
        if isinstance(expression, e.Comprehension):
            found |= _of_comprehension(expression)
        elif isinstance(expression, e.Reach):
            found |= dependencies(expression.start) | dependencies(expression.onward).binding(HERE)
        else:
            for operand in operands(expression):
                found |= dependencies(operand)
        if expression.type.depth and not isinstance(expression, e.ListLiteral):
            found |= Dependencies(loops=True)
        _known[expression] = found
    return found


def is_constant(expression: Expression) -> bool:
    """Whether it is known before play begins."""
    return not dependencies(expression).reads and not dependencies(expression).free


def _moves_asked(expression: Expression) -> set[str]:
    """The moves of each `can` and `landings` within it, or within a `let` that it uses."""
    found: set[str] = set()
    seen, pending = set(), [expression]
    while pending:
        for inner in subexpressions([pending.pop()]):
            if isinstance(inner, e.Can | e.Landings):
                found.add(inner.move)
            elif isinstance(inner, e.LetCall) and inner.let not in seen:
                seen.add(inner.let)
                pending.append(inner.let.value)
    return found


def read_by_moves(ruleset: Ruleset, expression: Expression) -> set[Access]:
    """All that the rules read to answer each `can` within it."""
    found: set[Access] = set()
    seen, pending = set(), [expression]
    while pending:
        asks = Part.LEGALITY in dependencies(current := pending.pop()).reads
        for move in ruleset.offered(tuple(_moves_asked(current))) if asks else ():
            if move not in seen:
                seen.add(move)
                pending += (judging := ruleset.judging(move.name))
                found.update(*(dependencies(each).reads for each in judging))
    return found


def _own(node: Expression) -> Dependencies:
    """Apart from its operands."""
    match node:
        case e.Local():
            return Dependencies(free=frozenset([node.name]))
        case e.LetCall():
            inner = dependencies(node.let.value)
            return inner.binding(*(inner.free - {ME}))
        case e.FieldRef() | e.KindTest():
            return _reading(node.field)
        case e.BuiltinCall() | e.ListCall():
            return _reading(*node.builtin.value.reads)
        case e.DieResult():
            return _reading(Part.DICE)
        case e.Can() | e.Landings():
            return _reading(Part.PLACES, Part.LEGALITY)
        case (
            e.Constant() | e.NoneValue() | e.OptionRef() | e.TrackRef() | e.PileRef() | e.Invalid()
            | e.Not() | e.Logic() | e.Equal() | e.Ordering() | e.Arithmetic() | e.Conditional()
            | e.Reduction() | e.IndexOf() | e.Contains() | e.Subscript() | e.Reach()
            | e.Difference()
            | e.ListLiteral() | e.NumberRange() | e.Concatenation() | e.Comprehension()
        ):  # fmt: skip
            return Dependencies()
        case _:
            assert_never(node)


def _reading(*reads: Access) -> Dependencies:
    painted = any(isinstance(read, Field) and read.per is Per.TILE for read in reads)
    return Dependencies(frozenset([*reads, Part.LAYOUT] if painted else reads))


def _of_comprehension(node: e.Comprehension) -> Dependencies:
    found = dependencies(node.element)
    for clause in reversed(node.clauses):
        for test in filter(None, (clause.while_, *clause.filters)):
            found |= dependencies(test)
        found = found.binding(clause.name) | dependencies(clause.source)
    return found

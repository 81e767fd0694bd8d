"""Holds an expression against the type that its place wants."""

from abc import ABC, abstractmethod

from attrs import evolve

from rulelang.analysis.dependencies import is_constant
from rulelang.checking.advice import advice
from rulelang.checking.names import Environment, Names
from rulelang.diagnostics import Label, Span, shortened
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import Expression
from rulelang.model.types import NONE, NUMBER, UNKNOWN, Type, list_of
from rulelang.syntax.tree import ParsedExpr

_ELEMENT = "*element"


class Typer(ABC):
    def __init__(self, names: Names) -> None:
        self.names = names
        self.report = names.report

    @abstractmethod
    def infer(self, expr: ParsedExpr, scope: Environment) -> Expression:
        """The expression, with whatever type it has."""

    def check(self, expr: ParsedExpr, scope: Environment, wanted: Type | None) -> Expression:
        found = self.infer(expr, scope)
        return self.fit(found, wanted) if wanted else found

    def fit(self, found: Expression, wanted: Type) -> Expression:
        """The expression as a value of the wanted type, or an error."""
        if found.type == types.TRACK and wanted == list_of(types.TILE):
            return as_list(found)
        if found.type == types.PILE and wanted == list_of(types.PIECE):
            return as_list(found)
        if UNKNOWN in (found.type, wanted):
            return found
        if types.common(found.type, wanted) == wanted:
            return converted(found, wanted)
        message = f"`{shortened(found.span.text)}` is {found.type}, but here it must be {wanted}."
        hint, labels, enum = advice(found, wanted), [], found.type.innermost.name
        if odd := self.names.columns.odd_cells.get((enum, wanted.innermost)):
            hint, labels = "Mend the cell.", [Label(odd.span, "this makes it a column of texts")]
        elif (
            enum in self.names.enums
            and wanted.innermost == NUMBER
            and wanted.depth == found.type.depth
        ):
            hint = f"Its values are names. `index({enum}, …)` gives the place of one, from 0."
        self.report.add("wrong-type", message, found.span, hint, *labels)
        return invalid(found.span)

    def a_list(self, expr: ParsedExpr, scope: Environment) -> Expression:
        found = as_list(self.infer(expr, scope))
        if found.type.element or found.type == UNKNOWN:
            return found
        message = f"`{shortened(found.span.text)}` is {found.type}, but here it must be a list."
        self.report.add("wrong-type", message, found.span, "A list is written as `[a, b]`.")
        return invalid(found.span)

    def some(self, expr: ParsedExpr, scope: Environment, element: Type) -> Expression:
        """A list, which may be written as its one element."""
        found = self.infer(expr, scope)
        if found.type.element or as_list(found).type.element == element:
            return self.fit(found, list_of(element))
        return e.ListLiteral(list_of(element), found.span, (self.fit(found, element),))

    def for_clause(
        self, written: ParsedExpr, scope: Environment
    ) -> tuple[e.ForClause, Environment]:
        source = self.a_list(written.args[0], scope)
        scope = scope.with_local(written.word, source.type.element or UNKNOWN)
        tests = [self.check(test.args[0], scope, types.TRUTH) for test in written.args[1:]]
        while_ = tests.pop() if tests and written.args[-1].op == "until" else None
        return e.ForClause(written.word.text, written.span, source, while_, tuple(tests)), scope

    def ends(self, expr: ParsedExpr, scope: Environment) -> tuple[Expression, Expression]:
        """Of a range of numbers."""
        first, last = (self.check(end, scope, NUMBER) for end in expr.args)
        match first, last:
            case e.Constant(number=above), e.Constant(number=below) if above > below:
                message = "This range is empty, since it begins above its end."
                self.report.add(
                    "bad-range", message, expr.span, f"Did you mean `{below}..{above}`?"
                )
        return first, last

    def constant(self, value: Expression) -> Expression:
        if not is_constant(value):
            message = "This must be known before play begins, but it depends on the position."
            hint = "It can use numbers, options, `seats` and the shape of the board."
            self.report.add("not-constant", message, value.span, hint)
        return value


def invalid(span: Span) -> Expression:
    return e.Invalid(UNKNOWN, span)


def as_list(value: Expression) -> Expression:
    """A track as the list of its tiles, a pile as that of its pieces, and the rest as it is."""
    if value.type == types.PILE:
        return e.ListCall(list_of(types.PIECE), value.span, ListBuiltin.STACK, (value,))
    if value.type != types.TRACK:
        return value
    return e.ListCall(list_of(types.TILE), value.span, ListBuiltin.TRACK_TILES, (value,))


def converted(value: Expression, wanted: Type) -> Expression:
    """`none` is stored differently for each type, so it must know its own, in a list too."""
    span, element = value.span, wanted.element
    if value.type == NONE:
        return e.ListLiteral(wanted, span, ()) if element else e.NoneValue(wanted, span)
    if element and isinstance(value, e.ListLiteral):
        elements = tuple(converted(inner, element) for inner in value.elements)
        return evolve(value, type=wanted, elements=elements)
    if element and value.type.element and value.type != wanted and value.type.innermost == NONE:
        each = converted(e.Local(value.type.element, span, _ELEMENT), element)
        return e.Comprehension(wanted, span, (e.ForClause(_ELEMENT, span, value),), each)
    return value

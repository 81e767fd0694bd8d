"""Gives every expression its type."""

import re
from collections.abc import Sequence
from typing import Literal, get_args

from attrs import evolve

from rulelang import limits
from rulelang.checking.advice import advice, advice_in_a_series
from rulelang.checking.cards import Cards
from rulelang.checking.comparing import same_elements
from rulelang.checking.cycles import too_deep
from rulelang.checking.definitions import Definitions
from rulelang.checking.names import Environment, Names, for_one_key
from rulelang.checking.piles import refuse_order
from rulelang.checking.references import References
from rulelang.checking.typer import Typer, as_list, converted, invalid
from rulelang.diagnostics import Span, shortened, suggest
from rulelang.model import expressions as e
from rulelang.model import parts, types
from rulelang.model.builtins import Builtin
from rulelang.model.expressions import Expression
from rulelang.model.types import NONE, NUMBER, TRUTH, UNKNOWN, Type, list_of
from rulelang.syntax.tree import ParsedExpr, Word, whole

_RELATIONS: dict[str, e.Relation] = {op: op for op in get_args(e.Relation)}
_OPERATORS: dict[str, e.Operator] = {op: op for op in get_args(e.Operator)}
_NEGATED = {"!=": "==", "not in": "in", "is not": "is"}
_KINDS = {
    types.TILE_KIND: (types.TILE, parts.KIND_OF_TILE),
    types.PIECE_KIND: (types.PIECE, parts.KIND_OF_PIECE),
}


class ExpressionChecker(Typer):
    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.definitions = Definitions(self)
        self.references = References(self, self.definitions)
        self.cards = Cards(names)

    def infer(self, expr: ParsedExpr, scope: Environment) -> Expression:
        span, args = expr.span, expr.args
        match expr.op:
            case "number":
                return self._number(expr.word)
            case "place":
                return e.Constant(types.TILE, span, self.names.tile(expr.word))
            case "name":
                return self.references.name(expr, scope)
            case "field":
                return self.references.field(expr, scope)
            case "call":
                return self.references.call(expr, scope)
            case "not":
                return e.Not(TRUTH, span, self.check(args[0], scope, TRUTH))
            case "and" | "or":
                return self._logic("and" if expr.op == "and" else "or", expr, scope)
            case "choose":
                return self._conditional(expr, scope)
            case "list":
                type, elements = self._alike([self.infer(arg, scope) for arg in args])
                return e.ListLiteral(list_of(type), span, tuple(elements))
            case "index":
                return self._subscript(expr, scope)
            case "comprehension":
                return self._comprehension(span, args[0], args[1:], scope)
            case "compare":
                return self._comparison(expr, scope)
            case "range":
                return self._range(expr, scope)
            case "minus":
                return self._minus(self.infer(args[0], scope), span)
            case "arithmetic":
                return self._arithmetic(expr, scope)
        raise NotImplementedError(f"grammar.lark has an expression `{expr.op}` with no checker.")

    def generator(self, written: ParsedExpr, scope: Environment) -> tuple[Expression, Environment]:
        """The list of `x in LIST if … while …`, and the scope in which `x` is known."""
        clause, inner = self.for_clause(written, scope)
        if len(written.args) == 1:
            return clause.source, inner
        self.report.used.add(written.word.span)
        element = e.Local(inner.locals[clause.name][0], written.word.span, clause.name)
        return e.Comprehension(clause.source.type, written.span, (clause,), element), inner

    def readable(self, expr: ParsedExpr, scope: Environment) -> Expression:
        """A value for people to read."""
        value = self.infer(expr, scope)
        if value.type.depth > 1:
            message = f"`{_short(value)}` is {value.type}, which cannot be shown."
            self.report.add("wrong-type", message, value.span, "Show one of its lists.")
        return value

    def _subscript(self, expr: ParsedExpr, scope: Environment) -> Expression:
        items = self.a_list(expr.args[0], scope)
        if (one := for_one_key(items)) and one.key:
            return evolve(one, span=expr.span, key=self.check(expr.args[1], scope, one.key.type))
        place = self.check(expr.args[1], scope, UNKNOWN if items.type == UNKNOWN else NUMBER)
        if items.type == UNKNOWN:
            return invalid(expr.span)
        refuse_order(self.names, items, expr.span)
        return e.Subscript(items.type.element or UNKNOWN, expr.span, items, place)

    def _comprehension(
        self, span: Span, element: ParsedExpr, generators: Sequence[ParsedExpr], scope: Environment
    ) -> Expression:
        clauses = []
        for generator in generators:
            clause, scope = self.for_clause(generator, scope)
            clauses.append(clause)
        value = self.infer(element, scope)
        return e.Comprehension(list_of(value.type), span, tuple(clauses), value)

    def _conditional(self, expr: ParsedExpr, scope: Environment) -> Expression:
        conditions = [self.check(arg, scope, TRUTH) for arg in expr.args[1::2]]
        type, values = self._alike([self.infer(arg, scope) for arg in expr.args[::2]])
        alternatives = tuple(map(e.Alternative, conditions, values))
        return e.Conditional(type, expr.span, alternatives, values[-1])

    def _logic(self, op: Literal["and", "or"], expr: ParsedExpr, scope: Environment) -> Expression:
        found = [self.infer(arg, scope) for arg in expr.args]
        wrong = next((part for part in found if part.type not in (TRUTH, UNKNOWN)), None)
        if wrong and (hint := advice_in_a_series(op, found)):
            message = f"`{_short(wrong)}` is {wrong.type}, but `{op}` joins conditions."
            self.report.add("wrong-type", message, wrong.span, hint)
            return invalid(expr.span)
        return e.Logic(TRUTH, expr.span, op, tuple(self.fit(part, TRUTH) for part in found))

    def _number(self, digits: Word) -> Expression:
        if whole(digits) > limits.NUMBER:
            self.report.add("too-large", f"A number can be at most {limits.NUMBER:,}.", digits.span)
        return e.Constant(NUMBER, digits.span, whole(digits))

    def _alike(self, values: list[Expression]) -> tuple[Type, list[Expression]]:
        if any(value.type.element for value in values):
            values = [as_list(value) for value in values]
        type = values[0].type if values else NONE
        for value in values:
            joined = types.common(type, value.type)
            if joined is None:
                message = f"`{_short(value)}` is {value.type}, but what it goes with is {type}."
                self.report.add("wrong-type", message, value.span, advice(value, type))
            type = joined or UNKNOWN
        return type, [self.fit(value, type) for value in values]

    def _comparison(self, expr: ParsedExpr, scope: Environment) -> Expression:
        sides = [self.infer(arg, scope) for arg in expr.args]
        tests = [self._compare(op.text, *sides[n : n + 2]) for n, op in enumerate(expr.words)]
        return tests[0] if len(tests) == 1 else e.Logic(TRUTH, expr.span, "and", tuple(tests))

    def _compare(self, op: str, left: Expression, right: Expression) -> Expression:
        span = left.span.to(right.span)
        if op in _NEGATED:
            return e.Not(TRUTH, span, self._compare(_NEGATED[op], left, right))
        if op in _RELATIONS:
            number = self.fit(left, NUMBER)
            is_same_fault = left.type == right.type and number.type == UNKNOWN
            sides = number, number if is_same_fault else self.fit(right, NUMBER)
            return e.Ordering(TRUTH, span, _RELATIONS[op], *sides)
        if op != "in" and (left.type.depth or right.type.depth):
            left, right = as_list(left), as_list(right)
            if left.type == NONE:
                left, right = right, left
        if op == "==" and left.type.depth == right.type.depth == 1:
            type, lists = self._alike([left, right])
            return same_elements(span, *lists) if type.element else invalid(span)
        if left.type.depth:
            message = f"`{_short(left)}` is {left.type}, which cannot be compared with this."
            hint = "Ask with `in`, as in `red in winners`, or with `any`, `all` or `count`."
            if for_one_key(left):
                hint = advice(left, right.type)
            self.report.add("wrong-type", message, left.span, hint)
            return invalid(span)
        if self._is_meant_as_a_face(op, left, right):
            return invalid(span)
        if op == "in":
            return self._membership(span, left, as_list(right))
        if op == "is" and right.type in _KINDS and left.type != right.type:
            thing, field = _KINDS[right.type]
            return e.KindTest(TRUTH, span, field, self.fit(left, thing), right)
        has_kind = left.type in (types.TILE, types.PIECE)
        if op == "is" and has_kind and types.common(left.type, right.type) is None:
            verb = left.type.name
            message = f"`{_short(right)}` is {right.type}, and not a kind of {verb}."
            hint = suggest(right.span.text, (word.text for word in self.names.words(verb)))
            self.report.add("wrong-type", message, right.span, hint)
            return invalid(span)
        left, right = self._alike([left, right])[1]
        return e.Equal(TRUTH, span, left, right)

    def _is_meant_as_a_face(self, op: str, left: Expression, right: Expression) -> bool:
        """As in `piece is hearts` and `hearts in hand`."""
        pieces, value = (as_list(right), left) if op == "in" else (left, right)
        wanted = list_of(types.PIECE) if op == "in" else types.PIECE
        if pieces.type != wanted or value.type in (types.PIECE_KIND, UNKNOWN):
            return False
        if face := self.references.faces.holding(value):
            those, part = _short(pieces), _short(value)
            meant = f"{those}.{face} == {part}"
            meant = f"any(p.{face} == {part} for p in {those})" if op == "in" else meant
            message = f"`{part}` is {value.type}, and not a piece."
            self.report.add("wrong-type", message, value.span, f"Did you mean `{meant}`?")
        return bool(face)

    def _membership(self, span: Span, sought: Expression, items: Expression) -> Expression:
        shared = items.type.element and types.common(sought.type, items.type.element)
        if shared is None:
            return e.Contains(TRUTH, span, sought, self.fit(items, list_of(sought.type)))
        if shared.depth:
            message = f"`{_short(items)}` is {items.type}, which `in` cannot search."
            self.report.add("wrong-type", message, items.span, "Take each list with `for`.")
            return invalid(span)
        return e.Contains(TRUTH, span, converted(sought, shared), converted(items, list_of(shared)))

    def _range(self, expr: ParsedExpr, scope: Environment) -> Expression:
        span = expr.span
        if all(end.op == "place" for end in expr.args):
            run = self.names.run(tuple(end.word for end in expr.args), span)
            tiles = tuple(e.Constant(types.TILE, span, tile) for tile in run)
            return e.ListLiteral(list_of(types.TILE), span, tiles)
        return e.NumberRange(list_of(NUMBER), span, *self.ends(expr, scope))

    def _minus(self, value: Expression, span: Span) -> Expression:
        if value.type in (types.DIRECTION, types.TRACK, UNKNOWN):
            return e.BuiltinCall(value.type, span, Builtin.OPPOSITE, (value,))
        subtraction = e.Operation("-", self.fit(value, NUMBER), span)
        return e.Arithmetic(NUMBER, span, e.Constant(NUMBER, span, 0), (subtraction,))

    def _arithmetic(self, expr: ParsedExpr, scope: Environment) -> Expression:
        sides = [self.infer(arg, scope) for arg in expr.args]
        spans = [*(_up_to(expr.span, operator.span) for operator in expr.words[1:]), expr.span]
        # As a sum, `1-6` would quietly be a die with one face.
        match sides[:2] if re.fullmatch(r"\d+-\d+", spans[0].text) else None:
            case [e.Constant(number=first), e.Constant(number=last)] if first < last:
                message = f"`{spans[0].text}` looks like a range, but `-` means minus."
                hint = f"Did you mean `{spans[0].text.replace('-', '..')}`?"
                self.report.add("bad-range", message, spans[0], hint)
                return invalid(expr.span)
        lists = [as_list(side) for side in sides]
        if _joins_lists([operator.text for operator in expr.words], lists):
            return self._joined(expr, lists, spans)
        if all(op.text == "+" for op in expr.words) and UNKNOWN in (side.type for side in sides):
            return invalid(expr.span)
        numbers = [self.fit(side, NUMBER) for side in sides]
        if any(number.type == UNKNOWN for number in numbers):
            return invalid(expr.span)
        ops = (_OPERATORS[operator.text] for operator in expr.words)
        rest = tuple(map(e.Operation, ops, numbers[1:], spans))
        return e.Arithmetic(NUMBER, expr.span, numbers[0], rest)

    def _joined(self, expr: ParsedExpr, sides: list[Expression], spans: list[Span]) -> Expression:
        type, (result, *others) = self._alike(sides)
        if all(operator.text == "+" for operator in expr.words):
            return e.Concatenation(type, expr.span, (result, *others))
        if len(expr.words) > limits.NESTING:
            raise too_deep(expr.span)
        if type.depth > 1:
            message = f"`-` cannot work on {type}."
            self.report.add("wrong-type", message, expr.span, "Take each list with `for`.")
        for operator, other, span in zip(expr.words, others, spans, strict=True):
            if operator.text == "-":
                result = e.Difference(type, span, result, other)
            else:
                result = e.Concatenation(type, span, (result, other))
        return result


def _joins_lists(operators: list[str], sides: list[Expression]) -> bool:
    known = [side for side in sides if side.type != UNKNOWN]
    # In `dice + 1`, it is the list that is the mistake, since its name looks like a number's.
    looks_single = any(isinstance(side, e.DieResult) or for_one_key(side) for side in known)
    if looks_single and any(side.type == NUMBER for side in known):
        return False
    if set(operators) == {"+"}:
        return any(side.type.element for side in known)
    return set(operators) <= {"+", "-"} and any(side.type.element for side in known[:1])


def _up_to(start: Span, operator: Span) -> Span:
    end = operator.start
    while start.source.text[end - 1].isspace():
        end -= 1
    return evolve(start, end=end)


def _short(value: Expression) -> str:
    return shortened(value.span.text)

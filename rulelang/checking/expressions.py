"""Gives every expression its type."""

import re
from collections.abc import Sequence

from attrs import evolve

from rulelang import limits
from rulelang.checking.advice import advice, advice_in_a_series
from rulelang.checking.definitions import Definitions
from rulelang.checking.maps import whole
from rulelang.checking.names import Names, Scope
from rulelang.checking.references import References
from rulelang.checking.terms import Term, broken, term
from rulelang.diagnostics import Span, shortened, suggest
from rulelang.model import types
from rulelang.model.types import NONE, NUMBER, TRUTH, UNKNOWN, Type, list_of
from rulelang.syntax.tree import Expr, Word

_ORDERS = ("<", "<=", ">", ">=")
_KINDED = (types.TILE, types.PIECE)


class Typer:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.report = names.report
        self.definitions = Definitions(self)
        self.references = References(self)

    def check(self, expr: Expr, scope: Scope, wanted: Type | None) -> Term:
        found = self.infer(expr, scope)
        return self.fit(found, wanted) if wanted else found

    def infer(self, expr: Expr, scope: Scope) -> Term:
        span, args = expr.span, expr.args
        match expr.op:
            case "number":
                return self._number(expr.word)
            case "place":
                return _tile(self.names.tile(expr.word), span)
            case "name":
                return self.references.name(expr, scope)
            case "field":
                return self.references.field(expr, scope)
            case "call":
                return self.references.call(expr, scope)
            case "and" | "or" | "not":
                return self._logic(expr, scope)
            case "choose":
                condition = self.check(args[1], scope, TRUTH)
                type, sides = self._alike([self.infer(arg, scope) for arg in args[::2]])
                return term("choose", type, span, condition, *sides)
            case "list":
                type, elements = self._alike([self.infer(arg, scope) for arg in args])
                return term("list", list_of(type), span, *elements)
            case "index":
                items, place = self.a_list(args[0], scope), self.check(args[1], scope, NUMBER)
                return term("element", items.type.element or UNKNOWN, span, items, place)
            case "comprehension":
                return evolve(self._comprehension(args[0], args[1:], scope), span=span)
            case "compare":
                return self._comparison(expr, scope)
            case "range":
                return self._range(expr, scope)
            case "minus":
                return self._minus(self.infer(args[0], scope), span)
            case _:
                return self._arithmetic(expr, scope)

    def fit(self, found: Term, wanted: Type) -> Term:
        """The term as a value of the wanted type, or an error."""
        if found.type == types.TRACK and wanted == list_of(types.TILE):
            return _tiles_of(found)
        if UNKNOWN in (found.type, wanted):
            return found
        if types.common(found.type, wanted) == wanted:
            return _as(found, wanted)
        message = f"`{_short(found.span)}` is {found.type}, but here it must be {wanted}."
        self.report.add("wrong-type", message, found.span, advice(found, wanted))
        return broken(found.span)

    def a_list(self, expr: Expr, scope: Scope) -> Term:
        found = _tiles_of(self.infer(expr, scope))
        if found.type.element or found.type == UNKNOWN:
            return found
        message = f"`{_short(found.span)}` is {found.type}, but here it must be a list."
        self.report.add("wrong-type", message, found.span, "A list is written as `[a, b]`.")
        return broken(found.span)

    def some(self, expr: Expr, scope: Scope, element: Type) -> Term:
        """A list, which may be written as its one element."""
        found = self.infer(expr, scope)
        if found.type.element or (found.type == types.TRACK and element == types.TILE):
            return self.fit(found, list_of(element))
        return term("list", list_of(element), found.span, self.fit(found, element))

    def constant(self, value: Term) -> Term:
        if value.reads or value.free:
            message = "This must be known before play begins, but it depends on the position."
            hint = "It can use numbers, options, `seats` and the shape of the board."
            self.report.add("not-constant", message, value.span, hint)
        return value

    def generator(self, generator: Expr, scope: Scope) -> tuple[Term, Scope]:
        """The list of `x in LIST if … while …`, and the scope in which `x` is known."""
        name = generator.word
        element = Expr("name", name.span, words=(name,))
        was_used = name.span in self.report.used
        items = self._comprehension(element, [generator], scope)
        if not was_used and len(generator.args) == 1:
            self.report.used.discard(name.span)
        return items, scope.with_local(name, items.type.element or UNKNOWN)

    def _comprehension(self, element: Expr, generators: Sequence[Expr], scope: Scope) -> Term:
        """`for` joins the lists that its body gives. `filter` and `until` give one or nothing."""
        if not generators:
            value = self.infer(element, scope)
            return term("list", list_of(value.type), value.span, value)
        generator, *inner = generators
        source = self.a_list(generator.args[0], scope)
        scope = scope.with_local(generator.word, source.type.element or UNKNOWN)
        tests = [(test, self.check(test.args[0], scope, TRUTH)) for test in generator.args[1:]]
        body = self._comprehension(element, inner, scope)
        # `while` is written last, but it judges every element, the filtered ones too.
        tests.reverse()
        for test, condition in sorted(tests, key=lambda pair: pair[0].op == "until"):
            op = "until" if test.op == "until" else "filter"
            body = term(op, body.type, test.span, condition, body)
        return term("for", body.type, generator.span, source, body, name=generator.word.text)

    def _logic(self, expr: Expr, scope: Scope) -> Term:
        parts = [self.infer(arg, scope) for arg in expr.args]
        wrong = next((part for part in parts if part.type not in (TRUTH, UNKNOWN)), None)
        if wrong and (hint := advice_in_a_series(expr.op, parts)):
            message = f"`{_short(wrong.span)}` is {wrong.type}, but `{expr.op}` joins conditions."
            self.report.add("wrong-type", message, wrong.span, hint)
            return broken(expr.span)
        return term(expr.op, TRUTH, expr.span, *(self.fit(part, TRUTH) for part in parts))

    def _number(self, digits: Word) -> Term:
        if whole(digits) > limits.NUMBER:
            self.report.add("too-large", f"A number can be at most {limits.NUMBER:,}.", digits.span)
        return term("literal", NUMBER, digits.span, number=whole(digits))

    def _alike(self, values: list[Term]) -> tuple[Type, list[Term]]:
        if any(value.type.element for value in values):
            values = [_tiles_of(value) for value in values]
        type = values[0].type if values else NONE
        for value in values:
            joined = types.common(type, value.type)
            if joined is None:
                message = (
                    f"`{_short(value.span)}` is {value.type}, but what it goes with is {type}."
                )
                self.report.add("wrong-type", message, value.span, advice(value, type))
            type = joined or UNKNOWN
        return type, [self.fit(value, type) for value in values]

    def _comparison(self, expr: Expr, scope: Scope) -> Term:
        sides = [self.infer(arg, scope) for arg in expr.args]
        tests = [self._compare(op, *sides[n : n + 2]) for n, op in enumerate(expr.words)]
        return tests[0] if len(tests) == 1 else term("and", TRUTH, expr.span, *tests)

    def _compare(self, operator: Word, left: Term, right: Term) -> Term:
        op, span = operator.text, left.span.to(right.span)
        if op in ("!=", "not in", "is not"):
            positive = {"!=": "==", "not in": "in", "is not": "is"}[op]
            return term(
                "not", TRUTH, span, self._compare(evolve(operator, text=positive), left, right)
            )
        if op in _ORDERS:
            return term(op, TRUTH, span, self.fit(left, NUMBER), self.fit(right, NUMBER))
        if left.type.depth:
            message = f"`{_short(left.span)}` is {left.type}, and lists cannot be compared."
            self.report.add(
                "wrong-type",
                message,
                left.span,
                "Ask with `in`, as in `red in winners`, or with `any`, `all` or `count`.",
            )
            return broken(span)
        if op == "in":
            right = _tiles_of(right)
            element = right.type.element
            if element is None or types.common(left.type, element) is None:
                return term(op, TRUTH, span, left, self.fit(right, list_of(left.type)))
            shared = types.common(left.type, element) or element
            return term(op, TRUTH, span, _as(left, shared), _as(right, list_of(shared)))
        if op == "is" and right.type in (types.TILE_KIND, types.PIECE_KIND):
            thing = types.TILE if right.type == types.TILE_KIND else types.PIECE
            if left.type != right.type:
                return term(
                    "is", TRUTH, span, self.fit(left, thing), right, reads=[right.type.name]
                )
        if op == "is" and left.type in _KINDED and types.common(left.type, right.type) is None:
            verb = left.type.name
            message = f"`{_short(right.span)}` is {right.type}, and not a kind of {verb}."
            hint = suggest(right.span.text, (word.text for word in self.names.words(verb)))
            self.report.add("wrong-type", message, right.span, hint)
            return broken(span)
        return term("==", TRUTH, span, *self._alike([left, right])[1])

    def _range(self, expr: Expr, scope: Scope) -> Term:
        if all(end.op == "place" for end in expr.args):
            run = self.names.run(tuple(end.word for end in expr.args), expr.span)
            return term("list", list_of(types.TILE), expr.span, *(_tile(t, expr.span) for t in run))
        return term("range", list_of(NUMBER), expr.span, *self.ends(expr, scope))

    def ends(self, expr: Expr, scope: Scope) -> tuple[Term, Term]:
        """Of a range of numbers."""
        first, last = (self.check(end, scope, NUMBER) for end in expr.args)
        if first.op == last.op == "literal" and first.number > last.number:
            message = "This range is empty, since it begins above its end."
            hint = f"Did you mean `{last.number}..{first.number}`?"
            self.report.add("bad-range", message, expr.span, hint)
        return first, last

    def _minus(self, value: Term, span: Span) -> Term:
        if value.type in (types.DIRECTION, types.TRACK, UNKNOWN):
            return term("opposite", value.type, span, value)
        return term("-", NUMBER, span, term("literal", NUMBER, span), self.fit(value, NUMBER))

    def _arithmetic(self, expr: Expr, scope: Scope) -> Term:
        sides = [self.infer(arg, scope) for arg in expr.args]
        # As a sum, `1-6` would quietly be a die with one face.
        if re.fullmatch(r"\d+-\d+", expr.span.text) and sides[0].number < sides[1].number:
            message = f"`{expr.span.text}` looks like a range, but `-` means minus."
            hint = f"Did you mean `{expr.span.text.replace('-', '..')}`?"
            self.report.add("bad-range", message, expr.span, hint)
            return broken(expr.span)
        if expr.word.text == "+":
            if any(_tiles_of(side).type.element for side in sides):
                type, lists = self._alike([_tiles_of(side) for side in sides])
                return term("join", type, expr.span, *lists)
            if any(side.type == UNKNOWN for side in sides):
                return broken(expr.span)
        numbers = [self.fit(side, NUMBER) for side in sides]
        if any(number.type == UNKNOWN for number in numbers):
            return broken(expr.span)
        return term(expr.word.text, NUMBER, expr.span, *numbers)


def _tile(tile: int, span: Span) -> Term:
    return term("literal", types.TILE, span, number=tile)


def _as(value: Term, wanted: Type) -> Term:
    """`none` is stored differently for numbers, so it must know its type."""
    if value.type == NONE:
        return term("none", wanted, value.span)
    if value.op == "list" and wanted.element:
        elements = tuple(_as(element, wanted.element) for element in value.args)
        return evolve(value, type=wanted, args=elements)
    return value


def _tiles_of(value: Term) -> Term:
    """A track as the list of its tiles, and anything else as it is."""
    if value.type != types.TRACK:
        return value
    return term("track tiles", list_of(types.TILE), value.span, value)


def _short(span: Span) -> str:
    return shortened(span.text)

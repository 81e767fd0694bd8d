"""The declarations that expressions read: `let`, `option`, `var`, `die`, `deck` and faces.

They may stand in any order, so each is checked when it is first needed.
"""

from collections.abc import Callable
from functools import cache, partial
from importlib import resources
from typing import TypeVar

from attrs import evolve

from rulelang import limits
from rulelang.checking.cards import deck_of_cards
from rulelang.checking.cycles import too_deep
from rulelang.checking.faces import Faces, check_faces
from rulelang.checking.names import Environment
from rulelang.checking.typer import Typer, invalid
from rulelang.checking.variables import check_var
from rulelang.diagnostics import Label, Span
from rulelang.model import types
from rulelang.model.expressions import Expression, Let, Parameters
from rulelang.model.ruleset import Die, Option, Var
from rulelang.model.types import Type
from rulelang.syntax.decoding import decode
from rulelang.syntax.parser import parse
from rulelang.syntax.tree import Line

T = TypeVar("T")
PRELUDE = "the prelude"
PRELUDE_FILE = resources.files(__package__).joinpath("prelude.rules")


@cache
def prelude() -> dict[str, Line]:
    source = decode(PRELUDE, PRELUDE_FILE.read_bytes())
    return {line.name.text: line for line in parse(source, []).lines}


def _key(line: Line) -> str:
    return f"{PRELUDE} {line.name.text}" if line.span.source.name == PRELUDE else line.name.text


class Definitions:
    """Each look-up gives None if the definition turns out to need itself."""

    def __init__(self, typer: Typer) -> None:
        self.typer = typer
        self.report = typer.report
        self.lets: dict[str, Let] = {}
        self.options: dict[str, Option] = {}
        self.vars: dict[str, Var] = {}
        self.dice: dict[str, Die] = {}
        self._faces: dict[str, Faces] = {}
        self._open: list[tuple[Line, Span]] = []
        self._circles: set[Span] = set()

    def let(self, line: Line, use: Span) -> Let | None:
        known = len(self.report.problems)
        let = self._once(self.lets, line, use, self._let)
        if line.span.source.name == PRELUDE:
            self.report.problems[known:] = [
                evolve(problem, span=use, hint=f"`{line.name.text}` is built on it.")
                for problem in self.report.problems[known : known + 1]
            ]
        return let

    def option(self, line: Line, use: Span) -> Option | None:
        return self._once(self.options, line, use, self._option)

    def var(self, line: Line, use: Span) -> Var | None:
        """A variable without its first value, which may read anything and is checked later."""
        return self._once(self.vars, line, use, self._var)

    def die(self, line: Line, use: Span) -> Die | None:
        return self._once(self.dice, line, use, self._die)

    def faces(self, line: Line, use: Span) -> Faces | None:
        return self._once(self._faces, line, use, partial(check_faces, self.typer))

    def parameters(self, line: Line) -> tuple[Parameters, Environment]:
        scope = Environment(in_prelude=line.span.source.name == PRELUDE)
        parameters = []
        for parameter in line.all("parameter"):
            name, *lists, last = parameter.words
            type = self.typer.names.written_type(last, parameter, plural=bool(lists))
            for word in lists:
                fine = self.report.one_of(word, "a type with `of`", ["list", "lists"])
                type = types.list_of(type) if fine else types.UNKNOWN
            if name.text in scope.locals:
                self.report.add("duplicate-name", f"`{name.text}` stands here twice.", name.span)
            scope = scope.with_local(name, type)
            parameters.append((name.text, type))
        return tuple(parameters), scope

    def _once(
        self, done: dict[str, T], line: Line, use: Span, check: Callable[[Line], T]
    ) -> T | None:
        key = _key(line)
        if key in done:
            return done[key]
        places = [place for place, (other, _) in enumerate(self._open) if other is line]
        if places:
            self._circle(self._open[places[0] :], use)
            return None
        if len(self._open) >= limits.NESTING:
            raise too_deep(use)
        self._open.append((line, use))
        done[key] = check(line)
        self._open.pop()
        return done[key]

    def _circle(self, circle: list[tuple[Line, Span]], use: Span) -> None:
        if circle[0][0].span in self._circles:
            return
        self._circles.add(circle[0][0].span)
        names = [f"`{line.name.text}`" for line, _ in circle]
        message = f"{names[0]} is defined in terms of itself: {' → '.join([*names, names[0]])}."
        labels = (Label(span, "by way of this") for _, span in circle[1:])
        self.report.add("recursion", message, use, "Say what it is without using it.", *labels)

    def _let(self, line: Line) -> Let:
        parameters, scope = self.parameters(line)
        return Let(
            line.name.text, parameters, self.typer.infer(line.value, scope), scope.in_prelude
        )

    def _option(self, line: Line) -> Option:
        part = line.part("among")
        among = self.typer.constant(self.typer.a_list(part.value, Environment())) if part else None
        wanted = (among.type.element or types.UNKNOWN) if among else None
        default = self.typer.constant(self.typer.check(line.value, Environment(), wanted))
        if default.type == types.NUMBER and among is None:
            hint = f"For example: `option {line.name.text} in 1..10 = {line.value.span.text}`."
            self.report.add("missing-range", "A number option needs a range.", line.span, hint)
        return Option(line.name.text, line.span, among, self._single(default, "An option"))

    def _var(self, line: Line) -> Var:
        return check_var(self.typer, line)

    def _die(self, line: Line) -> Die:
        if line.body:
            return deck_of_cards(line, self.report)
        faces = [self.typer.constant(self.typer.infer(face, Environment())) for face in line.values]
        type: Type = faces[0].type.element or faces[0].type
        for face in faces:
            this = face.type.element or face.type
            if this.depth or this == types.NONE or types.common(type, this) is None:
                message = f"The faces must be alike, but this is {face.type}."
                self.report.add("wrong-type", message, face.span)
                type = types.UNKNOWN
        is_deck, each = line.verb == "deck", bool(line.part("each"))
        at_once = None
        if part := line.part("at_once"):
            at_once = self.typer.constant(self.typer.check(part.value, Environment(), types.NUMBER))
            if type in (types.TRUTH, types.DIRECTION, types.TRACK):
                message = f"The dice of a handful cannot show {type.plural}."
                self.report.add("wrong-type", message, faces[0].span, "Use numbers, or an enum.")
                type = types.UNKNOWN
        die = Die(line.name.text, line.span, type, tuple(faces), is_deck, each, at_once)
        return evolve(die, secret=bool(line.part("secret")))

    def _single(self, value: Expression, what: str) -> Expression:
        if value.type.depth or value.type == types.NONE:
            self.report.add("wrong-type", f"{what} cannot be {value.type}.", value.span)
            return invalid(value.span)
        return value

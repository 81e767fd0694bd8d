"""Checks what is printed on pieces."""

import re

from rulelang import limits
from rulelang.checking.names import Environment
from rulelang.checking.typer import Typer
from rulelang.diagnostics import Label
from rulelang.model import builtins, parts, types
from rulelang.model import expressions as e
from rulelang.model.expressions import Expression
from rulelang.model.types import PIECE, Type
from rulelang.syntax.tree import Line, Word

Faces = list[tuple[Word, Expression]]
"""The name of each face, and its value in every row."""
_UNPRINTABLE = (types.PIECE, types.NONE, types.TRACK, types.PILE)


def check_faces(typer: Typer, line: Line) -> Faces:
    product = line.part("faces")
    faces = _product(typer, product) if product else typer.names.tables.get(line.name.text, [])
    for name, _ in faces:
        symbol = typer.names.symbols.get(name.text)
        is_variable = symbol and symbol.verb == "var" and symbol.per is parts.Per.PIECE
        if is_variable or name.text in builtins.dotted(PIECE):
            message = f"Every piece has `{name.text}` already, so no face can be called that."
            labels = [Label(symbol.word.span, "declared here")] if symbol and is_variable else []
            typer.report.add("duplicate-name", message, name.span, "Choose another name.", *labels)
            typer.report.doubtful.add(name.text)
    return faces


def _product(typer: Typer, product: Line) -> Faces:
    scope, clauses, names = Environment(), [], []
    if len(product.values) > limits.COLUMNS:
        message = f"A piece can have at most {limits.COLUMNS} faces."
        typer.report.add("too-large", message, product.span)
    for written in product.values[: limits.COLUMNS]:
        name = written.word
        if name.text in scope.locals:
            typer.report.add("duplicate-name", f"`{name.text}` stands here twice.", name.span)
        if written.args[0].op == "and":
            hint = "Write `one for each suit in suit, rank in 1..13`."
            typer.report.add("syntax", "A comma goes between two faces.", written.span, hint)
            typer.report.doubtful.update(re.findall(r"\w+", product.span.text))
            return []
        clause, scope = typer.for_clause(written, scope)
        typer.report.used.add(name.span)
        type = clause.source.type
        if type.depth > 1 or type.element in _UNPRINTABLE:
            hint = "Use numbers, or an enum."
            message = f"A face cannot be taken from {type}."
            typer.report.add("wrong-type", message, clause.source.span, hint)
            scope = scope.with_local(name, types.UNKNOWN)
        clauses.append(clause)
        names.append(name)
    faces: Faces = []
    for name in names:
        value = e.Local(scope.locals[name.text][0], name.span, name.text)
        column = e.Comprehension(types.list_of(value.type), product.span, tuple(clauses), value)
        faces.append((name, column))
    if all(column.type != types.UNKNOWN for _, column in faces):
        typer.constant(faces[0][1])
    return faces


def check_agreement(typer: Typer, kinds: list[Faces]) -> None:
    firsts: dict[str, tuple[Word, Type]] = {}
    for name, column in (face for faces in kinds for face in faces):
        type = column.type.innermost
        first, wanted = firsts.setdefault(name.text, (name, type))
        if type != wanted and types.UNKNOWN not in (type, wanted):
            message = f"Here `{name.text}` is {type}, but on another kind of piece it is {wanted}."
            label = Label(first.span, "first here")
            typer.report.add("wrong-type", message, name.span, "Rename one of them.", label)

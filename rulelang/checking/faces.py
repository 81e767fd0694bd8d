"""Checks what is printed on pieces, and finds a piece by it."""

from rulelang import limits
from rulelang.checking.names import Environment
from rulelang.checking.typer import Typer, invalid
from rulelang.diagnostics import Label, Span
from rulelang.model import builtins, parts, types
from rulelang.model import expressions as e
from rulelang.model.builtins import ListBuiltin, Reducer
from rulelang.model.expressions import Expression
from rulelang.model.types import PIECE, TRUTH, Type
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
            message = f"A piece has a `{name.text}` already, so that cannot be the name of a face."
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


def first_with(
    span: Span, kind: Expression, wanted: list[tuple[parts.Field, Expression]]
) -> Expression:
    """`card(hearts, 8)`, as if by a `let`, so that each value is worked out once."""
    if any(value.type == types.UNKNOWN for _, value in wanted):
        return invalid(span)
    piece = e.Local(PIECE, span, "*piece")
    tests: list[Expression] = [e.KindTest(TRUTH, span, parts.KIND_OF_PIECE, piece, kind)]
    for field, value in wanted:
        has = e.FieldRef(value.type, span, field, piece)
        tests.append(e.Equal(TRUTH, span, has, e.Local(value.type, span, field.name)))
    pieces = e.ListCall(types.list_of(PIECE), span, ListBuiltin.PIECES, ())
    clause = e.ForClause(piece.name, span, pieces, None, tuple(tests))
    first = e.Reduction(
        PIECE, span, Reducer.FIRST, e.Comprehension(pieces.type, span, (clause,), piece)
    )
    parameters = tuple((field.name, value.type) for field, value in wanted)
    let = e.Let(span.text, parameters, first, in_prelude=True)
    return e.LetCall(PIECE, span, let, tuple(value for _, value in wanted))

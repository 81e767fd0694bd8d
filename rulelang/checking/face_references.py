"""Checks the expressions that read a face, or find a piece by its faces."""

from rulelang.checking.definitions import Definitions
from rulelang.checking.names import me
from rulelang.checking.symbols import Symbol
from rulelang.checking.typer import invalid
from rulelang.diagnostics import Span
from rulelang.model import expressions as e
from rulelang.model import parts, types
from rulelang.model.builtins import ListBuiltin, Reducer
from rulelang.model.expressions import Expression
from rulelang.model.types import PIECE, TRUTH, Type
from rulelang.syntax.tree import ParsedExpr


class FaceReferences:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = definitions
        self.declared = definitions.typer.names.faces

    def read(self, name: str, span: Span, piece: Expression) -> Expression:
        type = self._type(name, span)
        if type == types.UNKNOWN:
            return invalid(span)
        return e.FieldRef(type, span, parts.face(name), piece)

    def holding(self, value: Expression) -> str:
        """The name of a face that such a value may have been meant for, or nothing."""
        return next((n for n in self.declared if self._type(n, value.span) == value.type), "")

    def sought(self, kind: Symbol, call: ParsedExpr) -> dict[parts.Field, Type]:
        """What the values in `card(hearts, 8)` stand for. An owner may come first."""
        faces = self.definitions.faces(kind.line, call.span) or []
        wanted = {parts.face(name.text): column.type.innermost for name, column in faces}
        has_owner = faces and kind.line.part("each") and len(call.args) > len(faces)
        return {parts.OWNER_OF_PIECE: types.PLAYER} | wanted if has_owner else wanted

    def _type(self, name: str, use: Span) -> Type:
        faces = self.definitions.faces(self.declared[name][0], use) or []
        return next((c.type.innermost for word, c in faces if word.text == name), types.UNKNOWN)


def first_with(span: Span, kind: Symbol, wanted: dict[parts.Field, Expression]) -> Expression:
    """`card(hearts, 8)`, as if by a `let`, so that each value is worked out once."""
    if kind.line.part("each"):
        wanted = {parts.OWNER_OF_PIECE: me(span)} | wanted
    piece, its_kind = (
        e.Local(PIECE, span, "*piece"),
        e.Constant(types.PIECE_KIND, span, kind.number),
    )
    tests: list[Expression] = [e.KindTest(TRUTH, span, parts.KIND_OF_PIECE, piece, its_kind)]
    for field, value in wanted.items():
        has = e.FieldRef(value.type, span, field, piece)
        tests.append(e.Equal(TRUTH, span, has, e.Local(value.type, span, field.name)))
    pieces = e.ListCall(types.list_of(PIECE), span, ListBuiltin.PIECES, ())
    clause = e.ForClause(piece.name, span, pieces, None, tuple(tests))
    fitting = e.Comprehension(pieces.type, span, (clause,), piece)
    parameters = tuple((field.name, value.type) for field, value in wanted.items())
    first = e.Reduction(PIECE, span, Reducer.FIRST, fitting)
    let = e.Let(kind.word.text, parameters, first, in_prelude=True)
    return e.LetCall(PIECE, span, let, tuple(wanted.values()))

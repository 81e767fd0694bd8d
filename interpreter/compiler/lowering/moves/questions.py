"""The actions of `may` and `choose`, which are decisions that need no move."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Range,
    between,
    both,
    const,
    either,
    greatest,
    select,
)
from rulelang.interpreter.compiler.lowering.expressions import buffers
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell
from rulelang.interpreter.compiler.lowering.moves.encoding import Encoding, new_question
from rulelang.interpreter.compiler.lowering.moves.legal_actions import (
    action_list,
    append,
    as_written,
    latest_stamp,
)
from rulelang.interpreter.compiler.lowering.state import labels, sight
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Visit
from rulelang.model import types
from rulelang.model.expressions import ME, ListLiteral
from rulelang.model.parts import OWNER_OF_PIECE
from rulelang.model.ruleset import Move
from rulelang.model.statements import ChooseStmt, MayStmt
from rulelang.model.types import Type

YES, NO = 1, 2
PIECE_TEXT = ("*owner", "*look", "*tile")
"""The fields that make the text of a chosen piece. Each is 0 if the chooser does not see it."""


@frozen
class Question:
    name: str
    sentence: str
    type: Type
    """That of what is chosen, or a truth for `may`."""


@frozen
class Asking:
    """A question at one place where the game waits."""

    question: Question
    layout: Encoding
    options: ListRef
    """Without `none`."""

    def answer(self, action: Expr) -> Expr:
        return self.layout.unpack(action)[self.question.name]


def options(scope: Scope, node: ChooseStmt) -> ListRef:
    """In a buffer that can outlast a pause."""
    of = node.items.type.innermost

    def each(visit: Visit) -> int:
        def keep(value: Expr) -> None:
            value = scope.code.hold(value)
            with scope.code.when(1 if of == types.TRUTH else value.ne(none(of))):
                visit(value if of == types.TRUTH else value.narrowed(none(of) + 1, value.hi))

        return scope.each_single(node.items, keep)

    return buffers.build(scope, node.items, each, wiped=True)


def asking(scope: Scope, node: ChooseStmt | MayStmt, options: ListRef) -> Asking:
    unit, holds = scope.unit, options.shape.element
    assert isinstance(holds, Range)
    is_may = isinstance(node, MayStmt)
    items = (
        node.items
        if isinstance(node, ChooseStmt)
        else ListLiteral(types.list_of(types.ANSWER), node.span, ())
    )
    of, ranges = items.type.innermost, {node.name: between(holds.floor, holds.hi)}
    if of == types.PIECE:
        owners, places = unit.config.domain(types.PLAYER), unit.config.domain(types.TILE)
        parts = (owners, labels.labels(unit, with_owner=False), places)
        ranges = dict(zip(PIECE_TEXT, parts, strict=True)) | ranges
    move = Move(node.name, node.span, node.sentence, {}, choices=((node.name, items),))
    layout = new_question(unit, move, ranges, max(len(ranges) - 1, 1))
    return Asking(
        Question(node.name, node.sentence, types.TRUTH if is_may else of), layout, options
    )


def list_answers(scope: Scope, asked: Asking, options: ListRef) -> None:
    """`options` are those of the question, wherever they lie now."""
    unit, code, layout, listed = scope.unit, scope.code, asked.layout, action_list(scope.unit)
    of, stamp = layout.move.choice_type(asked.question.name), latest_stamp(unit)
    code.set(listed.count, 0)
    code.increase(stamp)
    with code.count(0, options.length) as index:
        value, key, size = code.hold(cell(options, index)), const(0), 1
        fields = {
            asked.question.name: value,
            **(_text_of(scope, value) if of == types.PIECE else {}),
        }
        for name in layout.written:
            holds = layout.fields[name].holds
            key, size = (
                key * holds.size + as_written(unit, of, holds, fields[name]),
                size * holds.size,
            )
        mark = scope.work.region(size)[code.hold(key)]
        with code.when(mark.ne(stamp)):
            code.set(mark, stamp)
            append(scope, listed, listed.count, layout.pack(fields), layout.move.span)


def _text_of(scope: Scope, piece: Expr) -> dict[str, Expr]:
    unit, place = scope.unit, scope.slots.place[piece]
    owner, look, tile = (
        scope.field(OWNER_OF_PIECE, piece),
        labels.look(scope, piece),
        greatest(place, 0),
    )
    if (audience := sight.audience(scope, piece)) != const(sight.everybody(unit)):
        chooser = scope.me if ME in scope.names else scope.slots.actor
        is_seen = sight.sees(audience, chooser)
        is_found = sight.sees(sight.witnesses(scope, piece), chooser)
        shows_owner = either(is_seen, both(is_found, place >= 0, place <= unit.tiles))
        owner, look = select(shows_owner, owner, 0), select(is_seen, look, 0)
        tile = select(is_found, tile, 0)
    return dict(zip(PIECE_TEXT, map(scope.code.hold, (owner, look, tile)), strict=True))

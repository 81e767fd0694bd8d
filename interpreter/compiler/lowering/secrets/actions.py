"""What a seat is told of an action: some of the bits of its number."""

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    between,
    both,
    const,
    either,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    FACE,
    LABEL_SHIFT,
    MOVE_SHIFT,
    WEIGHT_BITS,
    Encoding,
    encoding,
    encodings,
)
from rulelang.interpreter.compiler.lowering.moves.questions import Asking
from rulelang.interpreter.compiler.lowering.secrets import values
from rulelang.interpreter.compiler.lowering.secrets.hearing import (
    each_listener,
    hearing,
    learn,
    while_heard,
)
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.parts import OWNER_OF_PIECE

OUTCOME = WIDE >> WEIGHT_BITS << WEIGHT_BITS
"""The bits of a chance action without its weight, which would tell what else was there."""
DEALT = WIDE >> LABEL_SHIFT << LABEL_SHIFT
"""Those of a deal that say nothing of what else is in the pile."""
NAME = WIDE >> MOVE_SHIFT << MOVE_SHIFT
"""The bits that say only which move or question it is."""


def written(layout: Encoding) -> int:
    """The bits that make the text of an action."""
    return WIDE >> _unwritten(layout) << _unwritten(layout)


def faceless(layout: Encoding) -> int:
    """`written`, without the face of the piece."""
    face = layout.fields.get(FACE)
    return written(layout) & ~(face.mask << face.shift) if face else written(layout)


@memoised
def written_mask(unit: Unit) -> Function:
    """`written`, for the number of any decision. The game must have been lowered."""
    code, shifts = unit.emitter(), unit.module.tables.add([*map(_unwritten, encodings(unit)), 0])
    shift = code.hold(shifts[code.parameter(between(0, WIDE)) >> MOVE_SHIFT])
    code.return_(const(WIDE) >> shift << shift)
    return code.function()


def hear_move(scope: Scope, action: Expr, *, together: bool) -> None:
    actor = scope.slots.actor
    with while_heard(scope), each_listener(scope) as seat:
        mask = told_bits(scope, action, actor, seat)
        _hear(scope, seat, action, select(seat.eq(actor), mask, 0) if together else mask)


def hear_answer(scope: Scope, action: Expr, asked: Asking) -> None:
    with while_heard(scope), each_listener(scope) as seat:
        mask = const(written(asked.layout))
        if asked.question.type == types.PIECE:
            piece, actor = scope.code.hold(asked.answer(action)), scope.slots.actor
            seers = scope.code.hold(sight.audience(scope, piece))
            blind = both(
                sight.sees(seers, actor).eq(0), sight.sees(sight.witnesses(scope, piece), seat)
            )
            mask = select(either(seat.eq(actor), sight.sees(seers, seat), blind), mask, NAME)
        _hear(scope, seat, action, mask)


def hear_chance(scope: Scope, action: Expr, die: str) -> None:
    """What was dealt is told with its event, once it is known who sees it."""
    seers = values.die_audience(scope, die) if die in scope.slots.dice else const(0)
    with while_heard(scope), each_listener(scope) as seat:
        _hear(scope, seat, action, sight.sees(seers, seat) * OUTCOME)


def told_bits(scope: Scope, action: Expr, player: Expr, seat: Expr) -> Expr:
    """Of a move that is about to be carried out."""
    return scope.code.call(_told_bits(scope.unit), action, player, seat, gives=between(0, WIDE))


def _unwritten(layout: Encoding) -> int:
    """How many of the lowest bits."""
    return layout.fields[layout.written[-1]].shift if layout.written else MOVE_SHIFT


def _hear(scope: Scope, seat: Expr, action: Expr, mask: Expr) -> None:
    ears = hearing(scope.unit)
    scope.code.set(ears.masks[seat], mask)
    learn(scope, seat, ears.masks[seat], action & ears.masks[seat])


@memoised
def _told_bits(unit: Unit) -> Function:
    scope, seats = new_scope(unit), between(0, unit.players)
    code = scope.code
    action, player, seat = (code.parameter(holds) for holds in (between(0, WIDE), seats, seats))
    for name in unit.ruleset.moves:
        layout = encoding(unit, name)
        with code.when((action >> MOVE_SHIFT).eq(layout.number)):
            with code.when(seat.ne(player)):
                _leave_out(scope, layout, action, seat)
            code.return_(written(layout))
    return code.function()


def _leave_out(scope: Scope, layout: Encoding, action: Expr, seat: Expr) -> None:
    """Returns, if the seat is told less than the whole text."""
    code, fields = scope.code, layout.unpack(action)
    if layout.move.secret:
        code.return_(NAME)
    if layout.move.secret or "piece" not in fields:
        return
    piece = code.hold(fields["piece"])
    is_own = both(seat.ne(0), scope.field(OWNER_OF_PIECE, piece).eq(seat))
    with code.when(both(sight.is_secret(scope, piece), is_own.eq(0))):
        code.return_(NAME)
    if FACE in fields:
        seers = sight.audience(scope, piece)
        if "tile" in fields:
            seers = code.hold(seers) | sight.pile_audience(scope, fields["tile"])
        with code.when(both(fields[FACE].ne(0), sight.sees(seers, seat).eq(0))):
            code.return_(faceless(layout))

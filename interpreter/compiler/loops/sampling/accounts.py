"""Simple accounts of a candidate that has halted at a step which names a piece that is not there.

They hold who was dealt which pieces, and who has named them in a move since. That is wrong for
pieces that change hands, so whatever is made of them is replayed before it is believed.
"""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, Operand, both, const, either, select
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import charge
from rulelang.interpreter.compiler.loops.sampling.layout import Deal, Guess, LogRow, Use, layout
from rulelang.interpreter.compiler.loops.sampling.replay import listen, play_up_to
from rulelang.interpreter.compiler.lowering.moves.encoding import LABEL_SHIFT
from rulelang.interpreter.compiler.lowering.state.labels import label
from rulelang.interpreter.compiler.lowering.state.scope import new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NONE = -1
WEIGHT = 10
"""What a use counts for at first if its piece is missing."""


def account(unit: Unit, holder: Operand, piece: Expr) -> Expr:
    """The piece is a label."""
    return piece * (unit.players + 2) + holder


def taker(unit: Unit, step: Expr) -> Expr:
    """Who needs the piece that a step names. The piles count as one more holder."""
    turn = layout(unit).told(step, LogRow.TURN)
    return select(turn & 1, unit.players + 1, turn >> 1)


@memoised
def draw_up(unit: Unit) -> Function:
    scope, sampler = new_scope(unit), layout(unit)
    code, kept, books = scope.code, sampler.kept, sampler.accounts
    halt = code.hold(kept.reached)
    charge(unit, code, halt * 8 + books.held.size)
    code.set(books.deal_count, 0)
    with code.count(0, books.held.size) as each:
        code.set(books.held[each], 0)
        code.set(books.last_use[each], NONE)
        code.set(books.last_needed[each], NONE)
    with code.count(0, books.given.size) as pile:
        code.set(books.given[pile], 0)
    with code.count(0, halt) as step:
        pile = code.hold(kept.at(step, Guess.PILE))
        code.set(books.use(step, Use.SLACK), 0)
        with code.when(pile.ne(0)):
            code.increase(books.given[pile])
            piece = code.hold(kept.at(step, Guess.ACTION) >> LABEL_SHIFT)
            size = books.given[pile] + kept.at(step, Guess.LEFT) - 1
            is_hidden = sampler.told(step, LogRow.MASK).eq(0)
            _deal(unit, code, (step, kept.at(step, Guess.HOLDER), piece, size, pile), is_hidden)
        with code.when((sampler.told(step, LogRow.TURN) & 1).eq(0)):
            _use(unit, code, step, is_due=False)
    code.set(books.dealt_count, books.deal_count)
    listen(unit, code, 0, eager=False)
    play_up_to(unit, code, halt, halt)
    with code.count(1, books.given.size) as pile, code.when(books.given[pile] > 0):
        size, pieces = code.variable(books.given[pile]), (1, unit.slots.roster.size + 1)
        with code.count(*pieces) as piece:
            code.increase(size, unit.slots.place[piece].eq(pile))
        with code.count(*pieces) as piece, code.when(unit.slots.place[piece].eq(pile)):
            _deal(unit, code, (halt - 1, unit.players + 1, label(scope, piece), size, pile), 1)
    _use(unit, code, halt, is_due=True)
    return code.function()


def _deal(unit: Unit, code: Builder, parts: tuple[Operand, ...], is_hidden: Operand) -> None:
    """`size` is how many pieces the pile has ever held, which changes only when it is filled."""
    books = layout(unit).accounts
    step, holder, piece, size, pile = map(code.hold, parts)
    code.increase(books.held[account(unit, holder, piece)])
    with code.when(is_hidden):
        for field, value in zip(
            Deal, (step, holder, piece, size * books.given.size + pile), strict=True
        ):
            code.set(books.deal(books.deal_count, field), value)
        code.increase(books.deal_count)


def _use(unit: Unit, code: Builder, step: Expr, *, is_due: bool) -> None:
    """A piece that was played all right but was never dealt to its player is left out."""
    books = layout(unit).accounts
    piece = code.hold(layout(unit).told(step, LogRow.SHOWN) >> LABEL_SHIFT)
    whose = code.hold(account(unit, taker(unit, step), piece))
    with code.when(both(piece.ne(0), either(is_due, books.held[whose] > 0))):
        code.increase(books.held[whose], -1)
        values = (books.held[whose], const(WEIGHT), books.last_use[whose])
        for field, value in zip(Use, values, strict=True):
            code.set(books.use(step, field), value)
        code.set(books.last_use[whose], step)
        with code.when(books.held[whose] <= 0):
            code.set(books.last_needed[whose], step)

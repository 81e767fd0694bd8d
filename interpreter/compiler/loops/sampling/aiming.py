"""Proposes to fetch a missing piece from wherever it went, in exchange for another."""

from collections.abc import Callable

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    below,
    binary,
    both,
    either,
    greatest,
    least,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.sampling.accounts import NONE, account, draw_up, taker
from rulelang.interpreter.compiler.loops.sampling.edits import alone, swap
from rulelang.interpreter.compiler.loops.sampling.layout import Deal, How, LogRow, layout
from rulelang.interpreter.compiler.lowering.moves.encoding import LABEL_SHIFT
from rulelang.interpreter.compiler.lowering.secrets.actions import DEALT
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_LOT = 64
"""Each deal draws a lot below this, to which its merit is added."""


@memoised
def aimed_edit(unit: Unit) -> Function:
    """For the step at which the candidate has halted. Gives whether there is an edit."""
    code, sampler = unit.emitter(), layout(unit)
    books, halt = sampler.accounts, code.hold(sampler.kept.reached)
    code.call(draw_up(unit))
    missing = code.hold(sampler.told(halt, LogRow.SHOWN) >> LABEL_SHIFT)
    needy = code.hold(taker(unit, halt))
    # Most tries trust the accounts, and some not at all.
    trust = code.hold(below(sampler.random(code), 8) * (_LOT // 4))

    def is_spare(deal: Expr) -> Expr:
        whose = account(unit, books.deal(deal, Deal.HOLDER), books.deal(deal, Deal.PIECE))
        return books.deal(deal, Deal.STEP) > books.last_needed[whose]

    def as_giver(deal: Expr) -> Expr:
        holder, piece = (books.deal(deal, field) for field in (Deal.HOLDER, Deal.PIECE))
        return select(both(piece.eq(missing), holder.ne(needy)), is_spare(deal) * trust + 1, 0)

    def as_target(deal: Expr) -> Expr:
        is_near = books.deal(deal, Deal.SHUFFLE).eq(books.deal(giver, Deal.SHUFFLE))
        may = both(either(is_near, trust.eq(0)), books.deal(deal, Deal.PIECE).ne(missing))
        merit = books.deal(deal, Deal.HOLDER).eq(needy) * 8 + is_spare(deal)
        return select(may, merit * trust // 2 + 1, 0)

    giver = _best_deal(unit, code, as_giver)
    target = _best_deal(unit, code, as_target)
    first, second = code.hold(least(giver, target)), code.hold(greatest(giver, target))
    steps = [code.hold(books.deal(deal, Deal.STEP)) for deal in (first, second)]
    with code.when(second < books.dealt_count):
        code.return_(code.call(swap(unit), *steps))
    alone(unit, code, steps[0], How.WISH, books.deal(second, Deal.PIECE) << LABEL_SHIFT, DEALT)
    code.return_(first < books.dealt_count)
    return code.function()


def _best_deal(unit: Unit, code: Builder, merit: Callable[[Expr], Expr]) -> Expr:
    """If none has any merit, there is no edit."""
    sampler = layout(unit)
    found, most, random = code.variable(NONE), code.variable(0), sampler.random(code)
    with code.count(0, sampler.accounts.deal_count) as deal:
        worth = code.hold(merit(deal))
        with code.when(worth > 0):
            lot = code.hold(worth + below(binary("mix", random, deal), _LOT))
            with code.when(lot > most):
                code.set(most, lot)
                code.set(found, deal)
    with code.when(found.eq(NONE)):
        code.return_(0)
    return found

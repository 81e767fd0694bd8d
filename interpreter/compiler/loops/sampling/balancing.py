"""Trades hidden deals in the accounts alone, until nobody is short of a piece.

Where players have hoarded cards over many shuffles, that takes a long chain of trades, and a
replay after each would be too slow. A trade is made if it does not add to the shortage. A use that
stays without its piece counts for more and more, which drives the shortage on to other uses.
"""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    below,
    binary,
    both,
    const,
    greatest,
    least,
    select,
    sqrt,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import charge
from rulelang.interpreter.compiler.loops.sampling.accounts import WEIGHT, account
from rulelang.interpreter.compiler.loops.sampling.layout import NEVER, Deal, Guess, Use, layout
from rulelang.interpreter.compiler.loops.sampling.replay import accept, replay
from rulelang.interpreter.compiler.lowering.moves.encoding import LABEL_SHIFT
from rulelang.interpreter.compiler.lowering.secrets.actions import DEALT
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_TRADES = 200
_TRADE_STEPS = 100
"""How many trades one try weighs, and about how many steps of the rules each is worth."""
_STYLES = ((24, 50), (150, 20), (300, 20), (200, 5), (600, 5))
"""Among how many last deals the trades begin, and after how many tries a use counts for less."""
_IN_VAIN = 2**26
"""The first style is mostly the quickest. After so much effort, each spell draws its own."""


@memoised
def balance(unit: Unit) -> Function:
    """Makes one try. If that leaves nobody short, it deals the candidate so and gives 1."""
    code, sampler = unit.emitter(), layout(unit)
    books, halt = sampler.accounts, code.hold(sampler.kept.reached)
    charge(unit, code, _TRADES * _TRADE_STEPS + halt * 2)
    style = binary("mix", sampler.seed, -1 - sampler.spells) % len(_STYLES)
    style = code.hold(select(sampler.debt > _IN_VAIN, style, 0))
    narrowest, memory = (
        code.hold(unit.module.tables.add(column)[style]) for column in zip(*_STYLES, strict=True)
    )
    recent = narrowest + sqrt(least(sampler.tries, 2**32) * 16)
    width = code.hold(least(books.deal_count - books.dealt_count + recent, books.deal_count))
    with code.count(0, _TRADES):
        random = sampler.random(code)
        first = code.hold(books.deal_count - 1 - below(random, width))
        second = code.hold(first + 1 + select(random & 3, random >> 2 & 15, random >> 2 & 127))
        with code.when(both(first >= 0, second < books.deal_count)):
            _trade(unit, code, first, second)
    is_short, is_forgetting = code.variable(0), code.hold((sampler.tries % memory).eq(0))
    with code.count(0, halt + 1) as step:
        weight = books.use(step, Use.WEIGHT)
        with code.when(both(is_forgetting, step < halt, weight > WEIGHT)):
            code.increase(weight, -1)
        with code.when(books.use(step, Use.SLACK) < 0):
            code.increase(weight)
            code.set(is_short, 1)
    with code.when(is_short):
        code.return_(0)
    _deal_so(unit, code)
    code.return_(1)
    return code.function()


def _trade(unit: Unit, code: Builder, first: Expr, second: Expr) -> None:
    books = layout(unit).accounts
    steps, holders, pieces, shuffles = (
        [code.hold(books.deal(deal, field)) for deal in (first, second)] for field in Deal
    )
    # A holder who only gets two pieces in the other order is none the worse after the second.
    until = code.hold(select(holders[0].eq(holders[1]), steps[1], NEVER))

    def shifted(is_made: int) -> Expr:
        total = const(0)
        for step, holder, traded in zip(steps, holders, (pieces, pieces[::-1]), strict=True):
            for piece, amount in zip(traded, (-1, 1), strict=True):
                whose = account(unit, holder, piece)
                total += code.call(_shift(unit), whose, step, until, amount, is_made)
        return total

    with code.when(both(shuffles[0].eq(shuffles[1]), pieces[0].ne(pieces[1]))):
        more = shifted(is_made=0)
        with code.when(more <= 0):
            shifted(is_made=1)
            code.set(books.deal(first, Deal.PIECE), pieces[1])
            code.set(books.deal(second, Deal.PIECE), pieces[0])


@memoised
def _shift(unit: Unit) -> Function:
    """Gives what it adds to the shortage if an account holds more from one step until another."""
    code, books = unit.emitter(), layout(unit).accounts
    whose, since, until, amount, is_made = (code.parameter() for _ in range(5))
    step, more = code.variable(books.last_use[whose]), code.variable(0)
    with code.loop() as done:
        code.leave(done, step <= since)
        with code.when(step <= until):
            slack = code.hold(books.use(step, Use.SLACK))
            lack = greatest(0 - slack - amount, 0) - greatest(0 - slack, 0)
            code.increase(more, lack * books.use(step, Use.WEIGHT))
            code.increase(books.use(step, Use.SLACK), amount * is_made)
        code.set(step, books.use(step, Use.BEFORE))
    code.return_(more)
    return code.function()


def _deal_so(unit: Unit, code: Builder) -> None:
    sampler = layout(unit)
    books, kept = sampler.accounts, sampler.kept
    first = code.variable(kept.reached)
    with code.count(0, books.dealt_count) as deal:
        step = code.hold(books.deal(deal, Deal.STEP))
        outcome = code.hold(books.deal(deal, Deal.PIECE) << LABEL_SHIFT)
        with code.when((kept.at(step, Guess.ACTION) & DEALT).ne(outcome)):
            code.set(kept.at(step, Guess.ACTION), outcome)
            code.set(kept.at(step, Guess.MASK), DEALT)
            code.set(first, least(first, step))
    for edit in sampler.edits:
        code.set(edit.step, NEVER)
    code.set(sampler.is_strict, 0)
    code.call(replay(unit), first, WIDE)
    code.call(accept(unit), first)

"""Proposes a change that deals a piece to where the log says it was, and the candidate does not.

It goes by simple accounts: who was dealt which pieces, and who named them in a move. These are
wrong for pieces that change hands, so a proposal is partly left to chance, and is always replayed.
"""

from collections.abc import Callable

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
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
from rulelang.interpreter.compiler.loops.meter import charge
from rulelang.interpreter.compiler.loops.sampling.edits import alone, swap
from rulelang.interpreter.compiler.loops.sampling.layout import Guess, How, Told, layout
from rulelang.interpreter.compiler.lowering.moves.encoding import LABEL_SHIFT
from rulelang.interpreter.compiler.lowering.secrets.actions import DEALT
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_NONE = -1
_LOT = 64
"""Each deal draws a lot below this, to which its merits are added."""


@memoised
def aimed_edit(unit: Unit) -> Function:
    """Takes a step that names a piece which was not there, and gives whether there is an edit."""
    code, sampler = unit.emitter(), layout(unit)
    step, kept = code.parameter(), sampler.kept
    shown, turn = (code.hold(sampler.told(step, field)) for field in (Told.SHOWN, Told.TURN))
    is_deal, taker = code.hold((turn & 1).within(TRUTH)), code.hold(turn >> 1)
    code.call(_keep_accounts(unit))
    latest = code.variable(_NONE)
    with code.count(0, step) as earlier, code.when(kept.at(earlier, Guess.PILE).ne(0)):
        code.set(latest, earlier)
    with code.when(latest.eq(_NONE)):
        code.return_(0)

    def deals_it(deal: Expr) -> Expr:
        return (kept.at(deal, Guess.ACTION) & DEALT).eq(shown)

    def is_takers(deal: Expr) -> Expr:
        return kept.at(deal, Guess.HOLDER).eq(taker)

    def is_with(deal: Expr, other: Expr) -> Expr:
        return sampler.shuffles[deal].eq(sampler.shuffles[other])

    def best(merit: Callable[[Expr], Expr]) -> Expr:
        """Of the hidden deals so far that have any."""
        found, most, random = code.variable(_NONE), code.variable(0), sampler.random(code)
        with code.count(0, step) as deal, code.when(_is_hidden(unit, deal)):
            worth = code.hold(merit(deal))
            with code.when(worth > 0):
                lot = code.hold(worth + below(binary("mix", random, deal), _LOT))
                with code.when(lot > most):
                    code.set(most, lot)
                    code.set(found, deal)
        return found

    # Most tries trust the accounts fully, and some not at all.
    trust = code.hold(below(sampler.random(code), 8) * (_LOT // 4))
    giver = best(
        lambda deal: select(
            both(deals_it(deal), select(is_deal, is_with(deal, latest), is_takers(deal).eq(0))),
            1 + _is_spare(unit, deal) * trust,
            0,
        )
    )
    with code.when(is_deal):
        alone(unit, code, giver, How.REDRAW)
        code.return_(giver.ne(_NONE))
    with code.when(giver.ne(_NONE)):
        # It may as well be still in the pile.
        is_kept = below(sampler.random(code), 4) < select(_is_spare(unit, giver), 3, 1)
        code.set(giver, select(is_kept, giver, _NONE))
    anchor = code.hold(select(giver.eq(_NONE), latest, giver))
    target = best(
        lambda deal: select(
            both(deals_it(deal).eq(0), either(is_with(deal, anchor), trust.eq(0))),
            1 + (is_takers(deal) * 2 + _is_spare(unit, deal)) * trust,
            0,
        )
    )
    with code.when(target.eq(_NONE)):
        code.return_(0)
    with code.when(giver.ne(_NONE)):
        code.return_(code.call(swap(unit), least(giver, target), greatest(giver, target)))
    alone(unit, code, target, How.WISH, shown, DEALT)
    code.return_(1)
    return code.function()


def _is_hidden(unit: Unit, step: Expr) -> Expr:
    sampler = layout(unit)
    return both(sampler.kept.at(step, Guess.PILE).ne(0), sampler.told(step, Told.MASK).eq(0))


def _account(unit: Unit, holder: Expr, outcome: Expr) -> Expr:
    return (outcome >> LABEL_SHIFT) * (unit.players + 1) + holder


def _is_spare(unit: Unit, deal: Expr) -> Expr:
    """Whether its holder could make all the moves of the log without it."""
    sampler, kept = layout(unit), layout(unit).kept
    account = _account(unit, kept.at(deal, Guess.HOLDER), kept.at(deal, Guess.ACTION))
    return deal > sampler.last_needed[account]


@memoised
def _keep_accounts(unit: Unit) -> Function:
    code, sampler = unit.emitter(), layout(unit)
    kept = sampler.kept
    charge(unit, code, sampler.end * 8 + sampler.held.size)
    with code.count(0, sampler.held.size) as account:
        code.set(sampler.held[account], 0)
        code.set(sampler.last_needed[account], _NONE)
    with code.count(0, sampler.dealt.size) as pile:
        code.set(sampler.dealt[pile], 0)
    with code.count(0, sampler.end) as step:
        pile, turn = code.hold(kept.at(step, Guess.PILE)), code.hold(sampler.told(step, Told.TURN))
        shown = code.hold(sampler.told(step, Told.SHOWN))
        with code.when(pile.ne(0)):
            code.increase(sampler.dealt[pile])
            ever_in_it = sampler.dealt[pile] + kept.at(step, Guess.LEFT)
            code.set(sampler.shuffles[step], ever_in_it * sampler.dealt.size + pile)
            _book(unit, code, step, kept.at(step, Guess.HOLDER), kept.at(step, Guess.ACTION), 1)
        with code.when(both(shown.ne(0), (turn & 1).eq(0))):
            _book(unit, code, step, turn >> 1, shown, -1)
    return code.function()


def _book(unit: Unit, code: Builder, step: Expr, holder: Expr, outcome: Expr, amount: int) -> None:
    sampler, account = layout(unit), code.hold(_account(unit, holder, outcome))
    code.increase(sampler.held[account], amount)
    with code.when(sampler.held[account] <= 0):
        code.set(sampler.last_needed[account], step)

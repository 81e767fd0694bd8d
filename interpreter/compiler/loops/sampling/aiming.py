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
    const,
    either,
    greatest,
    least,
    negate,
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
_LATELY, _SCALES = 32, 6
"""A deal has merit if it is among the last so many steps, or twice as many, and so on."""
_SHORTAGE = 200
"""What a move without its piece counts for, before it has been blamed."""


@memoised
def aimed_edit(unit: Unit) -> Function:
    """Takes a step that names a piece which was not there, and gives whether there is an edit.

    It also takes whether to be thrifty, and keep to edits that do not add to the shortage. A step
    counts for more in that the longer it holds things up, so that other ways get their turn.
    """
    code, sampler = unit.emitter(), layout(unit)
    step, is_thrifty, kept = code.parameter(), code.parameter(TRUTH), sampler.kept
    shown, turn = (code.hold(sampler.told(step, field)) for field in (Told.SHOWN, Told.TURN))
    code.increase(sampler.blame[step], is_thrifty)
    shortage = code.call(_keep_accounts(unit))
    latest, last = (_last_deal(unit, code, stop) for stop in (step, sampler.end))
    trust = code.hold(below(sampler.random(code), 8) * (_LOT // 4))
    recent = code.hold(step - (const(_LATELY) << below(sampler.random(code), _SCALES)))

    def deals_it(deal: Expr) -> Expr:
        return (kept.at(deal, Guess.ACTION) & DEALT).eq(shown)

    def is_with(deal: Expr, other: Expr) -> Expr:
        return sampler.shuffles[deal].eq(sampler.shuffles[other])

    def is_in_time(deal: Expr) -> Expr:
        return both(kept.at(deal, Guess.HOLDER).eq(turn >> 1), deal < step)

    def as_thief(deal: Expr) -> Expr:
        return both(deals_it(deal), deal < step, is_with(deal, latest))

    def as_giver(deal: Expr) -> Expr:
        can_give = both(deals_it(deal), either(deal < step, is_with(deal, latest)))
        merit = (_is_spare(unit, deal) * 2 + (deal > recent)) * trust
        return select(both(can_give, negate(is_in_time(deal))), merit + 1, 0)

    def as_target(deal: Expr) -> Expr:
        can_take = both(deal < step, either(is_with(deal, anchor), trust.eq(0)))
        merit = (is_in_time(deal) * 8 + _is_spare(unit, deal)) * trust // 2
        return select(both(can_take, negate(deals_it(deal))), merit + 1, 0)

    with code.when(turn & 1):
        thief = _best_deal(unit, code, as_thief)
        alone(unit, code, thief, How.REDRAW)
        code.return_(thief.ne(_NONE))
    giver = _best_deal(unit, code, as_giver)
    with code.when(both(giver.ne(_NONE), is_with(latest, last))):
        is_in_pile = below(sampler.random(code), 4) < select(_is_spare(unit, giver), 1, 3)
        code.set(giver, select(is_in_pile, _NONE, giver))
    anchor = code.hold(select(giver.eq(_NONE), latest, giver))
    target = _best_deal(unit, code, as_target)
    with code.when(target.eq(_NONE)):
        code.return_(0)
    with code.when(is_thrifty):
        taken, given = (kept.at(deal, Guess.ACTION) for deal in (target, greatest(giver, 0)))
        before = code.hold(taken), code.hold(given)
        code.set(given, select(giver.eq(_NONE), given, taken))
        code.set(taken, shown)
        is_worse = code.hold(code.call(_keep_accounts(unit)) > shortage)
        code.set(taken, before[0])
        code.set(given, before[1])
        with code.when(is_worse):
            code.return_(0)
    with code.when(giver.ne(_NONE)):
        code.return_(code.call(swap(unit), least(giver, target), greatest(giver, target)))
    alone(unit, code, target, How.WISH, shown, DEALT)
    code.return_(1)
    return code.function()


def _last_deal(unit: Unit, code: Builder, stop: Expr) -> Expr:
    """Before a step. Without one, there is no edit."""
    deal = code.variable(stop)
    with code.loop() as found:
        code.increase(deal, -1)
        with code.when(deal < 0):
            code.return_(0)
        code.leave(found, layout(unit).kept.at(deal, Guess.PILE).ne(0))
    return deal


def _best_deal(unit: Unit, code: Builder, merit: Callable[[Expr], Expr]) -> Expr:
    """Of the hidden deals that have any merit."""
    sampler = layout(unit)
    found, most, random = code.variable(_NONE), code.variable(0), sampler.random(code)
    with code.count(0, sampler.end) as deal, code.when(_is_hidden(unit, deal)):
        worth = code.hold(merit(deal))
        with code.when(worth > 0):
            lot = code.hold(worth + below(binary("mix", random, deal), _LOT))
            with code.when(lot > most):
                code.set(most, lot)
                code.set(found, deal)
    return found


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
    """Gives the shortage: what all the moves count for that would be without their pieces."""
    code, sampler = unit.emitter(), layout(unit)
    kept, shortage = sampler.kept, code.variable(0)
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
            account = _account(unit, kept.at(step, Guess.HOLDER), kept.at(step, Guess.ACTION))
            code.increase(sampler.held[account])
        with code.when(both(shown.ne(0), (turn & 1).eq(0))):
            account = code.hold(_account(unit, turn >> 1, shown))
            with code.when(sampler.held[account].eq(0)):
                code.increase(shortage, _SHORTAGE + sampler.blame[step])
            code.set(sampler.held[account], greatest(sampler.held[account] - 1, 0))
            with code.when(sampler.held[account].eq(0)):
                code.set(sampler.last_needed[account], step)
    code.return_(shortage)
    return code.function()

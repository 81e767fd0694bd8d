"""Proposes a change to one or two of the candidate's open steps."""

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Operand,
    below,
    both,
    either,
    greatest,
    least,
    select,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.sampling.layout import Guess, How, LogRow, layout
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_NARROWEST = 12
"""Edits fall among the last so many steps, half as often among twice as many, and so on."""
_CROSSED_BITS = 24


@memoised
def blind_edit(unit: Unit) -> Function:
    """Takes the last step that may be edited, and gives whether there is an edit.

    Which one it proposes does not depend on the candidate's guesses, as a fair walk requires.
    """
    code, sampler = unit.emitter(), layout(unit)
    count, width = _window(unit, code, code.parameter())
    one, other = (_open_step(unit, code, count, width) for _ in range(2))
    kind = code.hold(below(sampler.random(code), 16))
    is_chance = code.hold(sampler.told(one, LogRow.TURN) & 1)
    with code.when(both(one.ne(other), kind < select(is_chance, 8, 3))):
        code.return_(code.call(swap(unit), least(one, other), greatest(one, other)))
    with code.when(both(one.ne(other), kind.eq(8))):
        _set(unit, code, 0, least(one, other), How.REDRAW)
        _set(unit, code, 1, greatest(one, other), How.REDRAW)
        code.return_(1)
    is_shift = select(is_chance, kind > 13, kind > 8)
    alone(unit, code, one, select(is_shift, How.SHIFT, How.REDRAW))
    code.return_(1)
    return code.function()


def _window(unit: Unit, code: Builder, last: Expr) -> tuple[Expr, Expr]:
    """How many steps are open up to the last, and among how many of them to choose."""
    sampler = layout(unit)
    with code.count(sampler.indexed, sampler.end) as step:
        before = code.hold(select(step > 0, sampler.open_before[step], 0))
        code.set(sampler.open_steps[before], step)
        code.set(sampler.open_before[step + 1], before + sampler.kept.at(step, Guess.IS_OPEN))
    code.set(sampler.indexed, sampler.end)
    count = code.hold(sampler.open_before[last + 1])
    with code.when(count.eq(0)):
        code.return_(0)
    width = code.variable(greatest((last - sampler.open_steps[count - 1]) * 2, _NARROWEST))
    coins = code.variable(sampler.random(code))
    with code.loop() as tossed:
        code.leave(tossed, either(coins & 1, width > last))
        code.set(coins, coins >> 1)
        code.increase(width, width)
    start = code.hold(last - width)
    return count, code.hold(count - select(start > 0, sampler.open_before[start], 0))


def _open_step(unit: Unit, code: Builder, count: Expr, width: Expr) -> Expr:
    sampler = layout(unit)
    return code.hold(sampler.open_steps[count - 1 - below(sampler.random(code), width)])


@memoised
def swap(unit: Unit) -> Function:
    """Two deals trade their cards. Two decisions trade everything, or only their last choices."""
    code, sampler = unit.emitter(), layout(unit)
    steps, kept = (code.parameter(), code.parameter()), sampler.kept
    is_chance, is_too = (code.hold(sampler.told(step, LogRow.TURN) & 1) for step in steps)
    kind = code.hold(below(sampler.random(code), 2 * _CROSSED_BITS))
    bits = select(kind < _CROSSED_BITS, kind + 1, select(kind & 1, MOVE_SHIFT, 63))
    traded = code.hold(select(is_chance, WIDE, code.hold(WIDE) >> 63 - bits))

    def crossed(own: Expr, other: Expr, field: Guess) -> Expr:
        return (kept.at(own, field) & (WIDE - traded)) | (kept.at(other, field) & traded)

    for number, (own, other) in enumerate((steps, steps[::-1])):
        wish = (crossed(own, other, field) for field in (Guess.ACTION, Guess.MASK))
        _set(unit, code, number, own, How.WISH, *wish)
    first = sampler.edits[0]
    differs = (first.action & first.mask).ne(kept.at(steps[0], Guess.ACTION) & first.mask)
    code.return_(both(is_chance.eq(is_too), either(differs, first.mask.eq(0))))
    return code.function()


def alone(unit: Unit, code: Builder, step: Expr, how: Operand, *wish: Operand) -> None:
    for number in range(2):
        _set(unit, code, number, step, how, *wish)


def _set(unit: Unit, code: Builder, number: int, step: Expr, how: Operand, *wish: Operand) -> None:
    edit = layout(unit).edits[number]
    places = (edit.step, edit.how, edit.action, edit.mask)
    for place, value in zip(places, (step, how, *wish), strict=False):
        code.set(place, value)

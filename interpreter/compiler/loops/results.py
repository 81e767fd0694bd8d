"""How a game has ended for every seat, as one number, and what that is worth to each."""

from typing import TypeVar

from rulelang.interpreter.compiler.ir.expressions import Expr, both, const, either, select
from rulelang.interpreter.compiler.lowering.state.slots import TIED, WON
from rulelang.interpreter.compiler.lowering.state.unit import Unit

ONE = 2**16
"""The worth of a win. A loss is worth nothing, a tie half, and places lie evenly between."""
_BITS = 4
Number = TypeVar("Number", int, Expr)


def result(unit: Unit) -> Expr:
    """Some bits for each seat's grade, above a 1. It is 0 unless the game is over."""
    slots = unit.slots
    grades = (grade(unit, const(seat)) << _BITS * seat for seat in range(1, unit.players + 1))
    return select(either(slots.waiting.eq(WON), slots.waiting.eq(TIED)), sum(grades, const(1)), 0)


def worth(unit: Unit, result: Number, seat: Number) -> Number:
    grade: Number = (result >> seat * _BITS) & ((1 << _BITS) - 1)
    return grade * ONE // top_grade(unit)


def top_grade(unit: Unit) -> int:
    """Places are two grades apart, so that there is one half way for a tie."""
    return 2 * max(unit.players - 1, 1)


def grade(unit: Unit, seat: Expr) -> Expr:
    """Of a seat that has finished, or of any once the game is over."""
    slots, top = unit.slots, top_grade(unit)
    found = slots.waiting.eq(TIED) * (top // 2)
    if slots.ranks:
        found = select(slots.ranks[seat], top - seats_ahead(unit, seat) * 2, found)
    return select((slots.winners >> seat) & 1, top, found)


def seats_ahead(unit: Unit, seat: Expr) -> Expr:
    """How many have won or have a better place. If this seat has none yet, any place is better."""
    slots, ranks, count = unit.slots, unit.slots.ranks, const(0)
    assert ranks
    for other in range(1, unit.players + 1):
        better = both(ranks[other] > 0, either(ranks[seat].eq(0), ranks[other] < ranks[seat]))
        count = count + either(better, ((slots.winners >> other) & 1).ne(0))
    return count

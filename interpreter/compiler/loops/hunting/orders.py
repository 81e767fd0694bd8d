"""What one climb is after, and how it is to go about it."""

from attrs import fields, frozen

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    greatest,
    least,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.hunting.gauges import UNMEASURED, Gauges
from rulelang.interpreter.compiler.loops.hunting.lengths import UNIT
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

HELPERS = 4
NO_TARGET = -1
_WIDEST, _ROUNDED, _TIE_BITS = 2**34, 8, 31
"""A measure has room for a distance up to the first, less so many bits, above one to break ties."""


@frozen
class ClimbOrder:
    """The caller sets all of it."""

    target: Expr
    seat: Expr
    """Who `me` is, or 0 for whoever is to act."""
    second: Expr
    second_seat: Expr
    """The target that breaks ties, or `NO_TARGET`."""
    site: Expr
    """The address of a mark, or 0. A position then counts only right after play has passed it."""
    crowds: Expr
    """Unless it is 0, the aim is rather to pass that mark so often in one action."""
    seed: Expr
    patience: Expr
    """The climb ends once so much work has brought nothing better."""
    stop: Expr
    """Or once the meter is here."""
    longest: Expr
    """No way is longer."""
    drift: Expr
    """How much longer a way may be than the first that was as good."""
    restless: Expr
    """So many bursts in 128 begin further back, and up to twice as many at that first one."""
    careful: Expr
    """Whether to try many actions at each step, and not to settle for the first that gains."""
    asks_hint: Expr
    helpers: Region
    """The target and the seat of each that a burst may follow instead."""

    @property
    def visits(self) -> Expr:
        return load(Memory.WORK, self.site)


@memoised
def order(unit: Unit) -> ClimbOrder:
    work = unit.module.work
    slots = {field.name: work.slot() for field in fields(ClimbOrder)[:-1]}
    return ClimbOrder(**slots, helpers=work.region(2 * HELPERS))


def measure(unit: Unit, gauges: Gauges) -> Function:
    """Takes how often the last action passed the site. Less is better."""
    code, given = unit.emitter(), order(unit)
    visits, is_over = code.parameter(), unit.slots.waiting < 0
    with code.when(select(is_over, visits.eq(0), 0)):
        code.return_(UNMEASURED)
    found = code.variable(greatest(given.crowds - visits, 0) * UNIT)
    with code.when(given.crowds.eq(0)):
        code.set(found, _within(code.call(gauges.function, given.target, given.seat), _WIDEST))
    with code.when(select(given.site.eq(0), 0, visits.eq(0))):
        code.increase(found, 2 * _WIDEST)
    code.set(found, (found >> _ROUNDED) * 2**_TIE_BITS)
    with code.when(given.second.ne(NO_TARGET)):
        second = code.call(gauges.function, given.second, given.second_seat)
        code.increase(found, _within(second, 2 ** (_TIE_BITS - 1) - 1))
    code.return_(found)
    return code.function()


def _within(value: Expr, bound: int) -> Expr:
    return greatest(least(value, bound), -bound)

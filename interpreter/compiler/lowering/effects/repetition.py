"""Finds play that goes round in a circle: turns without an action, and loops without an end.

Both compare the position with that at the last power of two, which finds a circle of any length.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, Memory, both, load
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.faults import FaultSite
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope
from rulelang.interpreter.compiler.lowering.state.slots import STALLED, Slots
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import Trigger

_UNWATCHED_STEPS = 10_000
"""A `while` is watched only once so much of the budget is spent."""
_COMPARED_CELLS = 200_000
"""After each copy, so that watching costs little beside the loop itself."""


def stop_if_stalled(scope: Scope, idle: Expr) -> None:
    """`idle` is how many turns have begun since the last action."""
    unit, code, slots = scope.unit, scope.code, scope.slots
    earlier = unit.module.work.region(len(slots.initial))
    code.set(slots.actor, slots.turn)
    with code.when(idle > 2), code.when(_is_as_before(code, slots, earlier)):
        code.set(slots.waiting, STALLED)
        code.return_()
    with code.when(_is_power_of_two(idle)):
        code.copy(earlier[0], load(Memory.STATE, 0), earlier.size)
    with code.when(idle > limits.IDLE_TURNS):
        rules = unit.ruleset.handlers(Trigger.TURN) + unit.ruleset.handlers(Trigger.TURN_END)
        message = f"More than {limits.IDLE_TURNS:,} turns go by without an action or a roll."
        place = rules[0].span if rules else unit.config.beginning
        code.fail(unit.module.fault(FaultSite("endless-loop", lambda _: message, place)))


def after_action(scope: Scope) -> None:
    scope.code.set(idle_turns(scope.unit), 0)
    scope.code.set(watched_loop(scope.unit), 0)


@memoised
def idle_turns(unit: Unit) -> Expr:
    return unit.module.work.slot()


@memoised
def watched_loop(unit: Unit) -> Expr:
    """The number of the one `while` that is being watched, or 0, as it must be after an action."""
    return unit.module.work.slot()


@contextmanager
def endless_loop_guard(scope: Scope, span: Span) -> Iterator[Callable[[], None]]:
    """Surrounds a `while`, and gives what to write at the head of each round.

    No local changes from round to round, so the same position there means that it never ends.
    """
    code, watched = scope.code, watched_loop(scope.unit)
    message = "this loop comes round to the same position for ever, without reaching an action."
    hint = "Check that something in it makes its condition false."
    number = scope.fault("endless-loop", lambda _: message, span, hint)()

    def release() -> None:
        with code.when(watched.eq(number)):
            code.set(watched, 0)

    def guard() -> None:
        is_long = BUDGET < limits.STEPS - _UNWATCHED_STEPS
        with code.when(is_long), code.when(code.call(_repeats(scope.unit), number)):
            code.fail(number)

    release()
    yield guard
    release()


@memoised
def _repeats(unit: Unit) -> Function:
    """Takes the number of a loop. Gives whether it has been at this position before."""
    code, work, watched = unit.emitter(), unit.module.work, watched_loop(unit)
    earlier, rounds, copied_at = work.region(len(unit.slots.initial)), work.slot(), work.slot()
    number = code.parameter()
    with code.when(watched.eq(0)):
        code.set(watched, number)
        code.set(rounds, 0)
    with code.when(watched.eq(number)):
        code.increase(rounds)
        is_near = both(rounds > 1, rounds - copied_at <= _COMPARED_CELLS // earlier.size + 1)
        with code.when(is_near), code.when(_is_as_before(code, unit.slots, earlier)):
            code.return_(1)
        with code.when(_is_power_of_two(rounds)):
            code.copy(earlier[0], load(Memory.STATE, 0), earlier.size)
            code.set(copied_at, rounds)
    return code.function()


def _is_power_of_two(count: Expr) -> Expr:
    return (count & (count - 1)).eq(0)


def _is_as_before(code: Builder, slots: Slots, earlier: Region) -> Expr:
    same = code.variable(1, TRUTH)
    with code.block() as differs, code.count(address(slots.turn), earlier.size) as slot:
        code.set(same, earlier[slot].eq(load(Memory.STATE, slot)))
        code.leave(differs, same.eq(0))
    return same

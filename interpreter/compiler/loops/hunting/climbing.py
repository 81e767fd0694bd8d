"""Climbs towards one target, choosing the rolls as well as the decisions.

It keeps the way to the best position so far, and plays short bursts from there. A position that is
only as good replaces the best one, so the climb drifts along a plateau. Some bursts begin further
back on the way, to get out of a dead end, and some of those then take up the old actions again.
"""

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Operand,
    below,
    between,
    binary,
    both,
    either,
    greatest,
    least,
    load,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.loops.hunting.gauges import UNMEASURED, Gauges
from rulelang.interpreter.compiler.loops.hunting.orders import measure, order
from rulelang.interpreter.compiler.loops.hunting.replaying import LONGEST, trail
from rulelang.interpreter.compiler.loops.hunting.stepping import NO_ACTION, drawn, step
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_BURSTS = (2, 3, 4, 6, 8, 12, 16, 24, 32, 64)
_DETOURS = (1, 1, 2, 4, LONGEST, LONGEST, LONGEST)
"""After going back, so many actions are new, and then the old ones are played where they can be."""
_STATE = load(Memory.STATE, 0)


@frozen
class Climb:
    function: Function
    """Leaves the best position as the state. See `Trail` for a fault."""
    way: Region
    length: Expr
    """The climb begins somewhere on this way, and leaves here the way to the best position."""


def climb(unit: Unit, gauges: Gauges) -> Climb:
    return _ClimbWriter(unit, gauges).write()


class _ClimbWriter:
    def __init__(self, unit: Unit, gauges: Gauges) -> None:
        work, size = unit.module.work, game_loop.state_machine(unit).size
        self._unit, self._order, self._trail = unit, order(unit), trail(unit)
        self._way, self._length = work.region(LONGEST + 1), work.slot(between(0, LONGEST))
        self._first, self._tip = work.region(size), work.region(size)
        """The first position that was as good as the best, and the latest."""
        self._measure = measure(unit, gauges)
        self._step, self._retrace = step(unit, gauges, self._measure), self._retracing()
        self._code = code = unit.emitter()
        self._first_length, self._agreed = (code.variable(0, self._length.range) for _ in range(2))
        """The second is how far the trail is known to be the way."""
        self._best, self._gained = code.variable(UNMEASURED), code.variable(METER)
        self._random = code.variable(self._order.seed, RANDOM)
        self._is_over = code.variable(0)

    def write(self) -> Climb:
        code, given = self._code, self._order
        code.set(action_list(self._unit).eager, 0)
        code.call(
            self._retrace, self._length - _some(given.seed, self._length) * (given.seed >> 3 & 1)
        )
        code.set(self._best, code.call(self._measure, 0))
        self._keep_as_first()
        self._keep_as_tip()
        with code.loop() as done:
            code.leave(done, either(self._gained + given.patience < METER, given.stop < METER))
            self._burst()
        code.copy(_STATE, self._tip[0], self._tip.size)
        return Climb(code.function(), self._way, self._length)

    def _burst(self) -> None:
        unit, code, given, walk = self._unit, self._code, self._order, self._trail
        random, best = self._random, self._best
        code.set(random, binary("mix", random, 0))
        style, here = code.hold(binary("mix", random, 1)), code.variable(best)
        burst = code.hold(drawn(unit, _BURSTS, random, 2))
        left, detour = code.variable(burst), code.variable(LONGEST)
        mood = code.hold(below(binary("mix", random, 3), 128))

        def go_back() -> None:
            dropped = code.hold(_some(binary("mix", random, 4), self._first_length))
            code.call(self._retrace, self._first_length - dropped)
            code.set(here, code.call(self._measure, 0))
            code.increase(left, dropped + dropped // 2)
            code.set(detour, drawn(unit, _DETOURS, random, 5))

        code.if_else(
            either(mood < given.restless, self._is_over), go_back, lambda: self._go_on(mood)
        )
        code.set(self._agreed, walk.length)
        with code.loop() as spent:
            is_last = either(unit.slots.waiting < 0, walk.length >= given.longest)
            code.leave(spent, either(left <= 0, is_last, given.stop < METER))
            code.set(random, binary("mix", random, 0))
            follows = both(detour <= 0, walk.length < self._length)
            old = code.hold(select(follows, self._way[walk.length], NO_ACTION))
            code.set(here, code.call(self._step, style, random, best, here, old))
            code.increase(left, -1)
            code.increase(detour, -1)
            is_near = both(here.eq(best), walk.length <= self._first_length + given.drift)
            with code.when(both(here < UNMEASURED, either(here < best, is_near))):
                with code.when(either(here < best, self._agreed < self._first_length)):
                    self._keep_as_first()
                with code.when(here < best):
                    code.set(best, here)
                    code.set(self._gained, METER)
                    code.set(left, greatest(left, burst))
                self._keep_as_tip()

    def _go_on(self, mood: Expr) -> None:
        code, given, walk, agreed = self._code, self._order, self._trail, self._agreed
        is_stuck = self._length + 2 >= least(self._first_length + given.drift, given.longest)

        def begin(position: Region, length: Expr) -> None:
            code.copy(_STATE, position[0], position.size)
            code.set(walk.length, length)

        code.if_else(
            either(mood < given.restless * 3, is_stuck),
            lambda: begin(self._first, self._first_length),
            lambda: begin(self._tip, self._length),
        )
        with code.when(walk.length > agreed):
            code.copy(walk.actions[agreed], self._way[agreed], walk.length - agreed)

    def _keep_as_first(self) -> None:
        self._code.copy(self._first[0], _STATE, self._first.size)
        self._code.set(self._first_length, self._trail.length)

    def _keep_as_tip(self) -> None:
        code, walk, agreed = self._code, self._trail, self._agreed
        code.copy(self._tip[0], _STATE, self._tip.size)
        code.copy(self._way[agreed], walk.actions[agreed], walk.length - agreed)
        code.set(self._length, walk.length)
        code.set(agreed, walk.length)
        code.set(self._is_over, self._unit.slots.waiting < 0)

    def _retracing(self) -> Function:
        """Takes how many actions of the way to play again from the start."""
        code, walk = self._unit.emitter(), self._trail
        count = code.parameter(between(0, LONGEST))
        code.copy(_STATE, walk.start[0], walk.start.size)
        with code.count(0, count) as index:
            code.set(walk.actions[index], self._way[index])
            code.call(game_loop.state_machine(self._unit).advance, self._way[index])
        code.set(walk.length, count)
        return code.function()


def _some(random: Expr, most: Operand) -> Expr:
    """From 0 to `most`, and as likely to be a few as to be many."""
    return below(binary("mix", random, 5), least(binary("<<", 4, random & 7), most) + 1)

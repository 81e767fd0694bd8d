"""Follows a straight path or a track, step by step."""

from collections.abc import Callable

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    between,
    const,
    either,
)
from rulelang.interpreter.compiler.lowering.state import geometry
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import types
from rulelang.model.ruleset import Move, Overshoot

_UNROLLED_STEPS = 3


@frozen
class StraightWalk:
    """A straight journey. Each callback is given a tile and the heading there."""

    scope: Scope
    move: Move
    passing: Callable[[Expr, Expr], None]
    landing: Callable[[Expr, Expr, Expr], None]
    """Is also given the number of steps."""
    overshot: Callable[[], None] = lambda: None

    def write(self, origin: Expr, direction: Expr, fewest: Expr, most: Expr) -> None:
        code, unit = self.scope.code, self.scope.unit
        tile = code.variable(origin, between(0, unit.tiles))
        here = tile.narrowed(1, unit.tiles)
        bounces, stops = (
            self.move.overshoot is Overshoot.BOUNCE,
            self.move.overshoot is Overshoot.STOP,
        )
        turned = unit.config.domain(types.DIRECTION)._replace(lo=1, floor=1)
        heading = code.variable(direction, turned) if bounces else direction
        exact = fewest == most and not stops
        with code.block() as ended:

            def take(taken: Expr) -> None:
                if taken != const(0):
                    with code.when(taken > 0):
                        self.passing(here, heading)
                if bounces:
                    with code.when(geometry.step(unit, tile, heading).eq(0)):
                        code.set(heading, geometry.opposite(unit, heading))
                code.set(tile, geometry.step(unit, tile, heading))
                with code.when(tile.eq(0)):
                    self.overshot()
                    code.leave(ended)
                if not exact:
                    at_end = geometry.step(unit, tile, heading).eq(0) if stops else 0
                    with code.when(either(taken + 1 >= fewest, at_end)):
                        self.landing(here, heading, taken + 1)

            if (
                exact
                and unit.switches.unrolling
                and most.is_const
                and most.number <= _UNROLLED_STEPS
            ):
                for taken in range(most.number):
                    take(const(taken))
            else:
                with self.scope.count(0, most, self.move.span) as counter:
                    take(counter)
            if exact:
                with code.when(most > 0):
                    self.landing(here, heading, most.narrowed(1, most.hi))

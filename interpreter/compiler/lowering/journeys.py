"""Finds where a piece gets to: along a straight path, on a winding one, and by being carried."""

from __future__ import annotations

from collections.abc import Callable

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    absolute,
    between,
    both,
    check,
    const,
    either,
    greatest,
    select,
)
from rulelang.interpreter.compiler.lowering import geometry, lists, values
from rulelang.interpreter.compiler.lowering.program import Failure
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.stored import Stored, Value
from rulelang.model import types
from rulelang.model.ruleset import Clause, Move

_UNROLLED_STEPS = 3
_ANY_WAY = -1
"""Reached from several tiles, so that no step from here goes straight back on every way."""


@frozen
class Walk:
    """A straight journey. Each callback is given a tile and the heading there."""

    scope: Scope
    move: Move
    passing: Callable[[Expr, Expr], None]
    landing: Callable[[Expr, Expr, Expr], None]
    """Is also given the number of steps."""
    overshot: Callable[[], None] = lambda: None

    def write(self, origin: Expr, direction: Expr, fewest: Expr, most: Expr) -> None:
        code, program = self.scope.code, self.scope.program
        tile = code.variable(origin, program.domain(types.TILE))
        here = tile.narrowed(1, program.tiles)
        bounces, stops = self.move.overshoot == "bounce", self.move.overshoot == "stop"
        turned = program.domain(types.DIRECTION)._replace(lo=1, floor=1)
        heading = code.variable(direction, turned) if bounces else direction
        exact = fewest == most and not stops
        with code.block() as ended:

            def take(taken: Expr) -> None:
                if taken != const(0):
                    with code.when(taken > 0):
                        self.passing(here, heading)
                if bounces:
                    with code.when(geometry.step(program, tile, heading).eq(0)):
                        code.set(heading, geometry.opposite(program, heading))
                code.set(tile, geometry.step(program, tile, heading))
                with code.when(tile.eq(0)):
                    self.overshot()
                    code.leave(ended)
                if not exact:
                    at_end = geometry.step(program, tile, heading).eq(0) if stops else 0
                    with code.when(either(taken + 1 >= fewest, at_end)):
                        self.landing(here, heading, taken + 1)

            if exact and most.is_const and most.number <= _UNROLLED_STEPS:
                for taken in range(most.number):
                    take(const(taken))
            else:
                with self.scope.count(0, most, self.move.span) as counter:
                    take(counter)
            if exact:
                with code.when(most > 0):
                    self.landing(here, heading, most.narrowed(1, most.hi))


class Search:
    """A winding or free journey, as a search by steps that is taken only as far as needed.

    For each number of steps it keeps the tiles reached, and for each the tile before it. That is
    all that "never straight back" needs, so the work does not grow with the number of ways.
    """

    def __init__(self, scope: Scope, move: Move, most: int) -> None:
        program, work = scope.program, scope.work
        self._move = move
        self._most = max(min(most, limits.LIST), 0)
        room = min(self._most * program.tiles, 5 * limits.LIST) + 1
        self._entry = between(0, room - 1)
        self._tiles = work.region(room, between(1, program.tiles))
        self._before = work.region(room)
        self._blames = work.region(room, between(0, len(program.reasons) - 1))
        self._starts = work.region(self._most + 2, between(0, room))
        self._entries = work.region(program.tiles + 1, self._entry)
        self._searched = scope.code.register(between(0, self._most))

    def restart(self, scope: Scope, origin: Expr) -> None:
        code = scope.code
        code.set(self._tiles[0], origin)
        code.set(self._before[0], _ANY_WAY)
        code.set(self._starts[1], 1)
        code.set(self._searched, 0)

    def each_landing(
        self,
        scope: Scope,
        steps: tuple[Expr, Expr],
        blocked: Callable[[Expr], Expr],
        landing: Callable[[Expr, Expr], None],
        *,
        retrace: bool,
    ) -> None:
        """To `retrace` is to go on through closed tiles, and tell `landing` the first rule met."""
        code, span = scope.code, self._move.span

        def message(_: int) -> str:
            return f"this journey is longer than {limits.LIST:,} steps, which is the limit."

        most = check(greatest(steps[1], 0), 0, self._most, scope.fault("too-large", message, span))
        most = code.hold(most)
        ways = lists.stored(scope, self._move.along) if self._move.along else None
        with code.count(self._searched, most) as level:
            self._extend(scope, level, ways, blocked, retrace)
            code.set(self._searched, level + 1)
        with code.count(greatest(steps[0], 1), most + 1) as level:
            start, stop = self._starts[level], self._starts[level + 1]
            with scope.count(start, stop, span) as entry:
                landing(code.hold(self._tiles[entry]), self._blames[entry] if retrace else const(0))

    def _extend(
        self,
        scope: Scope,
        level: Expr,
        ways: Stored | None,
        blocked: Callable[[Expr], Expr],
        retrace: bool,
    ) -> None:
        program, code, span = scope.program, scope.code, self._move.span
        first = code.hold(self._starts[level + 1])
        end = code.variable(first, first.range)
        full = scope.fault("too-large", lambda _: "this journey has too many ways to search.", span)
        with scope.count(self._starts[level], first, span) as entry:
            tile = code.hold(self._tiles[entry])
            back = (
                code.hold(self._before[entry]) if self._move.path == "winding" else const(_ANY_WAY)
            )
            blame = code.variable(self._blames[entry] if retrace else 0, self._blames.holds)
            with code.when(both(level > 0, blame.eq(0))):
                code.set(blame, blocked(tile))

            def go(way: Value) -> None:
                assert isinstance(way, Expr)
                onward = code.hold(geometry.step(program, tile, way) if ways else way)
                with code.when(both(onward.ne(0), onward.ne(back))):
                    # An entry left by an earlier search fails this test, so none is ever wiped.
                    known = code.hold(self._entries[onward])
                    is_known = both(first <= known, known < end, self._tiles[known].eq(onward))
                    code.either_way(is_known, lambda: merge(known), lambda: add(onward))

            def merge(known: Expr) -> None:
                with code.when(self._before[known].ne(tile)):
                    code.set(self._before[known], _ANY_WAY)

            def add(onward: Expr) -> None:
                new = code.hold(check(end, 0, self._entry.hi, full))
                code.set(self._tiles[new], onward)
                code.set(self._before[new], tile)
                if retrace:
                    code.set(self._blames[new], blame)
                code.set(self._entries[onward], new)
                code.increase(end)

            near = ways or scope.hold(geometry.neighbours(program).element(tile))
            assert isinstance(near, Stored)
            with code.when(1 if retrace else blame.eq(0)):
                lists.each_stored(scope, near, span, go)
        code.set(self._starts[level + 2], end)


def most_landings(scope: Scope, move: Move) -> int:
    carries = scope.program.ruleset.clauses("carry", "landing", move.name)
    repeats = any(clause.repeatedly for clause in carries)
    return 1 + len(carries) + (min(2 * scope.program.tiles, 1_000) if repeats else 0)


def each_landing(
    scope: Scope, move: Move, visit: Callable[[Scope, Expr], None], overshot: Callable[[], None]
) -> None:
    """Visits the landing at `tile`, and each that a `carry` leads to, with the rule that did."""
    program, code = scope.program, scope.code
    carries = program.ruleset.clauses("carry", "landing", move.name)
    if not carries:
        visit(scope, const(0))
        return
    tile = code.variable(scope.scalar("tile"), between(1, program.tiles))
    heading = code.variable(scope.scalar("heading"), program.domain(types.DIRECTION))
    carrier = code.variable(0, between(0, len(program.reasons) - 1))
    used = [const(0) if clause.repeatedly else code.variable(0, TRUTH) for clause in carries]
    here = scope.bind({"tile": tile, "heading": heading})
    with code.block() as arrived:
        with scope.count(0, most_landings(scope, move), move.span):
            visit(here, carrier)
            code.set(carrier, 0)
            for clause, spent in zip(carries, used, strict=True):
                with code.when(both(carrier.eq(0), spent.eq(0))):
                    inner = here.afresh(here.names, clause.rule)
                    with code.when(
                        values.value(inner, clause.condition) if clause.condition else 1
                    ):
                        _carry(inner, move, clause, carrier, overshot)
                        if not clause.repeatedly:
                            code.set(spent, 1)
            code.leave(arrived, carrier.eq(0))
        message = "this carries a piece round and round without end."
        for clause in (clause for clause in carries if clause.repeatedly):
            failure = Failure("endless-loop", lambda _: message, clause.span, clause.rule)
            with code.when(carrier.eq(program.reason_numbers[clause.rule])):
                code.fail(program.failure(failure))


def _carry(
    scope: Scope, move: Move, clause: Clause, carrier: Expr, overshot: Callable[[], None]
) -> None:
    """Sets the registers behind `tile` and `heading`. A carry passes nothing on its way."""
    code, tile, heading = scope.code, scope.scalar("tile"), scope.scalar("heading")
    assert clause.value
    amount = code.hold(values.present(scope, clause.value))

    def arrive(reached: Expr, way: Expr, _: Expr) -> None:
        code.set(tile, reached)
        code.set(heading, way)
        code.set(carrier, scope.program.reason_numbers[clause.rule])

    if clause.verb == "carry_to":
        arrive(amount, heading, amount)
        return
    way = code.hold(select(amount < 0, geometry.opposite(scope.program, heading), heading))
    steps = code.hold(absolute(amount))
    stopped = overshot if move.overshoot == "block" else lambda: None
    Walk(scope, move, lambda *_: None, arrive, stopped).write(tile, way, steps, steps)

"""Finds where a winding or free journey can end."""

from collections.abc import Callable

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    between,
    both,
    check,
    const,
    greatest,
    select,
)
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.expressions.buffers import each_element, inner_list
from rulelang.interpreter.compiler.lowering.moves.reach_memo import ReachMemo
from rulelang.interpreter.compiler.lowering.state import geometry
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model.ruleset import Move, PathKind

_ANY_WAY = -1
"""Reached from several tiles, so that no step from here goes straight back on every way."""


class WindingSearch:
    """A winding or free journey, as a search by steps that is taken only as far as needed.

    For each number of steps it keeps the tiles reached, and for each the tile before it. That is
    all that "never straight back" needs, so the work does not grow with the number of ways.
    """

    def __init__(
        self,
        scope: Scope,
        move: Move,
        most: int,
        could_step: Callable[[Expr, Expr, Expr], None],
        *,
        retrace: bool,
        memo: ReachMemo | None,
    ) -> None:
        """To `retrace` is to go on through closed tiles, and tell a landing the first rule met."""
        unit, work = scope.unit, scope.work
        self._move = move
        self._could_step = could_step
        self._most = max(min(most, limits.LIST), 0)
        self.retrace = retrace
        self._memo = memo
        # A closed way to a tile is kept apart from an open one.
        ways = 1 + retrace
        room = ways * min(self._most * unit.tiles, limits.REACHED) + 1
        self._entry = between(0, room - 1)
        self._tiles = work.region(room, between(1, unit.tiles))
        self._before = work.region(room)
        self._blames = work.region(room, between(0, len(unit.config.reasons) - 1))
        # An entry's blame is that of the first way there. A step back to that way's last tile
        # continues another way, which another rule may have closed.
        self._first_before = work.region(room if retrace else 1)
        self._other_blames = work.region(room if retrace else 1, self._blames.holds)
        self._starts = work.region(self._most + 2, between(0, room))
        self._entries = work.region(ways * (unit.tiles + 1), self._entry)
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
    ) -> None:
        code, span, retrace = scope.code, self._move.span, self.retrace

        too_long = scope.past_limit("this journey has", limits.LIST, "steps", span)
        most = check(greatest(steps[1], 0), 0, self._most, too_long)
        most = code.hold(most)
        ways = lists.whole(scope, self._move.along) if self._move.along else None

        def search() -> None:
            with code.count(self._searched, most) as level:
                self._extend(scope, level, ways, blocked)
                code.set(self._searched, level + 1)

        if memo := self._memo:
            with memo.unless_known(scope, most) as unknown:
                search()
                with code.count(unknown, most + 1) as level:
                    memo.fill(scope, level, self._tiles, *self._reached(level))
        else:
            search()
        with code.count(greatest(steps[0], 1), most + 1) as level:
            if memo:
                memo.each(scope, level, span, lambda tile: landing(tile, const(0)))
                return
            with scope.count(*self._reached(level), span) as entry:
                landing(code.hold(self._tiles[entry]), self._blames[entry] if retrace else const(0))

    def _reached(self, level: Expr) -> tuple[Expr, Expr]:
        return self._starts[level], self._starts[level + 1]

    def _extend(
        self,
        scope: Scope,
        level: Expr,
        ways: ListRef | None,
        blocked: Callable[[Expr], Expr],
    ) -> None:
        retrace = self.retrace
        unit, code, span = scope.unit, scope.code, self._move.span
        first = code.hold(self._starts[level + 1])
        end = code.variable(first, first.range)
        full = scope.past_limit("the steps of this journey reach", limits.REACHED, "tiles", span)
        with scope.count(self._starts[level], first, span) as entry:
            tile = code.hold(self._tiles[entry])
            back = (
                code.hold(self._before[entry])
                if self._move.path is PathKind.WINDING
                else const(_ANY_WAY)
            )
            blame = code.variable(self._blames[entry] if retrace else 0, self._blames.holds)
            with code.when(both(level > 0, blame.eq(0))):
                code.set(blame, blocked(tile))

            is_closed = code.hold(blame.ne(0) if retrace else 0)

            def entry_of(onward: Expr) -> Expr:
                return self._entries[is_closed * (unit.tiles + 1) + onward]

            def blame_towards(onward: Expr) -> Expr:
                if self._move.path is not PathKind.WINDING:
                    return blame
                is_other = both(self._blames[entry].ne(0), self._first_before[entry].eq(onward))
                return select(is_other, self._other_blames[entry], blame)

            def go(way: Value) -> None:
                assert isinstance(way, Expr)
                onward = code.hold(geometry.step(unit, tile, way) if ways else way)
                with code.when(both(onward.ne(0), onward.ne(back))):
                    self._could_step(level, tile, onward)
                    # An entry left by an earlier search fails this test, so none is ever wiped.
                    known = code.hold(entry_of(onward))
                    alike = self._blames[known].ne(0).eq(is_closed) if retrace else 1
                    is_known = both(
                        first <= known, known < end, self._tiles[known].eq(onward), alike
                    )
                    code.if_else(is_known, lambda: merge(known, onward), lambda: add(onward))

            def merge(known: Expr, onward: Expr) -> None:
                with code.when(self._before[known].ne(tile)):
                    if retrace:
                        with code.when(self._before[known].ne(_ANY_WAY)):
                            code.set(self._other_blames[known], blame_towards(onward))
                    code.set(self._before[known], _ANY_WAY)

            def add(onward: Expr) -> None:
                new = code.hold(check(end, 0, self._entry.hi, full))
                code.set(self._tiles[new], onward)
                code.set(self._before[new], tile)
                if retrace:
                    code.set(self._blames[new], blame_towards(onward))
                    code.set(self._first_before[new], tile)
                code.set(entry_of(onward), new)
                code.increase(end)

            near = ways or inner_list(scope, geometry.neighbours(unit), tile)
            with code.when(1 if retrace else blame.eq(0)):
                each_element(scope, near, span, go)
        code.set(self._starts[level + 2], end)

"""Lists the legal actions of a move, or only finds whether it has any."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    between,
    both,
    check,
    const,
    either,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import Expression, ListCall, NumberRange


@frozen
class ActionList:
    count: Expr
    actions: Region
    eager: Expr
    """Set by a caller who will want the list, so that `play` makes it as it looks for an action."""


@memoised
def action_list(unit: Unit) -> ActionList:
    work = unit.module.work
    return ActionList(
        work.slot(between(0, limits.ACTIONS)), work.region(limits.ACTIONS), work.slot(TRUTH)
    )


def any_action(scope: Scope, names: tuple[str, ...], player: Expr, listing: Expr) -> Expr:
    """Whether a player has an action of these moves. If `listing`, all go on the action list."""
    unit, code = scope.unit, scope.code
    found = code.variable(0, TRUTH)
    with code.when(listing):
        code.set(action_list(unit).count, 0)
    seated = player.narrowed(1, unit.players)
    with code.when(both(player <= unit.players, scope.is_in(player))):
        for move in unit.ruleset.offered(names):
            generate, can_fail = _generator(unit, move.name)
            code.hazards += can_fail
            with code.when(either(listing, found.eq(0))):
                code.set(found, code.call(generate, seated, listing).ne(0))
    return found


def generators(unit: Unit, names: tuple[str, ...]) -> tuple[Function, ...]:
    return tuple(_generator(unit, move.name)[0] for move in unit.ruleset.offered(names))


@memoised
def _generator(unit: Unit, move: str) -> tuple[Function, bool]:
    """A function, and whether it can fail.

    It takes the player and whether to list, and gives 0 if no action is found, or on the list.
    """
    generator = _LegalActions(unit, move)
    return generator.function(), bool(generator.code.hazards)


class _LegalActions(MoveGenerator):
    def __init__(self, unit: Unit, move: str) -> None:
        super().__init__(unit, unit.ruleset.moves[move])
        self._listing = self.code.parameter(TRUTH)
        self._list = action_list(unit)
        self._count = self.code.variable(self._list.count, self._list.count.range)
        self._found = self.code.variable(0, TRUTH)
        self._lifted_until: int | None = None
        self._keys = [name for name in self.encoding.written if name != "origin"]
        size = prod(self.encoding.fields[key].holds.size for key in self._keys)
        self._stamps = unit.module.work.region(size) if self._may_repeat() else None
        self._stamp = self.code.register()

    def function(self) -> Function:
        self.write()
        with self.code.when(self._listing):
            self.code.set(self._list.count, self._count)
            self.code.return_(self._count)
        return self.code.function()

    def _may_repeat(self) -> bool:
        """Whether two pieces, ways or choices might give the same text."""
        move = self.move
        one_piece = not move.has_piece or (move.from_reserve and self.first_stands_for_all)
        lists = filter(None, (move.to, *dict(move.choices).values()))
        return not (
            one_piece and all(map(_is_distinct, lists)) and self.unit.switches.distinct_actions
        )

    def new_origin(self) -> None:
        if self._stamps:
            latest = _latest_stamp(self.unit)
            self.code.increase(latest)
            self.code.set(self._stamp, latest)

    def allowed(self, scope: Scope) -> None:
        self.code.if_else(self._listing, lambda: self._append(scope), self._stop)

    @contextmanager
    def lifting(self) -> Iterator[None]:
        with self.code.block() as self._lifted_until:
            yield
        self._lifted_until = None

    def put_back(self) -> None:
        with self.code.when(self._found):
            self.code.return_(1)

    def _stop(self) -> None:
        if self._lifted_until is None:
            self.code.return_(1)
        else:
            self.code.set(self._found, 1)
            self.code.leave(self._lifted_until)

    def _as_written(self, name: str, value: Expr) -> Expr:
        """A field's offset, the same for values with one text, as several players' `route` has."""
        holds, among = self.encoding.fields[name].holds, dict(self.move.choices).get(name)
        if among is None or among.type.element not in (types.DIRECTION, types.TRACK):
            return value - holds.lo
        texts = [self.unit.config.text(types.DIRECTION, n) for n in range(holds.lo, holds.hi + 1)]
        return self.unit.module.tables.add(map(texts.index, texts))[value - holds.lo]

    def _append(self, scope: Scope) -> None:
        code, key = self.code, const(0)
        for name in self._keys:
            holds = self.encoding.fields[name].holds
            key = key * holds.size + self._as_written(name, scope.scalar(name))
        stamp = self._stamps[code.hold(key)] if self._stamps else None

        too_many = scope.past_limit(
            "here there are", limits.ACTIONS, "legal actions", self.move.span
        )
        with code.when(1 if stamp is None else stamp.ne(self._stamp)):
            if stamp is not None:
                code.set(stamp, self._stamp)
            place = check(self._count, 0, limits.ACTIONS - 1, too_many)
            code.set(self._list.actions[place], self.packed(scope))
            code.increase(self._count)


@memoised
def _latest_stamp(unit: Unit) -> Expr:
    """An action's stamp equals this if its text is on the list already, so none is ever wiped."""
    return unit.module.work.slot()


def _is_distinct(items: Expression) -> bool:
    is_board = isinstance(items, ListCall) and items.builtin is ListBuiltin.TILES
    return is_board or isinstance(items, NumberRange)

"""Lists the legal actions of a move, or only finds whether it has any."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod

from attrs import frozen

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Operand,
    Range,
    between,
    check,
    const,
    either,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator
from rulelang.interpreter.compiler.lowering.moves.sifting import sifted
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.builtins import ListBuiltin
from rulelang.model.expressions import Expression, ListCall, NumberRange
from rulelang.model.ruleset import Move
from rulelang.model.types import Type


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


def append(
    scope: Scope, to: ActionList, count: Expr, action: Expr, span: Span, kept: Operand = 1
) -> None:
    """`count` stands for the list's own, and may be a register."""
    too_many = scope.past_limit("here there are", limits.ACTIONS, "legal actions", span)
    scope.code.set(to.actions[check(count, 0, to.actions.size - 1, too_many)], action)
    scope.code.increase(count, kept)


class LegalActions(MoveGenerator):
    """Its last parameter is whether to list. It gives 0 if no action is found, or on the list."""

    def __init__(
        self, unit: Unit, move: str, to: ActionList, *, ahead: bool, one_piece: bool = False
    ) -> None:
        super().__init__(unit, unit.ruleset.moves[move], ahead=ahead, one_piece=one_piece)
        self._listing = self.code.parameter(TRUTH)
        self._list = to
        self._count = self.code.variable(self._list.count, self._list.count.range)
        self._found = self.code.variable(0, TRUTH)
        self._lifted_until: int | None = None
        self._keys = [name for name in self.encoding.written if name != "origin"]
        size = prod(self.encoding.fields[key].holds.size for key in self._keys)
        self._stamps = unit.module.work.region(size) if self._may_repeat() else None
        self._stamp = self.code.register()
        self._alone = const(0)
        """Whether no other piece or way can give the text of an action from this origin."""

    def function(self) -> Function:
        if not sifted(self, self._listing, self._put):
            self.write()
        with self.code.when(self._listing):
            self.code.set(self._list.count, self._count)
            self.code.return_(self._count)
        return self.code.function()

    def _put(self, action: Expr, is_legal: Expr) -> None:
        with self.code.when(either(self._count < self._list.actions.size, is_legal)):
            append(self.scope, self._list, self._count, action, self.move.span, is_legal)

    def _may_repeat(self) -> bool:
        """Whether two pieces, ways or choices might give the same text."""
        move = self.move
        one_piece = not move.has_piece or (move.from_reserve and self.first_stands_for_all)
        lists = filter(None, (move.to, *(c for n, c in move.choices if n not in move.subsets)))
        return not (
            one_piece and all(map(_is_distinct, lists)) and self.unit.switches.distinct_actions
        )

    def new_origin(self) -> None:
        if self._stamps:
            latest = latest_stamp(self.unit)
            self.code.increase(latest)
            self.code.set(self._stamp, latest)

    def alone(self, is_alone: Expr) -> None:
        switches, move = self.unit.switches, self.move
        choices = (among for name, among in move.choices if name not in move.subsets)
        is_plain = _has_one_way(move) and all(map(_is_distinct, choices))
        if is_plain and switches.distinct_actions and not switches.instrumented:
            self._alone = self.code.hold(is_alone)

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

    def _append(self, scope: Scope) -> None:
        code, key, values = self.code, const(0), self.encoding.values(scope)
        for name in self._keys:
            holds = self.encoding.fields[name].holds
            of = self.move.choice_type(name) if name in dict(self.move.choices) else types.TILE
            key = key * holds.size + as_written(self.unit, of, holds, values[name])
        stamp = self._stamps[code.hold(key)] if self._stamps else None

        with code.when(1 if stamp is None else either(self._alone, stamp.ne(self._stamp))):
            if stamp is not None:
                with code.when(self._alone.eq(0)):
                    code.set(stamp, self._stamp)
            append(scope, self._list, self._count, self.encoding.pack(values), self.move.span)


@memoised
def latest_stamp(unit: Unit) -> Expr:
    """An action's stamp equals this if its text is on the list already, so none is ever wiped."""
    return unit.module.work.slot()


def as_written(unit: Unit, of: Type, holds: Range, value: Expr) -> Expr:
    """A field's offset, the same for values with one text, as several players' `route` has."""
    if of not in (types.DIRECTION, types.TRACK):
        return value - holds.lo
    texts = [unit.config.text(types.DIRECTION, n) for n in range(holds.lo, holds.hi + 1)]
    return unit.module.tables.add(map(texts.index, texts))[value - holds.lo]


def _is_distinct(items: Expression) -> bool:
    is_board = isinstance(items, ListCall) and items.builtin is ListBuiltin.TILES
    return is_board or isinstance(items, NumberRange)


def _has_one_way(move: Move) -> bool:
    """Whether it is a journey that is found only once for each tile."""
    return len(move.steps) == 1 and not (move.has_heading or move.straight_if)

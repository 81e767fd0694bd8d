"""Lists the legal actions of a move, or only finds whether it has any."""

from __future__ import annotations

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
from rulelang.interpreter.compiler.lowering.candidates import Candidates
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.scope import Scope


@frozen
class ActionList:
    count: Expr
    actions: Region
    eager: Expr
    """Set by a caller who will want the list, so that `play` makes it as it looks for an action."""


@once
def action_list(program: Program) -> ActionList:
    work = program.work
    return ActionList(
        work.slot(between(0, limits.ACTIONS)), work.region(limits.ACTIONS), work.slot(TRUTH)
    )


def any_action(scope: Scope, names: tuple[str, ...], player: Expr, listing: Expr) -> Expr:
    """Whether a player has an action of these moves. If `listing`, all go on the action list."""
    program, code = scope.program, scope.code
    found = code.variable(0, TRUTH)
    with code.when(listing):
        code.set(action_list(program).count, 0)
    seated = player.narrowed(1, program.players)
    with code.when(both(player <= program.players, scope.is_in(player))):
        for seek in seekers(program, names):
            with code.when(either(listing, found.eq(0))):
                code.set(found, code.call(seek, seated, listing).ne(0))
    return found


def seekers(program: Program, names: tuple[str, ...]) -> tuple[Function, ...]:
    return tuple(_seek(program, move.name) for move in program.ruleset.offered(names))


@once
def _seek(program: Program, move: str) -> Function:
    """Takes the player and whether to list. Gives 0 if no action is found, or on the list."""
    return _Offers(program, move).function()


class _Offers(Candidates):
    def __init__(self, program: Program, move: str) -> None:
        super().__init__(program, program.ruleset.moves[move])
        self._listing = self.code.parameter(TRUTH)
        self._list = action_list(program)
        self._count = self.code.variable(self._list.count, self._list.count.range)
        self._found = self.code.variable(0, TRUTH)
        self._lifted_until: int | None = None
        self._keys = [name for name in self.encoding.written if name != "origin"]
        size = prod(self.encoding.fields[key].holds.size for key in self._keys)
        self._stamps = program.work.region(size) if self._may_repeat() else None
        self._stamp = self.code.register()

    def function(self) -> Function:
        self.write()
        with self.code.when(self._listing):
            self.code.set(self._list.count, self._count)
            self.code.give(self._count)
        return self.code.function()

    def _may_repeat(self) -> bool:
        """Whether two pieces, ways or choices might give the same text."""
        move = self.move
        one_piece = not move.has_piece or (move.from_reserve and not self.judges("piece"))
        distinct = all(
            t.op in ("tiles", "range") for t in (move.to, *dict(move.choices).values()) if t
        )
        return not (one_piece and distinct)

    def new_origin(self) -> None:
        if self._stamps:
            latest = _latest_stamp(self.program)
            self.code.increase(latest)
            self.code.set(self._stamp, latest)

    def allowed(self, scope: Scope) -> None:
        self.code.either_way(self._listing, lambda: self._append(scope), self._stop)

    @contextmanager
    def lifting(self) -> Iterator[None]:
        with self.code.block() as self._lifted_until:
            yield
        self._lifted_until = None

    def put_back(self) -> None:
        with self.code.when(self._found):
            self.code.give(1)

    def _stop(self) -> None:
        if self._lifted_until is None:
            self.code.give(1)
        else:
            self.code.set(self._found, 1)
            self.code.leave(self._lifted_until)

    def _append(self, scope: Scope) -> None:
        code, key = self.code, const(0)
        for name in self._keys:
            holds = self.encoding.fields[name].holds
            key = key * holds.size + (scope.scalar(name) - holds.lo)
        stamp = self._stamps[code.hold(key)] if self._stamps else None

        def message(_: int) -> str:
            return f"there are more than {limits.ACTIONS:,} legal actions here, which is the limit."

        too_many = scope.fault("too-large", message, self.move.span)
        with code.when(1 if stamp is None else stamp.ne(self._stamp)):
            if stamp is not None:
                code.set(stamp, self._stamp)
            place = check(self._count, 0, limits.ACTIONS - 1, too_many)
            code.set(self._list.actions[place], self.packed(scope))
            code.increase(self._count)


@once
def _latest_stamp(program: Program) -> Expr:
    """An action's stamp equals this if its text is on the list already, so none is ever wiped."""
    return program.work.slot()

"""Runs blocks of statements and the rules that they set off, and keeps what a pause must save.

Nothing is recursive, so a procedure or a rule is written out where it runs, unless it is large.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import groupby

from rulelang.interpreter.compiler.ir.expressions import Expr, Memory, between
from rulelang.interpreter.compiler.ir.pauses import Frame
from rulelang.interpreter.compiler.ir.statements import Function, Pause
from rulelang.interpreter.compiler.lowering.effects import autoplay, requirements
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait, pauses
from rulelang.interpreter.compiler.lowering.expressions import lists, queries
from rulelang.interpreter.compiler.lowering.secrets import actions
from rulelang.interpreter.compiler.lowering.secrets.hearing import alone
from rulelang.interpreter.compiler.lowering.state.coverage import END, mark_reached
from rulelang.interpreter.compiler.lowering.state.event_log import emit, event_log
from rulelang.interpreter.compiler.lowering.state.happenings import begin_run
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import types
from rulelang.model.events import After, EventKind, Trigger
from rulelang.model.expressions import Expression
from rulelang.model.ruleset import Move, OnClause
from rulelang.model.statements import Stmts
from rulelang.model.types import Type

TURN_ENDS, GAME_ENDS = 1, 2
"""What a function of effects returns, if not 0. The end of a trial counts as that of the game."""
DEAL = "*deal"
"""In place of a die. The pile is in `Slots.dealing`."""


class Runner(ABC):
    """One for each function that runs effects."""

    def __init__(self, action: Expr, *, in_turn: bool) -> None:
        self.action = action
        self.in_turn = in_turn
        self.turn_ends = 0
        """The block that `end turn` leaves."""
        self.has_paused = False
        self.piece_registers: set[Expr] = set()
        self.piece_buffers: dict[int, list[int]] = {}
        """Where pieces may be saved across a pause, for renumbering them."""
        self._kept: list[tuple[int, int]] = []

    @abstractmethod
    def run(self, scope: Scope, block: Stmts) -> None: ...

    @abstractmethod
    def carry_out(self, scope: Scope, move: Move) -> None:
        """The action in hand, which is of this move."""

    @abstractmethod
    def fire(
        self, scope: Scope, trigger: Trigger | After, names: Mapping[str, Value], move: str = ""
    ) -> None:
        """Runs the rules that wait for this. `move` is being made, if this is part of one."""

    def run_rules(
        self, scope: Scope, handlers: Iterable[OnClause], names: Mapping[str, Value]
    ) -> None:
        """These have one trigger."""
        for rule, group in groupby(handlers, lambda clause: clause.rule):
            clauses = list(group)
            inner = begin_run(scope.enter(names, rule), clauses[0].trigger)
            for clause in clauses:
                mark_reached(scope, clause.span)
                with scope.code.when(inner.value(clause.condition) if clause.condition else 1):
                    self.run(inner, clause.body)

    def set_off(self, scope: Scope, names: Mapping[str, Value]) -> None:
        """Runs the rules that wait for the statement that is being lowered."""
        assert scope.statement and scope.statement.sets_off, "Its description lacks a trigger."
        self.fire(scope, scope.statement.sets_off, names)

    def pause(self, scope: Scope, wait: Wait, needs: tuple[Function, ...] = ()) -> None:
        """A player who is out never acts, so the next one rolls for them."""
        assert scope.statement and scope.statement.waits, "Its description says it never waits."
        needs += () if wait.die else requirements.functions(scope.unit)
        number, self.has_paused = pauses(scope.unit).number(wait), True
        if scope.halfway:
            queries.unjudged_pauses(scope.unit).append(number)
        scope.code.set(scope.slots.actor, still_in(scope, scope.me))
        with autoplay.unless_chosen(scope, self.action, autoplay.Stop(wait.die, bool(wait.asking))):
            scope.code.add(Pause(number, needs, tuple(self._kept)))
        if scope.unit.ruleset.secrets:
            self._tell_action(scope, wait)

    def pause_within(self, scope: Scope, callee: Function) -> None:
        """A function that was called has paused."""
        known = pauses(scope.unit)
        scope.code.add(Pause(known.number(None), known.needs[callee], tuple(self._kept), True))

    def saved_pieces(self, frame: Frame) -> list[int]:
        saved = [slot for held, slot in frame.registers.items() if held in self.piece_registers]
        buffers = frame.buffers.items()
        return saved + [slot + n for at, slot in buffers for n in self.piece_buffers.get(at, [])]

    def _tell_action(self, scope: Scope, wait: Wait) -> None:
        if wait.asking:
            actions.hear_answer(scope, self.action, wait.asking)
        elif wait.moves:
            actions.hear_move(scope, self.action, together=wait.together)
        else:
            if wait.die in scope.slots.shown_dice and not scope.unit.ruleset.look(wait.die).quiet:
                scope.code.set(scope.slots.shown_dice[wait.die], alone(scope.slots.actor))
            actions.hear_chance(scope, self.action, wait.die)

    def ends_trial(self, scope: Scope) -> bool:
        """Written in place of a pause, on a copy of the position."""
        if scope.trial:
            scope.code.return_(GAME_ENDS)
        return scope.trial

    def end_game(self, scope: Scope, how: int) -> None:
        code, slots = scope.code, scope.slots
        mark_reached(scope, END)
        code.set(slots.waiting, how)
        code.set(slots.actor, slots.turn if self.in_turn else 1)
        code.increase(event_log(scope.unit).turns, int(self.in_turn and not scope.trial))
        emit(scope, EventKind.ENDED)
        code.return_(GAME_ENDS)

    def lasting(self, scope: Scope, node: Expression, users: Stmts) -> Value:
        """A value that stays as it is while these statements run."""
        if not node.type.depth:
            return self.held(scope, scope.value(node), node.type)
        if not scope.context.effects.may_wait(users):
            found = scope.in_memory(node)
            # One that is stored may change under them.
            return (
                scope.hold(found)
                if found and found.memory != Memory.STATE
                else lists.copied(scope, node)
            )
        has_pieces = node.type.innermost == types.PIECE
        found = None if has_pieces else scope.in_memory(node)
        if found and found.memory == Memory.TABLES:
            return scope.hold(found)
        buffer = lists.copied(scope, node, wiped=True)
        self.keep_list(buffer, node.type.innermost)
        return buffer

    def keep_list(self, buffer: ListRef, of: Type) -> None:
        self.keep(buffer.at.number, buffer.shape.width)
        if of == types.PIECE:
            self.piece_buffers[buffer.at.number] = buffer.shape.leaves()

    def held(self, scope: Scope, value: Value, of: Type | None) -> Value:
        if of == types.PIECE and isinstance(value, Expr):
            return self.piece(scope, value)
        return scope.hold(value)

    def piece(self, scope: Scope, value: Expr) -> Expr:
        """A register of its own for a piece that may outlast a pause."""
        register = scope.code.variable(value, value.range)
        self.piece_registers.add(register)
        return register

    def keep(self, start: int, size: int) -> None:
        """A stretch of working memory must outlast every pause until the end of `keeping`."""
        self._kept.append((start, size))

    @contextmanager
    def keeping(self) -> Iterator[None]:
        before = len(self._kept)
        yield
        del self._kept[before:]


def still_in(scope: Scope, player: Expr) -> Expr:
    """This player, or the next in order who is still in. Somebody always is."""
    if scope.slots.out.is_const:
        return player
    found = scope.code.variable(player, between(1, scope.context.players))
    with scope.code.loop() as done:
        scope.code.leave(done, scope.is_in(found))
        scope.code.set(found, found % scope.context.players + 1)
    return found

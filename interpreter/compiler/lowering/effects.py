"""Lowers blocks of effects, and the events that set them off, into the one function that plays.

Nothing is recursive, so every procedure and every rule is simply written out where it runs.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve, frozen

from rulelang import limits
from rulelang.checking.terms import ME, Step, Term
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    Operand,
    between,
    both,
    check,
    const,
    greatest,
)
from rulelang.interpreter.compiler.ir.statements import Function, Pause
from rulelang.interpreter.compiler.lowering import chance, changes, lists, offers, playing, values
from rulelang.interpreter.compiler.lowering.encoding import MOVE_SHIFT, encoding
from rulelang.interpreter.compiler.lowering.notes import mark_fired, notes, report
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.slots import GONE, RESERVE, TIED, WON
from rulelang.interpreter.compiler.lowering.stacks import relocate
from rulelang.interpreter.compiler.lowering.stored import Stored, Value
from rulelang.interpreter.compiler.lowering.waiting import may_pause, move_may_pause
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Move
from rulelang.model.types import Type

_TURN_ENDS, _GAME_ENDS = 1, 2
_CONTROL = ("if", "for", "while", "as", "let", "do", "collect", "spend", "play")
"""These do not in themselves count as their rule firing."""


@frozen
class Wait:
    """What the game waits for at one pause."""

    die: str
    moves: tuple[Move, ...]
    rule: str


class Effects:
    def __init__(self, program: Program, action: Expr) -> None:
        self.program = program
        self.action = action
        self.waits: list[Wait] = []
        self.piece_registers: set[Expr] = set()
        self.piece_buffers: dict[int, list[int]] = {}
        """Where pieces may be saved across a pause, for renumbering them."""
        self.turn_ends = 0
        """The block that `end turn` leaves."""
        self.in_turn = False
        self._kept: list[tuple[int, int]] = []

    def fire(self, scope: Scope, event: str, names: Mapping[str, Value], move: str = "") -> None:
        for clause in self.program.ruleset.clauses("on", event, move):
            inner = scope.afresh(names, clause.rule)
            with scope.code.when(values.value(inner, clause.condition) if clause.condition else 1):
                self.run(inner, clause.body)

    def run(self, scope: Scope, steps: Sequence[Step]) -> None:
        with self.keeping():
            for index, step in enumerate(steps):
                if step.op == "let":
                    value = self._lasting(scope, step.args[0], steps[index + 1 :])
                    scope = scope.bind({step.name: value})
                    continue
                if step.op not in _CONTROL:
                    mark_fired(scope)
                self._statement(scope, step)

    def piece(self, scope: Scope, value: Expr) -> Expr:
        """A register of its own for a piece that may outlast a pause."""
        register = scope.code.variable(value, value.range)
        self.piece_registers.add(register)
        return register

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """What is kept within is not needed after."""
        before = len(self._kept)
        yield
        del self._kept[before:]

    def keep(self, start: int, size: int) -> None:
        self._kept.append((start, size))

    def finish(self, scope: Scope, how: int) -> None:
        code, slots = scope.code, scope.slots
        code.set(slots.waiting, how)
        code.set(slots.actor, slots.turn if self.in_turn else 1)
        code.increase(notes(self.program).turns, int(self.in_turn))
        report(scope, EventKind.ENDED)
        code.give(_GAME_ENDS)

    def _statement(self, scope: Scope, step: Step) -> None:
        code = scope.code
        match step.op:
            case "if":
                code.either_way(
                    values.value(scope, step.args[0]),
                    lambda: self.run(scope, step.body),
                    lambda: self.run(scope, step.otherwise),
                )
            case "for":
                self._for(scope, step)
            case "while":
                inner = evolve(scope, loop=(scope.rule, step.span))
                with code.loop(limits.STEPS) as ended:
                    inner.tick(step.span)
                    code.leave(ended, values.value(inner, step.args[0]).eq(0))
                    self.run(inner, step.body)
            case "as":
                player = self._seated(scope, values.value(scope, step.args[0]), step.args[0].span)
                self.run(scope.bind({ME: player}), step.body)
            case "do":
                self._do(scope, step)
            case "roll":
                self._pause(scope, Wait(step.name, (), scope.rule), ())
                chance.take(scope, step.name, self.action)
            case "play":
                self._play(scope, step)
            case "assign":
                changes.assign(scope, step)
            case "lay":
                changes.lay(scope, step)
            case "put" | "push" | "discard":
                self._relocate(scope, step)
            case "collect" | "spend":
                self._trade(scope, step)
            case _:
                self._course(scope, step)

    def _course(self, scope: Scope, step: Step) -> None:
        """The statements that change who plays next, or end the game."""
        code, slots = scope.code, scope.slots
        match step.op:
            case "again":
                code.set(slots.again, scope.me)
                report(scope, EventKind.AGAIN, scope.me)
            case "end_turn":
                report(scope, EventKind.CUT_SHORT, scope.me)
                code.leave(self.turn_ends)
            case "eliminate":
                player = code.hold(values.present(scope, step.args[0]))
                with code.when(both(player <= self.program.players, scope.is_in(player))):
                    code.set(slots.out, slots.out | (const(1) << player))
                    report(scope, EventKind.OUT, player)
                    with code.when(slots.out.eq(2 ** (self.program.players + 1) - 2)):
                        self.finish(scope, WON)
            case "win":
                winners = code.variable(0)

                def add(player: Expr) -> None:
                    player = self._seated(scope, player, step.args[0].span)
                    code.set(winners, winners | (const(1) << player))

                lists.each_single(scope, step.args[0], add)
                code.set(slots.winners, winners)
                self.finish(scope, WON)
            case _:
                assert step.op == "tie"
                self.finish(scope, TIED)

    def _seated(self, scope: Scope, player: Expr, span: Span) -> Expr:
        def message(colour: int) -> str:
            return f"nobody plays {self.program.text(types.PLAYER, colour)} in this game."

        fault = scope.fault("not-playing", message, span, "Test it first with `in seats`.")
        return check(scope.require(player, types.PLAYER, span), 1, self.program.players, fault)

    def _lasting(self, scope: Scope, term: Term, users: Sequence[Step]) -> Value:
        """A value that stays as it is while these steps run."""
        if not term.type.depth:
            return self._marked(scope, values.value(scope, term), term.type)
        if not may_pause(self.program, users):
            return lists.stored(scope, term)
        innermost = term.type
        while innermost.element:
            innermost = innermost.element
        found = None if innermost == types.PIECE else lists.at_hand(scope, term)
        if found and found.memory == Memory.TABLES:
            return found
        buffer = lists.buffered(scope, term, wiped=True)
        self.keep(buffer.at.number, buffer.shape.width)
        if innermost == types.PIECE:
            self.piece_buffers[buffer.at.number] = buffer.shape.leaves()
        return buffer

    def _marked(self, scope: Scope, value: Value, of: Type | None) -> Value:
        if of == types.PIECE and isinstance(value, Expr):
            return self.piece(scope, value)
        return scope.hold(value)

    def _for(self, scope: Scope, step: Step) -> None:
        (term,) = step.args
        plain = term.args[0] if term.op == "for" and term.args[1].op == "list" else term
        if plain.op == "range":
            lo, hi = (scope.code.hold(values.present(scope, end)) for end in plain.args)
            with scope.count(lo, hi + 1, step.span) as number:
                self.run(scope.bind({step.name: number}), step.body)
            return
        with self.keeping():
            items = self._lasting(scope, plain, step.body)
            assert isinstance(items, Stored)
            with scope.count(0, scope.code.hold(items.length), step.span) as index:
                element = self._marked(scope, items.element(index), term.type.element)
                self.run(scope.bind({step.name: element}), step.body)

    def _do(self, scope: Scope, step: Step) -> None:
        procedure = self.program.ruleset.procedures[step.name]
        self.program.grow()
        with self.keeping():
            given = zip(procedure.parameters, step.args, strict=True)
            names = {name: self._lasting(scope, arg, [step]) for (name, _), arg in given}
            self.run(scope.afresh(names), procedure.body)
            self.fire(scope, f"after {step.name}", names)

    def _relocate(self, scope: Scope, step: Step) -> None:
        code = scope.code
        piece = self.piece(scope, values.present(scope, step.args[0]))
        nowhere = const(GONE if step.op == "discard" else RESERVE)
        place = code.hold(values.present(scope, step.args[1]) if len(step.args) > 1 else nowhere)
        origin = relocate(scope, piece, place)
        kinds = {"put": EventKind.PUT, "push": EventKind.PUSHED, "discard": EventKind.DISCARDED}
        report(scope, kinds[step.op], piece, origin, place)
        if step.op == "push":
            self.fire(
                scope,
                "push",
                {"piece": piece, "origin": code.hold(greatest(origin, 0)), "tile": place},
            )

    def _trade(self, scope: Scope, step: Step) -> None:
        item, amount = (changes.collect if step.op == "collect" else changes.spend)(scope, step)
        with scope.code.when(amount > 0):
            mark_fired(scope)
            gained: Operand = amount if step.op == "collect" else 0 - amount
            report(scope, EventKind.GAINED, scope.me, item, gained)
            if step.op == "collect":
                self.fire(scope, "collect", {"item": item, "amount": amount})

    def _play(self, scope: Scope, step: Step) -> None:
        program, code = self.program, scope.code
        moves = program.ruleset.offered(step.names)

        def decide() -> None:
            mark_fired(scope)
            self._pause(
                scope, Wait("", tuple(moves), scope.rule), offers.seekers(program, step.names)
            )
            chosen = code.hold(self.action >> MOVE_SHIFT) if len(moves) > 1 else None
            for move in moves:
                with code.when(
                    1 if chosen is None else chosen.eq(encoding(program, move.name).number)
                ):
                    self._carry_out(scope, move)

        def go_without() -> None:
            with code.when(scope.is_in(scope.me)):
                report(scope, EventKind.NO_ACTION, scope.me)
                self.run(scope, step.otherwise)

        scope.tick(step.span, values.CALL_STEPS)
        found = offers.any_action(scope, step.names, scope.me, offers.action_list(program).eager)
        code.either_way(found, decide, go_without)

    def _carry_out(self, scope: Scope, move: Move) -> None:
        if move_may_pause(self.program, move):
            playing.carry_out(self, scope, move)
            return
        function = _move_function(self.program, move.name, self.in_turn)
        result = scope.code.call(function, scope.me, self.action)
        scope.code.leave(self.turn_ends, result.eq(_TURN_ENDS))
        with scope.code.when(result.eq(_GAME_ENDS)):
            scope.code.give(_GAME_ENDS)

    def _pause(self, scope: Scope, wait: Wait, needs: tuple[Function, ...]) -> None:
        """A player who is out never acts, so the next one rolls for them."""
        self.waits.append(wait)
        scope.code.set(scope.slots.actor, still_in(scope, scope.me))
        scope.code.add(Pause(len(self.waits), needs, tuple(self._kept)))


@once
def _move_function(program: Program, move: str, in_turn: bool) -> Function:
    """A move that never waits is written once, however many rules offer it."""
    scope = new_scope(program)
    me = scope.code.parameter(between(1, program.players))
    effects = Effects(program, scope.code.parameter())
    effects.in_turn = in_turn
    with scope.code.block() as effects.turn_ends:
        playing.carry_out(effects, scope.bind({ME: me}), program.ruleset.moves[move])
        scope.code.give()
    scope.code.give(_TURN_ENDS)
    return scope.code.function()


def still_in(scope: Scope, player: Expr) -> Expr:
    """This player, or the next in order who is still in. Somebody always is."""
    if "players" not in scope.program.changing:
        return player
    found = scope.code.variable(player, between(1, scope.program.players))
    with scope.code.loop() as done:
        scope.code.leave(done, scope.is_in(found))
        scope.code.set(found, found % scope.program.players + 1)
    return found

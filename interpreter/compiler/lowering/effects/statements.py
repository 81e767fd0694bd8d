"""Lowers each kind of statement."""

from functools import partial
from typing import assert_never

from attrs import evolve

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    between,
    both,
    check,
    const,
    greatest,
    negate,
)
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects import actions, chance, changes, repetition
from rulelang.interpreter.compiler.lowering.effects.runner import GAME_ENDS, TURN_ENDS, Runner, Wait
from rulelang.interpreter.compiler.lowering.expressions.branching import first_true
from rulelang.interpreter.compiler.lowering.expressions.scalars import CALL_STEPS
from rulelang.interpreter.compiler.lowering.moves import legal_actions
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, encoding
from rulelang.interpreter.compiler.lowering.state.event_log import emit, mark_fired
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE, TIED, WON
from rulelang.interpreter.compiler.lowering.state.stacks import relocate
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.events import After, EventKind
from rulelang.model.expressions import ME, Expression, NumberRange
from rulelang.model.ruleset import Move
from rulelang.model.statements import Stmt, Stmts


class StatementLowering(Runner):
    def run(self, scope: Scope, block: Stmts) -> None:
        with self.keeping():
            for index, statement in enumerate(block, 1):
                if isinstance(statement, s.LetStmt):
                    value = self.lasting(scope, statement.value, block[index:])
                    scope = scope.bind({statement.name: value})
                    continue
                if statement.about.fires:
                    mark_fired(scope)
                self._statement(evolve(scope, statement=statement.about), statement)

    def _statement(self, scope: Scope, node: Stmt) -> None:
        match node:
            case s.LetStmt():
                raise AssertionError("`run` takes it, since it changes the scope of what follows.")
            case s.IfStmt():
                cases = [(b.condition, partial(self.run, block=b.body)) for b in node.branches]
                first_true(scope, cases, partial(self.run, block=node.otherwise), narrowing=False)
            case s.ForStmt():
                self._for(scope, node)
            case s.WhileStmt():
                self._while(scope, node)
            case s.AsStmt():
                player = _seated(scope, scope.value(node.player), node.player.span)
                self.run(scope.bind({ME: player}), node.body)
            case s.DoStmt():
                self._do(scope, node)
            case s.RollStmt():
                self.pause(scope, Wait(node.die, (), scope.rule))
                chance.take(scope, node.die, self.action)
            case s.PlayStmt():
                self._play(scope, node)
            case s.AssignStmt():
                changes.assign(scope, node)
            case s.LayStmt():
                changes.lay(scope, node)
            case s.PutStmt():
                self._relocate(scope, EventKind.PUT, node.piece, node.tile or RESERVE)
            case s.PushStmt():
                moved = self._relocate(scope, EventKind.PUSHED, node.piece, node.tile or RESERVE)
                self.set_off(scope, moved)
            case s.DiscardStmt():
                self._relocate(scope, EventKind.DISCARDED, node.piece, GONE)
            case s.CollectStmt():
                item, amount = changes.collect(scope, node)
                with scope.code.when(amount > 0):
                    _gained(scope, item, amount)
                    self.set_off(scope, {"item": item, "amount": amount})
            case s.SpendStmt():
                item, amount = changes.spend(scope, node)
                with scope.code.when(amount > 0):
                    _gained(scope, item, 0 - amount)
            case s.AgainStmt():
                scope.code.set(scope.slots.again, scope.me)
                emit(scope, EventKind.AGAIN, scope.me)
            case s.EndTurnStmt():
                emit(scope, EventKind.CUT_SHORT, scope.me)
                scope.code.leave(self.turn_ends)
            case s.EliminateStmt():
                self._eliminate(scope, scope.code.hold(scope.required(node.player)))
            case s.WinStmt():
                self._win(scope, node.winners)
            case s.TieStmt():
                self.finish(scope, TIED)
            case _:
                assert_never(node)

    def _for(self, scope: Scope, node: s.ForStmt) -> None:
        if isinstance(node.items, NumberRange):
            scope.each(
                node.items, lambda number: self.run(scope.bind({node.name: number}), node.body)
            )
            return
        with self.keeping():
            items = self.lasting(scope, node.items, node.body)
            assert isinstance(items, ListRef)
            with scope.for_range(0, scope.code.hold(items.length), node.span) as index:
                element = self.held(scope, items.element(index), node.items.type.element)
                self.run(scope.bind({node.name: element}), node.body)

    def _while(self, scope: Scope, node: s.WhileStmt) -> None:
        inner = evolve(scope, while_loop=(scope.rule, node.span))
        with (
            repetition.endless_loop_guard(scope, node.span) as guard,
            inner.loop(limits.STEPS, node.span) as ended,
        ):
            inner.tick(node.span)
            guard()
            scope.code.leave(ended, negate(inner.value(node.condition)))
            self.run(inner, node.body)

    def _do(self, scope: Scope, node: s.DoStmt) -> None:
        procedure = scope.context.ruleset.procedures[node.procedure]
        scope.context.module.grow()
        with self.keeping():
            given = zip(procedure.parameters, node.args, strict=True)
            names = {name: self.lasting(scope, arg, (node,)) for (name, _), arg in given}
            inner = evolve(scope, inlined=(*scope.inlined, node.procedure))
            self.run(inner.enter(names), procedure.body)
            self.fire(inner, After(node.procedure), names)

    def _relocate(
        self, scope: Scope, event: EventKind, moved: Expression, to: Expression | int
    ) -> dict[str, Value]:
        """Gives the names that a rule about it sees."""
        piece = self.piece(scope, scope.required(moved))
        place = scope.code.hold(to if isinstance(to, int) else scope.required(to))
        origin = relocate(scope, piece, place)
        emit(scope, event, piece, origin, place)
        return {"piece": piece, "origin": scope.code.hold(greatest(origin, 0)), "tile": place}

    def _eliminate(self, scope: Scope, player: Expr) -> None:
        code, out, players = scope.code, scope.slots.out, scope.context.players
        with code.when(both(player <= players, scope.is_in(player))):
            code.set(out, out | (const(1) << player))
            emit(scope, EventKind.OUT, player)
            with code.when(out.eq(2 ** (players + 1) - 2)):
                self.finish(scope, WON)

    def _win(self, scope: Scope, players: Expression) -> None:
        code, winners = scope.code, scope.code.variable(0)

        def add(player: Expr) -> None:
            code.set(winners, winners | (const(1) << _seated(scope, player, players.span)))

        scope.each_single(players, add)
        code.set(scope.slots.winners, winners)
        self.finish(scope, WON)

    def _play(self, scope: Scope, node: s.PlayStmt) -> None:
        unit, code = scope.unit, scope.code
        moves = unit.ruleset.offered(node.moves)

        def decide() -> None:
            mark_fired(scope)
            needs = legal_actions.generators(unit, node.moves)
            self.pause(scope, Wait("", tuple(moves), scope.rule), needs)
            chosen = code.hold(self.action >> MOVE_SHIFT) if len(moves) > 1 else None
            for move in moves:
                with code.when(
                    1 if chosen is None else chosen.eq(encoding(unit, move.name).number)
                ):
                    self._carry_out(scope, move)

        def go_without() -> None:
            with code.when(scope.is_in(scope.me)):
                emit(scope, EventKind.NO_ACTION, scope.me)
                self.run(scope, node.otherwise)

        scope.tick(node.span, CALL_STEPS)
        listing = legal_actions.action_list(unit).eager
        code.if_else(
            legal_actions.any_action(scope, node.moves, scope.me, listing), decide, go_without
        )

    def _carry_out(self, scope: Scope, move: Move) -> None:
        unit, code = scope.unit, scope.code
        if unit.effects.move_may_wait(move) or not unit.switches.shared_moves:
            actions.carry_out(self, scope, move)
            return
        result = code.call(_move_function(unit, move, self.in_turn), scope.me, self.action)
        code.leave(self.turn_ends, result.eq(TURN_ENDS))
        with code.when(result.eq(GAME_ENDS)):
            code.return_(GAME_ENDS)


@memoised
def _move_function(unit: Unit, move: Move, in_turn: bool) -> Function:
    scope = evolve(new_scope(unit), statement=s.PlayStmt.about)
    me = scope.code.parameter(between(1, unit.players))
    runner = StatementLowering(scope.code.parameter(), in_turn=in_turn)
    with scope.code.block() as runner.turn_ends:
        actions.carry_out(runner, scope.bind({ME: me}), move)
        scope.code.return_()
    scope.code.return_(TURN_ENDS)
    assert not runner.waits, "This move was taken never to wait."
    return scope.code.function()


def _gained(scope: Scope, item: Expr, amount: Expr) -> None:
    mark_fired(scope)
    emit(scope, EventKind.GAINED, scope.me, item, amount)


def _seated(scope: Scope, player: Expr, span: Span) -> Expr:
    def message(colour: int) -> str:
        return f"nobody plays {scope.context.config.text(types.PLAYER, colour)} in this game."

    fault = scope.fault("not-playing", message, span, "Test it first with `in seats`.")
    return check(scope.not_none(player, types.PLAYER, span), 1, scope.context.players, fault)

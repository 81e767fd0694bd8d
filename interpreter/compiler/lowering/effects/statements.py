"""Lowers each kind of statement."""

from collections.abc import Mapping
from functools import partial
from typing import assert_never, cast

from attrs import evolve

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Memory,
    between,
    both,
    negate,
)
from rulelang.interpreter.compiler.ir.statements import Detail, Function, Note
from rulelang.interpreter.compiler.lowering.effects import (
    actions,
    chance,
    changes,
    dealing,
    items,
    placing,
    playing,
    repetition,
    revealing,
    saying,
    seats,
    subroutines,
)
from rulelang.interpreter.compiler.lowering.effects.runner import GAME_ENDS, TURN_ENDS, Runner
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.expressions.branching import first_true
from rulelang.interpreter.compiler.lowering.moves import questions
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.coverage import mark_reached
from rulelang.interpreter.compiler.lowering.state.event_log import emit, mark_fired
from rulelang.interpreter.compiler.lowering.state.happenings import happen
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value, in_table
from rulelang.interpreter.compiler.lowering.state.repeats import Parts, repeats
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE, RESERVE, TIED
from rulelang.interpreter.compiler.lowering.state.stretches import read_by, read_in
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import statements as s
from rulelang.model.events import After, EventKind, Trigger
from rulelang.model.expressions import ME, NumberRange
from rulelang.model.ruleset import Move, OnClause
from rulelang.model.statements import Stmt, Stmts


class StatementLowering(Runner):
    def run(self, scope: Scope, block: Stmts) -> None:
        if block:
            mark_reached(scope, block[0].span)
        with self.keeping():
            index, passages = 0, repeats(scope.context).passages
            while index < len(block):
                statement, passage = block[index], passages.get(block[index])
                index += len(passage) if passage else 1
                if isinstance(statement, s.LetStmt):
                    value = self.lasting(scope, statement.value, block[index:])
                    scope = scope.bind({statement.name: value})
                elif passage:
                    self._call_passage(scope, passage)
                else:
                    self._where_needed(scope, statement)

    def _call_passage(self, scope: Scope, passage: Stmts) -> None:
        def write(own: Runner, inner: Scope) -> None:
            for statement in passage:
                cast(StatementLowering, own)._where_needed(inner, statement)

        reads = read_in(scope.unit, passage)
        subroutines.call(self, scope, passage, reads, write, waits=False, of_rule=True)

    def _where_needed(self, scope: Scope, node: Stmt) -> None:
        """A block that only says things and cannot fail is left out where nobody listens."""
        code, scope = scope.code, evolve(scope, statement=node.about)
        if node.about.fires:
            mark_fired(scope)
        if not scope.context.switches.silent_blocks or not saying.only_says(node):
            self._statement(scope, node)
            return
        before = code.hazards, code.ticks
        with code.capture() as body:
            self._statement(scope, node)
        is_safe = (code.hazards, code.ticks) == before
        code.add(*([Note(Detail.HAPPENINGS, tuple(body))] if is_safe else body))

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
                player = seats.seated(scope, scope.value(node.player), node.player.span)
                self.run(scope.bind({ME: player}), node.body)
            case s.DoStmt():
                self._do(scope, node)
            case s.RollStmt():
                has_cards = bool(scope.context.ruleset.dice[node.die].cards)
                self._roll(evolve(scope, halfway=scope.landing) if has_cards else scope, node)
            case s.AdjustStmt():
                chance.adjust(scope, node)
            case s.ChooseStmt():
                self._choose(evolve(scope, halfway=scope.landing), node)
            case s.MayStmt():
                self._may(evolve(scope, halfway=scope.landing), node)
            case s.PlayStmt():
                playing.play(self, scope, node)
            case s.RevealStmt():
                revealing.reveal(scope, node)
            case s.AssignStmt():
                changes.assign(scope, node)
            case s.LayStmt():
                changes.lay(scope, node)
            case s.PutStmt():
                placing.put(self, scope, EventKind.PUT, node.piece, node.tile or RESERVE)
            case s.PushStmt():
                moved = placing.put(self, scope, EventKind.PUSHED, node.piece, node.tile or RESERVE)
                self.set_off(scope, moved)
            case s.DiscardStmt():
                placing.put(self, scope, EventKind.DISCARDED, node.piece, GONE)
            case s.CollectStmt():
                item, amount = items.collect(scope, node)
                with scope.code.when(amount > 0):
                    _gained(scope, item, amount)
                    self.set_off(scope, {"item": item, "amount": amount})
            case s.SpendStmt():
                item, amount = items.spend(scope, node)
                with scope.code.when(amount > 0):
                    _gained(scope, item, 0 - amount)
            case s.SwapStmt():
                placing.swap(scope, node)
            case s.DealStmt():
                dealing.deal(self, scope, node)
            case s.TurnStmt():
                placing.turn_over(scope, node)
            case s.ArrangeStmt():
                placing.arrange(scope, node)
            case s.GiveStmt() | s.TakeStmt():
                items.transfer(scope, node)
            case s.SayStmt():
                saying.say(scope, node)
            case s.SkipStmt():
                seats.skip(scope, node.players, node.span)
            case s.FinishStmt():
                seats.finish(self, scope, node.players)
            case s.AgainStmt():
                scope.code.set(scope.slots.again, scope.me)
                emit(scope, EventKind.AGAIN, scope.me)
            case s.EndTurnStmt():
                emit(scope, EventKind.CUT_SHORT, scope.me)
                scope.code.leave(self.turn_ends)
            case s.EliminateStmt():
                seats.eliminate(self, scope, scope.code.hold(scope.required(node.player)))
            case s.WinStmt():
                seats.win(self, scope, node.winners)
            case s.TieStmt():
                self.end_game(scope, TIED)
            case _:
                assert_never(node)

    def _for(self, scope: Scope, node: s.ForStmt) -> None:
        if isinstance(node.items, NumberRange):
            scope.each(
                node.items, lambda number: self.run(scope.bind({node.name: number}), node.body)
            )
            return
        with self.keeping():
            taken = self.lasting(scope, node.items, node.body)
            assert isinstance(taken, ListRef)
            with scope.for_range(0, scope.code.hold(taken.length), node.span) as index:
                element = self.held(scope, taken.element(index), node.items.type.element)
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
        scope.code.use()
        with self.keeping():
            given = zip(procedure.parameters, node.args, strict=True)
            names = {name: self.lasting(scope, arg, (node,)) for (name, _), arg in given}
            inner = evolve(scope, inlined=(*scope.inlined, node.procedure))
            if repeats(scope.context).calls_procedure(node.procedure):
                subroutines.call(
                    self,
                    inner.enter(names),
                    node.procedure,
                    dict(procedure.parameters),
                    lambda runner, own: runner.run(own, procedure.body),
                    waits=scope.context.effects.procedure_may_wait(node.procedure),
                    of_rule=True,
                )
            else:
                self.run(inner.enter(names), procedure.body)
            self.fire(inner, After(node.procedure), names)

    def fire(
        self, scope: Scope, trigger: Trigger | After, names: Mapping[str, Value], move: str = ""
    ) -> None:
        if handlers := tuple(scope.context.ruleset.handlers(trigger, move)):
            _run_parts(self, scope, repeats(scope.context).parts(handlers), names)

    def _roll(self, scope: Scope, node: s.RollStmt) -> None:
        with scope.code.when(chance.pick_up(scope, node)):
            if self.ends_trial(scope):
                return
            self.pause(scope, Wait(node.die, (), scope.rule))
            chance.take(scope, node.die, self.action)
            if not scope.context.ruleset.look(node.die).quiet:
                happen(scope)
            if node.die not in scope.rolling:
                self.fire(evolve(scope, rolling=scope.rolling | {node.die}), After(node.die), {})
                self.run(scope, node.effect)

    def _choose(self, scope: Scope, node: s.ChooseStmt) -> None:
        options = questions.options(scope, node)
        with scope.code.when(both(options.length > 0, scope.is_in(scope.me))):
            if (answer := self._ask(scope, node, options)) is not None:
                chosen = self.held(scope, answer, node.items.type.element)
                self.run(scope.bind({node.name: chosen}), node.body)

    def _may(self, scope: Scope, node: s.MayStmt) -> None:
        code = scope.code
        options = in_table(scope.context.module.tables, (questions.YES, questions.NO), 1)
        with code.when(scope.is_in(scope.me)):
            is_yes = code.variable(scope.value(node.condition) if node.condition else 1, TRUTH)
            with code.when(is_yes if node.condition else 1):
                if (answer := self._ask(scope, node, options)) is not None:
                    code.set(is_yes, answer.eq(questions.YES))
            if node.condition or not scope.trial:
                blocks = () if scope.trial else node.body, node.otherwise
                code.if_else(is_yes, *(partial(self.run, scope, block) for block in blocks))

    def _ask(self, scope: Scope, node: s.ChooseStmt | s.MayStmt, options: ListRef) -> Expr | None:
        if self.ends_trial(scope):
            return None
        asked = questions.asking(scope, node, options)
        mark_fired(scope)
        with scope.code.when(action_list(scope.unit).eager):
            questions.list_answers(scope, asked, options)
        with self.keeping():
            if options.memory == Memory.WORK:
                self.keep_list(options, asked.question.type)
            self.pause(scope, Wait("", (), scope.rule, asked))
        return asked.answer(self.action)

    def carry_out(self, scope: Scope, move: Move) -> None:
        unit, code = scope.unit, scope.code
        waits, write = unit.effects.move_may_wait(move), partial(actions.carry_out, move=move)
        if waits and repeats(unit).calls_move(move):
            subroutines.call(self, scope, move, {}, write, waits=True)
            return
        if waits or not unit.switches.shared_moves:
            write(self, scope)
            return
        result = code.call(move_function(unit, move, self.in_turn, False)[0], scope.me, self.action)
        code.leave(self.turn_ends, result.eq(TURN_ENDS))
        with code.when(result.eq(GAME_ENDS)):
            code.return_(GAME_ENDS)


def _run_parts(runner: Runner, scope: Scope, parts: Parts, names: Mapping[str, Value]) -> None:
    for clauses, is_called in parts:
        handlers = cast(tuple[OnClause, ...], clauses)
        if is_called:
            _call_rules(runner, scope.enter(names), handlers)
        else:
            runner.run_rules(scope, handlers, names)


def _call_rules(runner: Runner, scope: Scope, handlers: tuple[OnClause, ...]) -> None:
    def write(own: Runner, inner: Scope) -> None:
        _run_parts(own, inner, repeats(scope.unit).inner_parts(handlers), inner.names)

    reads, waits = read_by(scope.unit, handlers), scope.unit.effects.any_may_wait(handlers)
    subroutines.call(runner, scope, handlers, reads, write, waits=waits)


@memoised
def move_function(unit: Unit, move: Move, in_turn: bool, trial: bool) -> tuple[Function, bool]:
    """A function that carries out an action for a player, and whether it can fail."""
    scope = evolve(new_scope(unit), statement=s.PlayStmt.about, ahead=trial, trial=trial)
    me = scope.code.parameter(between(1, unit.players))
    runner = StatementLowering(scope.code.parameter(), in_turn=in_turn)
    with scope.code.block() as runner.turn_ends:
        actions.carry_out(runner, scope.bind({ME: me}), move)
        scope.code.return_()
    scope.code.return_(TURN_ENDS)
    assert not runner.has_paused, "This move was taken never to wait."
    return scope.code.function(), bool(scope.code.hazards)


def _gained(scope: Scope, item: Expr, amount: Expr) -> None:
    mark_fired(scope)
    emit(scope, EventKind.GAINED, scope.me, item, amount)

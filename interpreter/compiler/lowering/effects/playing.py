"""Lowers `play`, for one player or for all `together`."""

from functools import partial

from rulelang.interpreter.compiler.ir.expressions import WIDE, Expr, between, const
from rulelang.interpreter.compiler.lowering.effects import autoplay, subroutines
from rulelang.interpreter.compiler.lowering.effects.runner import Runner
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, encoding
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.moves.waiving import blame_for_no_action
from rulelang.interpreter.compiler.lowering.state.event_log import emit, mark_fired
from rulelang.interpreter.compiler.lowering.state.happenings import happen
from rulelang.interpreter.compiler.lowering.state.repeats import repeats
from rulelang.interpreter.compiler.lowering.state.scope import CALL_STEPS, Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import EventKind
from rulelang.model.expressions import ME
from rulelang.model.statements import PlayStmt


def play(runner: Runner, scope: Scope, node: PlayStmt) -> None:
    def decide() -> None:
        if _decided(runner, scope, node):
            _carry_out_any(runner, scope, node)

    if node.together:
        _play_together(runner, scope, node)
    else:
        scope.code.if_else(_has_action(scope, node), decide, lambda: _pass(runner, scope, node))


def _play_together(runner: Runner, scope: Scope, node: PlayStmt) -> None:
    """The actions wait in the frame, where no rule can read them, until all have decided."""
    code, seats = scope.code, scope.unit.players + 1
    chosen = scope.work.region(seats, between(-1, WIDE))

    def act(own: Scope) -> None:
        with code.when(own.is_in(own.me)):
            emit(own, EventKind.PLAYED, own.me, runner.action)
            _carry_out_any(runner, own, node)

    with code.count(0, seats) as seat:
        code.set(chosen[seat], -1)
    with runner.keeping():
        runner.keep(chosen.start, seats)
        with code.count(1, seats) as seat:
            own = scope.bind({ME: seat})
            with code.when(_has_action(own, node)):
                if _decided(runner, own, node):
                    code.set(chosen[seat], runner.action)
        with code.count(1, seats) as seat:
            own = scope.bind({ME: seat})
            code.set(runner.action, chosen[seat])
            code.set(chosen[seat], -1)
            acts = const(0) if scope.trial else runner.action >= 0
            code.if_else(acts, partial(act, own), partial(_pass, runner, own, node))


def _decided(runner: Runner, scope: Scope, node: PlayStmt) -> bool:
    if runner.ends_trial(scope):
        return False
    mark_fired(scope)
    moves = tuple(scope.unit.ruleset.offered(node.moves))
    wait = Wait("", moves, scope.rule, together=node.together, named=node.moves)
    runner.pause(scope, wait, offers.generators(scope.unit, node.moves))
    return True


def _pass(runner: Runner, scope: Scope, node: PlayStmt) -> None:
    with scope.code.when(scope.is_in(scope.me)):
        emit(scope, EventKind.NO_ACTION, scope.me)
        if not node.together:
            blame_for_no_action(scope, node.moves)
        runner.run(scope, node.otherwise)


def _carry_out_any(runner: Runner, scope: Scope, node: PlayStmt) -> None:
    unit, write = scope.unit, partial(_carry_out_chosen, names=node.moves)
    happen(scope)
    if repeats(unit).calls_offer(node.moves):
        waits = _may_wait(unit, node.moves)
        subroutines.call(runner, scope, node.moves, {}, write, waits=waits)
    else:
        write(runner, scope)


def _carry_out_chosen(runner: Runner, scope: Scope, names: tuple[str, ...]) -> None:
    unit, code = scope.unit, scope.code
    moves, before, largest = unit.ruleset.offered(names), code.size, code.size
    chosen = code.hold(runner.action >> MOVE_SHIFT) if len(moves) > 1 else None
    for move in moves:
        code.size = before  # Only one of them runs.
        with code.when(1 if chosen is None else chosen.eq(encoding(unit, move.name).number)):
            runner.carry_out(scope, move)
        largest = max(largest, code.size)
    code.size = largest


@memoised
def _may_wait(unit: Unit, names: tuple[str, ...]) -> bool:
    return any(map(unit.effects.move_may_wait, unit.ruleset.offered(names)))


def _has_action(scope: Scope, node: PlayStmt) -> Expr:
    scope.tick(node.span, CALL_STEPS)
    if autoplay.is_possible(scope.unit) and not scope.trial:
        return autoplay.has_action(scope, node.moves)
    listing = const(0) if scope.trial else action_list(scope.unit).eager
    return offers.any_action(scope, node.moves, scope.me, listing)

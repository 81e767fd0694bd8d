"""Calls a `do`, a stretch of rules or a move, instead of writing out its statements.

One that can wait has frames of its own. It returns at each pause, its callers pause in turn, and
the next action comes down through them all.
"""

from collections.abc import Callable, Hashable

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import ANY, Expr, between
from rulelang.interpreter.compiler.ir.pauses import PAUSED
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects.runner import GAME_ENDS, TURN_ENDS, Runner
from rulelang.interpreter.compiler.lowering.effects.waiting import pauses
from rulelang.interpreter.compiler.lowering.state.calling import (
    Locals,
    Shared,
    for_any_rule,
    shared,
)
from rulelang.interpreter.compiler.lowering.state.faults import BORROWED
from rulelang.interpreter.compiler.lowering.state.happenings import happenings
from rulelang.interpreter.compiler.lowering.state.scope import HAPPENING, LENT, REASON, Scope

_ACTION = "*action"


def call(
    runner: Runner,
    scope: Scope,
    thing: Hashable,
    reads: Locals,
    write: Callable[[Runner, Scope], None],
    *,
    waits: bool,
    of_rule: bool = False,
) -> None:
    """`thing` tells what `write` writes. If `of_rule`, that runs as part of the scope's rule."""
    waits = waits and not scope.trial
    pieces = tuple(n for n in reads if waits and scope.names.get(n) in runner.piece_registers)

    def function(inner: Scope) -> Function:
        code = inner.code
        own = type(runner)(inner.scalar(_ACTION), in_turn=runner.in_turn)
        own.piece_registers.update(map(inner.scalar, pieces))
        with code.capture() as body:
            with code.block() as own.turn_ends:
                write(own, inner.without([_ACTION]))
                code.return_()
            code.return_(TURN_ENDS)
        if waits:
            return pauses(scope.unit).callee(code, tuple(body), own.saved_pieces)
        code.add(*body)
        return code.function()

    # Where it waits, the rule is part of what the pause is, so each rule has its own function.
    given = (scope if waits else _lending(scope)) if of_rule else for_any_rule(scope)
    given = evolve(given, names={**given.names, _ACTION: runner.action.within(ANY)})
    found = shared(given, (thing, runner.in_turn, pieces), {_ACTION: None, **reads}, function)
    if found is None:
        write(runner, scope)
        return
    result = _called(runner, scope, found, found.arguments(given)[1:], waits)
    scope.code.leave(runner.turn_ends, result.eq(TURN_ENDS))
    with scope.code.when(result.eq(GAME_ENDS)):
        scope.code.return_(GAME_ENDS)


def _lending(scope: Scope) -> Scope:
    unit, site = scope.unit, scope.happening_site
    sites, reasons = len(happenings(unit).sites), len(unit.config.reasons)
    hold = scope.code.variable
    names = {REASON: hold(scope.reason, between(0, reasons - 1))}
    names |= {HAPPENING: hold(site, between(1, sites))} if scope.happening else {}
    happening = LENT if scope.happening else 0
    return evolve(scope, rule=BORROWED, happening=happening, names={**scope.names, **names})


def _called(
    runner: Runner, scope: Scope, found: Shared[Function], args: list[Expr], waits: bool
) -> Expr:
    code = scope.code
    if not waits:
        found.announce(scope)
        return code.call(found.made, runner.action, *args)
    # The callee has saved those that it needs, so these are cleared and take no room in a frame.
    args = [code.variable(arg) for arg in args]
    with code.loop() as done:
        found.announce(scope)
        result = code.call(found.made, runner.action, *args)
        code.leave(done, result.ne(PAUSED))
        runner.pause_within(scope, found.made)
        for arg in args:
            code.set(arg, 0)
    return result

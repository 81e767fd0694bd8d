"""Lets random play go on through each roll and decision, without leaving the game's function.

It is the same function, with others in the place of those that lowering/effects/autoplay.py marks.
So it keeps the same frames, and can start and stop at any pause.
"""

from typing import Protocol

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, below, between, both, const
from rulelang.interpreter.compiler.ir.rewriting import with_calls
from rulelang.interpreter.compiler.ir.statements import Call, Function, walk
from rulelang.interpreter.compiler.lowering.effects import (
    autoplay,
    chance,
    dealing,
    game_loop,
    repetition,
)
from rulelang.interpreter.compiler.lowering.effects.autoplay import NO_ACTION, Offer, Stop
from rulelang.interpreter.compiler.lowering.effects.runner import DEAL
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising import drawing
from rulelang.interpreter.compiler.optimising.drawing import RANDOM


class Pilot(Protocol):
    """Where the random numbers come from, and when to stop. It is hashable."""

    def goes_on(self, unit: Unit) -> Expr: ...

    def luck(self, unit: Unit, *, is_roll: bool) -> Expr:
        """The random number of the next step. It may be asked for a decision that is not taken."""

    def took(self, unit: Unit, code: Builder, action: Expr, *, is_roll: bool) -> None:
        """The seat is in `slots.actor`, and the budget of the last step is still as it was left."""


def fused(unit: Unit, pilot: Pilot) -> Function:
    """`advance`, which then goes on at random for as long as the pilot says.

    The caller sets `eager`. The action list means nothing afterwards.
    """
    assert is_fused(unit)
    return _piloted(unit, game_loop.state_machine(unit).advance, pilot)


@memoised
def play_on(unit: Unit, pilot: Pilot) -> Function:
    """`fused`, from a pause, with the first action taken at random too."""
    code = unit.emitter()
    action = code.register()

    def take(choose: Function, *, is_roll: bool) -> None:
        code.set(action, code.call(choose, pilot.luck(unit, is_roll=is_roll)))
        pilot.took(unit, code, action, is_roll=is_roll)

    code.if_else(
        game_loop.is_chance(unit),
        lambda: take(game_loop.roll(unit), is_roll=True),
        lambda: take(decision(unit), is_roll=False),
    )
    code.call(fused(unit, pilot), action)
    return code.function()


def is_fused(unit: Unit) -> bool:
    return unit.switches.fusing and autoplay.is_possible(unit)


def is_drawn(unit: Unit) -> bool:
    """Whether a random player's `decision` is ever other than an index into the action list."""
    waits = game_loop.state_machine(unit).waits.values()
    return not all(drawing.is_listed(unit, _names(wait)) for wait in waits if wait.moves)


@memoised
def decision(unit: Unit) -> Function:
    """At a decision, takes a random number, and gives the action that `fused` would take."""
    assert autoplay.is_possible(unit)
    scope, game, listed = new_scope(unit), game_loop.state_machine(unit), action_list(unit)
    code, slots = scope.code, unit.slots
    random = code.parameter(RANDOM)
    with_budget(scope)
    for number, wait in game.waits.items():
        with code.when(slots.waiting.eq(number)):
            if wait.moves:
                draw = quickened(unit, drawing.draw(unit, _names(wait)))
                code.return_(code.call(draw, slots.actor, random))
            elif wait.asking:
                game_loop.list_answers(scope, game, number)
                code.return_(listed.actions[below(random, listed.count)])
    return code.function()


def _names(wait: Wait) -> tuple[str, ...]:
    return tuple(move.name for move in wait.moves)


@memoised
def quickened(unit: Unit, function: Function) -> Function:
    """The same function, with each `can` answered from sets. No rule may be waived in it."""
    return with_calls(function, lambda call: _asked(unit, call) or quickened(unit, call.function))


def _asked(unit: Unit, call: Call) -> Function | None:
    generator = offers.plain_generators(unit).get(call.function)
    if not (generator and unit.slots.occupancy and call.args[-1] == const(0)):
        return None
    return quickened(unit, drawing.any_by_sets(unit, *generator, call.function))


@memoised
def _piloted(unit: Unit, function: Function, pilot: Pilot) -> Function:
    def callee(call: Call) -> Function:
        match autoplay.roles(unit).get(call.function):
            case Stop() as stop:
                return _go_on(unit, stop, pilot)
            case Offer(moves):
                return _draw_ahead(unit, moves, pilot)
        if _can_stop(unit, call.function):
            return _piloted(unit, call.function, pilot)
        return _asked(unit, call) or quickened(unit, call.function)

    return with_calls(function, callee)


@memoised
def _can_stop(unit: Unit, function: Function) -> bool:
    calls = (statement for statement in walk(function.body) if isinstance(statement, Call))
    return function in autoplay.roles(unit) or any(_can_stop(unit, c.function) for c in calls)


@memoised
def _drawn(unit: Unit) -> Expr:
    return unit.module.work.slot()


@memoised
def _draw_ahead(unit: Unit, moves: tuple[str, ...], pilot: Pilot) -> Function:
    """To draw an action is the quickest way to learn that there is one."""
    scope = new_scope(unit)
    code = scope.code
    player = code.parameter(between(1, len(unit.ruleset.colours)))
    with code.when(both(player <= unit.players, scope.is_in(player))):
        draw, random = quickened(unit, drawing.draw(unit, moves)), pilot.luck(unit, is_roll=False)
        code.set(_drawn(unit), code.call(draw, player.narrowed(1, unit.players), random))
        code.return_(_drawn(unit).ne(NO_ACTION))
    return code.function()


@memoised
def _go_on(unit: Unit, stop: Stop, pilot: Pilot) -> Function:
    scope, listed, is_roll = new_scope(unit), action_list(unit), bool(stop.die)
    code = scope.code
    with code.when(pilot.goes_on(unit).eq(0)):
        code.return_(NO_ACTION)
    random = pilot.luck(unit, is_roll=is_roll)
    if stop.die == DEAL:
        action = code.call(dealing.dealer(unit).pick, random)
    elif stop.die:
        action = code.hold(chance.pick(scope, stop.die, code.hold(random)))
    else:
        action = code.hold(
            listed.actions[below(random, listed.count)] if stop.is_question else _drawn(unit)
        )
    pilot.took(unit, code, action, is_roll=is_roll)
    repetition.after_action(with_budget(scope))
    code.return_(action)
    return code.function()

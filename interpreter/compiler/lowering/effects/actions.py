"""Carries out an action: the move's own effects, what it passes, and each landing."""

from contextlib import nullcontext

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Expr, between, const, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail
from rulelang.interpreter.compiler.lowering.effects.runner import Runner
from rulelang.interpreter.compiler.lowering.moves import carrying, journeys
from rulelang.interpreter.compiler.lowering.moves.encoding import SET_OUT, STEPS, encoding
from rulelang.interpreter.compiler.lowering.state.coverage import mark_reached
from rulelang.interpreter.compiler.lowering.state.event_log import emit, mark_fired
from rulelang.interpreter.compiler.lowering.state.happenings import count_carry, count_move
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.stacks import lifted, relocate
from rulelang.model import types
from rulelang.model.events import After, EventKind, Trigger
from rulelang.model.ruleset import Move, Overshoot

_LANDING = 3
"""A landing is its tile, its heading, and the rule that carried the piece there."""


def carry_out(runner: Runner, scope: Scope, move: Move) -> None:
    unit = scope.unit
    names = encoding(unit, move.name).names(scope, runner.action)
    if move.has_piece:
        names["piece"] = runner.held(scope, names["piece"], types.PIECE)
    scope = evolve(scope.enter(names, move.name), happening=0)
    mark_fired(scope)
    mark_reached(scope, move.span)
    count_move(scope, move.name)
    with runner.keeping():
        for some in names.values():
            if isinstance(some, ListRef):
                runner.keep(some.at.number, some.shape.width)
        with runner.keeping():
            scope = _travel(runner, scope, move)
        runner.fire(scope, After(move.name), scope.names, move.name)


def _travel(runner: Runner, scope: Scope, move: Move) -> Scope:
    """Gives the scope of the last landing."""
    carried = scope.unit.ruleset.carries(move.name)
    landings = _find_landings(runner, evolve(scope, ahead=True), move) if carried else None
    runner.run(scope, move.effect)
    if STEPS in scope.names:
        _pass(runner, scope, move)
    if landings:
        return _land_on_each(runner, scope, move, *landings)
    if move.lands:
        _land(runner, scope, move, const(0))
    return scope


def _find_landings(runner: Runner, scope: Scope, move: Move) -> tuple[Region, Expr]:
    """They are found before any effect runs, just as they were when the action was judged."""
    unit, code = scope.unit, scope.code
    most = carrying.most_landings(scope, move)
    landings = scope.work.region(_LANDING * most)
    if unit.effects.move_may_wait(move):
        runner.keep(landings.start, landings.size)
        with code.count(0, landings.size) as index:
            code.set(landings[index], 0)
    count = code.variable(0, between(0, most))

    def record(here: Scope, carrier: Expr) -> None:
        for offset, value in enumerate([here.scalar("tile"), here.scalar("heading"), carrier]):
            code.set(landings[count.narrowed(0, most - 1) * _LANDING + offset], value)
        code.increase(count)

    is_unseen = carrying.is_blind(unit, move) and not unit.switches.instrumented
    with nullcontext() if is_unseen else lifted(scope, scope.scalar("piece")):
        carrying.each_landing(scope, move, record, lambda: None)
    return landings, count


def _pass(runner: Runner, scope: Scope, move: Move) -> None:
    def passing(tile: Expr, heading: Expr) -> None:
        runner.fire(
            scope, Trigger.PASSING, {**scope.names, "tile": tile, "heading": heading}, move.name
        )

    steps = scope.scalar(STEPS)
    # The steps are those really taken, so the end of a track is never met.
    exact = evolve(move, overshoot=Overshoot.BLOCK) if move.overshoot is Overshoot.STOP else move
    walk = journeys.StraightWalk(scope, exact, passing, lambda *_: None)
    walk.write(scope.scalar("origin"), scope.scalar(SET_OUT), steps, steps)


def _land_on_each(runner: Runner, scope: Scope, move: Move, landings: Region, count: Expr) -> Scope:
    unit, code = scope.unit, scope.code
    tile = code.variable(scope.scalar("tile"), between(1, unit.places))
    heading = code.variable(0, unit.config.domain(types.DIRECTION))
    scope = scope.bind({"tile": tile, "heading": heading})
    with code.count(0, count) as index:
        code.set(tile, landings[index * _LANDING])
        code.set(heading, landings[index * _LANDING + 1])
        carrier = landings[index * _LANDING + 2].within(between(0, len(unit.config.reasons) - 1))
        _land(runner, scope, move, code.hold(carrier))
    return scope


def _land(runner: Runner, scope: Scope, move: Move, carrier: Expr) -> None:
    """A piece that an earlier effect has discarded lands no more."""
    piece, tile = scope.scalar("piece"), scope.scalar("tile")
    with scope.code.when(scope.slots.place[piece].ne(GONE)):
        origin = relocate(scope, piece, tile)
        reason = select(carrier.eq(0), scope.unit.config.reason_numbers[move.name], carrier)
        mark_fired(scope, reason)
        count_carry(scope, move.name, carrier)
        with scope.code.note(Detail.EVENTS):
            scope.code.if_else(
                carrier.eq(0),
                lambda: emit(scope, EventKind.LANDED, piece, origin, tile, reason=reason),
                lambda: emit(scope, EventKind.CARRIED, piece, origin, tile, reason=reason),
            )
        runner.fire(evolve(scope, landing=True), Trigger.LANDING, scope.names, move.name)

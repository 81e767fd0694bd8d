"""Carries out an action: the move's own effects, what it passes, and each landing."""

from typing import TYPE_CHECKING

from attrs import evolve

from rulelang.interpreter.compiler.ir.expressions import Expr, between, const, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering import journeys
from rulelang.interpreter.compiler.lowering.encoding import SET_OUT, STEPS, encoding
from rulelang.interpreter.compiler.lowering.notes import mark_fired, report
from rulelang.interpreter.compiler.lowering.scope import Scope
from rulelang.interpreter.compiler.lowering.slots import GONE
from rulelang.interpreter.compiler.lowering.stacks import lifted, relocate
from rulelang.interpreter.compiler.lowering.waiting import move_may_pause
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Move

if TYPE_CHECKING:
    from rulelang.interpreter.compiler.lowering.effects import Effects

_LANDING = 3
"""A landing is its tile, its heading, and the rule that carried the piece there."""


def carry_out(effects: "Effects", scope: Scope, move: Move) -> None:
    program = scope.program
    names = {"heading": const(0)} | encoding(program, move.name).unpack(effects.action)
    if move.has_piece:
        names["piece"] = effects.piece(scope, names["piece"])
    scope = scope.afresh(names, move.name)
    mark_fired(scope)
    with effects.keeping():
        carried = program.ruleset.clauses("carry", "landing", move.name)
        landings = _find_landings(effects, scope, move) if carried else None
        effects.run(scope, move.effect)
        if STEPS in names:
            _pass(effects, scope, move)
        if landings:
            scope = _land_on_each(effects, scope, move, *landings)
        elif move.lands:
            _land(effects, scope, move, const(0))
    effects.fire(scope, f"after {move.name}", scope.names, move.name)


def _find_landings(effects: "Effects", scope: Scope, move: Move) -> tuple[Region, Expr]:
    """They are found before any effect runs, just as they were when the action was judged."""
    program, code = scope.program, scope.code
    most = journeys.most_landings(scope, move)
    landings = scope.work.region(_LANDING * most)
    if move_may_pause(program, move):
        effects.keep(landings.start, landings.size)
        with code.count(0, landings.size) as index:
            code.set(landings[index], 0)
    count = code.variable(0, between(0, most))

    def record(here: Scope, carrier: Expr) -> None:
        for offset, value in enumerate([here.scalar("tile"), here.scalar("heading"), carrier]):
            code.set(landings[count.narrowed(0, most - 1) * _LANDING + offset], value)
        code.increase(count)

    with lifted(scope, scope.scalar("piece")):
        journeys.each_landing(scope, move, record, lambda: None)
    return landings, count


def _pass(effects: "Effects", scope: Scope, move: Move) -> None:
    def passing(tile: Expr, heading: Expr) -> None:
        effects.fire(scope, "passing", {**scope.names, "tile": tile, "heading": heading}, move.name)

    steps = scope.scalar(STEPS)
    # The steps are those really taken, so the end of a track is never met.
    exact = evolve(move, overshoot="bounce" if move.overshoot == "bounce" else "block")
    walk = journeys.Walk(scope, exact, passing, lambda *_: None)
    walk.write(scope.scalar("origin"), scope.scalar(SET_OUT), steps, steps)


def _land_on_each(
    effects: "Effects", scope: Scope, move: Move, landings: Region, count: Expr
) -> Scope:
    """Gives the scope of the last landing."""
    program, code = scope.program, scope.code
    tile = code.variable(scope.scalar("tile"), between(1, program.tiles))
    heading = code.variable(0, program.domain(types.DIRECTION))
    scope = scope.bind({"tile": tile, "heading": heading})
    with code.count(0, count) as index:
        code.set(tile, landings[index * _LANDING])
        code.set(heading, landings[index * _LANDING + 1])
        carrier = landings[index * _LANDING + 2].within(between(0, len(program.reasons) - 1))
        _land(effects, scope, move, code.hold(carrier))
    return scope


def _land(effects: "Effects", scope: Scope, move: Move, carrier: Expr) -> None:
    """A piece that an earlier effect has discarded lands no more."""
    piece, tile = scope.scalar("piece"), scope.scalar("tile")
    with scope.code.when(scope.slots.place[piece].ne(GONE)):
        origin = relocate(scope, piece, tile)
        reason = select(carrier.eq(0), scope.program.reason_numbers[move.name], carrier)
        mark_fired(scope, reason)
        kind = select(carrier.eq(0), EventKind.LANDED, EventKind.CARRIED)
        report(scope, kind, piece, origin, tile, reason=reason)
        effects.fire(scope, "landing", scope.names, move.name)

"""Lowers the statements that say who is still in, who misses a turn, and who wins."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulelang import limits
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.ir.expressions import Expr, between, both, check, const
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.effects.runner import Runner, still_in
from rulelang.interpreter.compiler.lowering.state.event_log import emit
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import WON
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.expressions import Expression


def seated(scope: Scope, player: Expr, span: Span) -> Expr:
    def message(colour: int) -> str:
        return f"nobody plays {scope.context.config.text(types.PLAYER, colour)} in this game."

    fault = scope.fault("not-playing", message, span, "Test it first with `in seats`.")
    return check(scope.not_none(player, types.PLAYER, span), 1, scope.context.players, fault)


def win(runner: Runner, scope: Scope, players: Expression) -> None:
    scope.code.set(scope.slots.winners, as_bits(scope, players))
    runner.end_game(scope, WON)


def eliminate(runner: Runner, scope: Scope, player: Expr) -> None:
    code, out, players = scope.code, scope.slots.out, scope.context.players
    with code.when(both(player <= players, scope.is_in(player))):
        code.set(out, out | (const(1) << player))
        emit(scope, EventKind.OUT, player)
        if scope.slots.ranks:
            _end_if_all_are_placed(runner, scope, scope.slots.ranks)
        with code.when(out.eq(2 ** (players + 1) - 2)):
            runner.end_game(scope, WON)


def finish(runner: Runner, scope: Scope, players: Expression) -> None:
    code, out, ranks = scope.code, scope.slots.out, scope.slots.ranks
    assert ranks, "Nobody was taken ever to finish."
    bits, place = as_bits(scope, players), _next_place(scope, ranks)
    with _each_still_in(scope, bits) as seat:
        code.set(ranks[seat], place)
        code.set(out, out | (const(1) << seat))
        emit(scope, EventKind.FINISHED, seat, place)
    _end_if_all_are_placed(runner, scope, ranks)


def skip(scope: Scope, players: Expression, span: Span) -> None:
    skips = scope.slots.skips
    assert skips, "Nobody was taken ever to miss a turn."
    too_many = scope.past_limit("this makes a player miss", limits.SKIPS, "turns", span)
    with _each_still_in(scope, as_bits(scope, players)) as seat:
        scope.code.set(skips[seat], check(skips[seat] + 1, 1, limits.SKIPS, too_many))
        emit(scope, EventKind.SKIPPED, seat)


def pass_over_skips(scope: Scope) -> None:
    """The turn has come to a player, and goes on until it comes to one who need not miss it."""
    code, turn, skips = scope.code, scope.slots.turn, scope.slots.skips
    if skips:
        with code.loop() as found:
            code.leave(found, skips[turn].eq(0))
            code.increase(skips[turn], -1)
            emit(scope, EventKind.MISSED, turn)
            code.set(turn, still_in(scope, turn % scope.context.players + 1))


def as_bits(scope: Scope, players: Expression) -> Expr:
    code, bits = scope.code, scope.code.variable(0)

    def add(player: Expr) -> None:
        code.set(bits, bits | (const(1) << seated(scope, player, players.span)))

    scope.each_single(players, add)
    return bits


@contextmanager
def _each_still_in(scope: Scope, bits: Expr) -> Iterator[Expr]:
    code = scope.code
    with (
        code.count(1, scope.context.players + 1) as seat,
        code.when(both((bits >> seat) & 1, scope.is_in(seat))),
    ):
        yield seat


def _next_place(scope: Scope, ranks: Region) -> Expr:
    place = scope.code.variable(1, between(1, scope.context.players + 1))
    with scope.code.count(1, scope.context.players + 1) as seat:
        scope.code.increase(place, ranks[seat].ne(0))
    return place


def _end_if_all_are_placed(runner: Runner, scope: Scope, ranks: Region) -> None:
    code, players, winners = scope.code, scope.context.players, scope.slots.winners
    place, left = _next_place(scope, ranks), code.hold((2 ** (players + 1) - 2) - scope.slots.out)
    with code.when(both(place > 1, (left & (left - 1)).eq(0))):
        with _each_still_in(scope, left) as seat:
            code.set(ranks[seat], place)
            emit(scope, EventKind.FINISHED, seat, place)
        with code.count(1, players + 1) as seat:
            code.set(winners, winners | (ranks[seat].eq(1) << seat))
        runner.end_game(scope, WON)

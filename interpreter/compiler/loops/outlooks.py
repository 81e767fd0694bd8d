"""Digests of what a seat gets from a position that is not in its log.

Where two games give it the same log and different digests, the ruleset may leak.
"""

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Operand,
    between,
    binary,
    both,
    const,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.meter import charge, metered
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.moves.generation import MoveGenerator, Stage
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.moves.offers import candidates
from rulelang.interpreter.compiler.lowering.secrets.actions import written, written_mask
from rulelang.interpreter.compiler.lowering.secrets.glimpses import mention
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET, Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.looks import Show
from rulelang.model.parts import Per

LEGAL, REFUSED, SHOWN = 0, 1, 2
"""Where each digest is. Every `show` has its own, from `SHOWN` on."""
_SUM = 2**60 - 1
_RECORD_STEPS = 2


@frozen
class Outlook:
    function: Function
    """Takes the seat. It also lists the actions, whoever is to act, and may spoil the position."""
    digests: Region


@memoised
def outlook(unit: Unit) -> Outlook:
    scope, shows = new_scope(unit), unit.ruleset.shows
    code, digests = scope.code, unit.module.work.region(SHOWN + len(shows))
    seat = code.parameter(between(0, unit.players))
    with code.count(0, digests.size) as index:
        code.set(digests[index], 0)
    decides = code.hold(
        both(unit.slots.waiting > 0, unit.slots.actor.eq(seat), game_loop.is_chance(unit).eq(0))
    )
    count = metered(unit, code, game_loop.list_actions(unit))
    with code.when(decides):
        with code.count(0, count.within(action_list(unit).count.range)) as index:
            _add(scope, digests[LEGAL], _text(scope, action_list(unit).actions[index]))
        _refused_ahead(scope, digests[REFUSED])
    for number, show in enumerate(shows, SHOWN):
        _figures(scope, show, seat, digests[number])
    with code.when(decides):
        _refused(scope, digests[REFUSED])
    return Outlook(code.function(), digests)


def _add(scope: Scope, digest: Expr, *numbers: Operand) -> None:
    """In a sum, since the order in which things are found follows the numbers of the pieces."""
    mixed = const(1)
    for number in numbers:
        mixed = binary("mix", mixed, number)
    scope.code.set(digest, (digest + (mixed & _SUM)) & _SUM)


def _text(scope: Scope, action: Expr) -> Expr:
    return action & scope.code.call(written_mask(scope.unit), action, gives=between(0, WIDE))


def _attempt(scope: Scope, function: Function, *args: Operand) -> Expr:
    """Gives -1 if it fails."""
    scope.code.set(BUDGET, limits.STEPS)
    result = scope.code.call(function, *args, on_fault=-1)
    charge(scope.unit, scope.code, limits.STEPS - BUDGET + _RECORD_STEPS)
    return result


def _figures(scope: Scope, show: Show, seat: Expr, digest: Expr) -> None:
    unit, code = scope.unit, scope.code
    function, result = queries.figure(unit, show)
    subjects = {Per.PLAYER: unit.players, Per.TILE: unit.tiles}.get(show.per, 1)
    with code.count(1, subjects + 1) as subject:
        me, tile = seat if show.secret else unit.slots.actor, subject
        if show.per is Per.PLAYER:
            me, tile = subject, const(1)
        with code.when(both(seat.ne(0), me.eq(seat)) if show.secret else 1):  # noqa: SIM117
            with code.when(_attempt(scope, function, me, tile) >= 0):
                with code.count(1, result[0].within(between(0, result.size - 1)) + 1) as index:
                    value = code.hold(result[index])
                    if show.value.type.innermost == types.PIECE:
                        value = mention(scope, value, seat)
                    _add(scope, digest, subject, index, value)


def _refused_ahead(scope: Scope, digest: Expr) -> None:
    """Listing the actions has left these behind."""
    unit, code = scope.unit, scope.code
    game = game_loop.state_machine(unit)
    if narrowing := game.narrowing:
        with code.count(0, narrowing.count) as index:
            _add(scope, digest, _text(scope, narrowing.actions[index]), narrowing.equalled[index])
    for name in unit.ruleset.moves:
        if unit.ruleset.blocks(Trigger.AFTERWARDS, name):
            some = candidates(unit, name, False, False)
            with code.when(_is_offered(unit, name)):
                _attempt(scope, some.function, unit.slots.actor, 1)
                with code.count(0, some.found.count) as index:
                    _add(scope, digest, _text(scope, some.found.actions[index]), some.blames[index])


def _refused(scope: Scope, digest: Expr) -> None:
    unit = scope.unit
    for name in unit.ruleset.moves:
        with scope.code.when(_is_offered(unit, name)):
            _attempt(scope, _Reasons(unit, name, digest).function(), unit.slots.actor)


def _is_offered(unit: Unit, move: str) -> Expr:
    waits = game_loop.state_machine(unit).waits
    pauses = range(max(waits, default=0) + 1)
    offers = (n in waits and any(m.name == move for m in waits[n].moves) for n in pauses)
    return unit.module.tables.add(offers)[unit.slots.waiting.narrowed(0, pauses[-1])]


class _Reasons(MoveGenerator):
    """Digests all that tracing.py would report."""

    retraces = True

    def __init__(self, unit: Unit, move: str, digest: Expr) -> None:
        super().__init__(unit, unit.ruleset.moves[move])
        self._digest = digest

    def function(self) -> Function:
        self.write()
        return self.code.function()

    def allowed(self, scope: Scope) -> None:
        self.reached(scope, Stage.LANDING)

    def refused(self, scope: Scope, stage: Stage, blame: Expr) -> None:
        self._record(scope, stage, blame)

    def reached(self, scope: Scope, stage: Stage) -> None:
        self._record(scope, stage)

    def setting_out(self, scope: Scope, fewest: Expr, most: Expr) -> None:
        self._record(scope, -1, fewest, most)

    def overshot(self, scope: Scope) -> None:
        self._record(scope)

    def _record(self, scope: Scope, *numbers: Operand) -> None:
        _add(scope, self._digest, self.packed(scope) & written(self.encoding), *numbers)
        charge(self.unit, self.code, _RECORD_STEPS)

"""The places where random play can go on by itself. optimising/fusing.py makes it do so.

Each is a call, so that other functions can stand in for these. As written here they change nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import TRUTH, Expr, between
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves import offers
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NO_ACTION = -1


@frozen
class Stop:
    """Takes nothing, and gives the action, or `NO_ACTION` if the game is to wait for one."""

    die: str
    is_question: bool


@frozen
class Offer:
    """Takes the player of a `play`, and gives whether they have an action."""

    moves: tuple[str, ...]


def is_possible(unit: Unit) -> bool:
    """Secrets and `require` are dealt with from outside, at each pause."""
    ruleset, switches = unit.ruleset, unit.switches
    return not (switches.instrumented or ruleset.secrets or ruleset.requirements)


@memoised
def roles(unit: Unit) -> dict[Function, Stop | Offer]:
    return {}


@contextmanager
def unless_chosen(scope: Scope, action: Expr, stop: Stop) -> Iterator[None]:
    """Surrounds a pause."""
    code = scope.code
    if not is_possible(scope.unit):
        yield
        return
    code.set(action, code.call(_stop(scope.unit, stop)))
    with code.when(action.eq(NO_ACTION)):
        yield


def has_action(scope: Scope, names: tuple[str, ...]) -> Expr:
    moves = tuple(move.name for move in scope.unit.ruleset.offered(names))
    function, can_fail = _offer(scope.unit, names, Offer(moves))
    scope.code.hazards += can_fail
    return scope.code.call(function, scope.me, gives=TRUTH)


@memoised
def _stop(unit: Unit, stop: Stop) -> Function:
    code = unit.emitter()
    code.return_(NO_ACTION)
    roles(unit)[function := code.function()] = stop
    return function


@memoised
def _offer(unit: Unit, names: tuple[str, ...], offer: Offer) -> tuple[Function, bool]:
    scope = new_scope(unit)
    code = scope.code
    player = code.parameter(between(1, len(unit.ruleset.colours)))
    code.return_(offers.any_action(scope, names, player, action_list(unit).eager))
    roles(unit)[function := code.function()] = offer
    return function, bool(code.hazards)

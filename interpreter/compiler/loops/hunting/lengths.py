"""The scale of distances, and what becomes of one that cannot be worked out."""

from collections.abc import Callable

from rulelang.interpreter.compiler.ir.expressions import Expr, between, const, least
from rulelang.interpreter.compiler.ir.outlining import outlined
from rulelang.interpreter.compiler.lowering.state.scope import Scope

UNIT = 2**20
"""A condition that is false, or a gap of 1."""
_FLAT = 16 * UNIT
LOST = _FLAT + UNIT
"""Something failed, or there was nothing to choose from. That is worse than any `flattened`."""
FAR = 2**14 * UNIT
"""A condition that no play can change."""
FURTHEST = 2**17 * UNIT


def is_hopeless(distance: Expr) -> bool:
    """As far as the compiler can tell."""
    return distance.lo >= FAR


def capped(scope: Scope, distance: Expr) -> Expr:
    if is_hopeless(distance):
        return const(FURTHEST if distance.lo >= FURTHEST else FAR)
    return scope.code.hold(least(distance, FURTHEST)).within(between(0, FURTHEST))


def flattened(scope: Scope, distance: Expr) -> Expr:
    """In the same order, and the same up to a `UNIT` or so, but below `LOST`."""
    distance = capped(scope, distance)
    if is_hopeless(distance):
        return distance
    return capped(scope, distance * _FLAT // (distance + (_FLAT - UNIT)))


def failing_far(scope: Scope, write: Callable[[], Expr], otherwise: int = LOST) -> Expr:
    """A distance looks where the rules would not, such as past a false `and`. So it may fail."""
    code, hazards, registers = scope.code, scope.code.hazards, scope.code.registers
    with code.capture() as body:
        found = capped(scope, write())
        can_fail = code.hazards > hazards
        found = flattened(scope, found) if can_fail and otherwise else found
    code.hazards = hazards
    if is_hopeless(found) or not can_fail:
        code.add(*([] if found.is_const else body))
        return found
    function, args = outlined(tuple(body), found, registers)
    return code.call(code.finished(function), *args, gives=between(0, FURTHEST), on_fault=otherwise)

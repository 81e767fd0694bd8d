"""Who sees a piece. An audience has bit n for seat n, and bit 0 for onlookers."""

from rulelang.interpreter.compiler.ir.expressions import Expr, between, both, const, select
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE
from rulelang.model.ruleset import Facing, Ruleset


def everybody(context: Context) -> int:
    return (2 << context.players) - 1


def hides_pieces(ruleset: Ruleset) -> bool:
    """In other ways than by turning them down."""
    in_piles = any(pile.facing is not Facing.UP for pile in ruleset.piles.values())
    return in_piles or any(kind.secret for kind in ruleset.piece_kinds)


def audience(scope: Scope, piece: Expr) -> Expr:
    """Who sees its face now. One that is gone is seen by those who saw it last."""
    unit, slots, code = scope.unit, scope.slots, scope.code
    if not hides_pieces(unit.ruleset) and not slots.down:
        return const(everybody(unit))
    piece = code.hold(piece)
    place = code.hold(slots.place[piece])
    seen = select(is_secret(scope, piece), _owner(scope, piece), everybody(unit))
    seen = select(place > unit.tiles, pile_audience(scope, place), seen)
    if slots.down:
        seen = select(slots.down[piece], 0, seen)
    return _with_shown(scope, piece, place, seen)


def witnesses(scope: Scope, piece: Expr) -> Expr:
    """Who knows where it is: everybody, unless it is an unseen secret piece."""
    unit, code = scope.unit, scope.code
    piece = code.hold(piece)
    secret = is_secret(scope, piece)
    if secret == const(0):
        return const(everybody(unit))
    place = code.hold(scope.slots.place[piece])
    known = _with_shown(scope, piece, place, _owner(scope, piece))
    return code.hold(select(both(secret, place <= unit.tiles), known, everybody(unit)))


def pile_audience(scope: Scope, place: Expr) -> Expr:
    """Who sees into the pile. It is 0 for any other place."""
    return _pile_audiences(scope.context)[place - GONE]


def sees(audience: Expr, seat: Expr) -> Expr:
    return (audience >> seat) & 1


def is_secret(scope: Scope, piece: Expr) -> Expr:
    """Whether its kind is."""
    secret = [False, *(kind.secret for kind in scope.context.ruleset.piece_kinds)]
    if not any(secret):
        return const(0)
    return scope.context.module.tables.add(secret)[scope.field(KIND_OF_PIECE, piece)]


def _owner(scope: Scope, piece: Expr) -> Expr:
    bits = (_seat(scope.context, n) for n in range(len(scope.context.ruleset.colours) + 1))
    return scope.context.module.tables.add(bits)[scope.field(OWNER_OF_PIECE, piece)]


def _with_shown(scope: Scope, piece: Expr, place: Expr, seen: Expr) -> Expr:
    if shown := scope.slots.shown:
        seen = select(place.eq(GONE), 0, seen) | shown[piece]
    return scope.code.hold(seen.within(between(seen.lo, min(seen.hi, everybody(scope.context)))))


def _seat(context: Context, colour: int) -> int:
    return 1 << colour if 1 <= colour <= context.players else 0


@memoised
def _pile_audiences(context: Context) -> ConstantTable:
    """By place, from `GONE` on."""
    shared = {Facing.UP: everybody(context), Facing.DOWN: 0}
    piles = (
        shared.get(place.pile.facing, _seat(context, place.owner))
        for place in context.ruleset.pile_places.values()
    )
    return context.module.tables.add([*[0] * (context.tiles + 1 - GONE), *piles])

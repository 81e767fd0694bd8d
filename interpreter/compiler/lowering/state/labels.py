"""What an action's text says of a piece, as one number: its owner, and then its look."""

from rulelang.interpreter.compiler.ir.expressions import Expr, Range, between, both, select
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE


def label(scope: Scope, piece: Expr, *, with_owner: bool = True) -> Expr:
    """It is never 0. The piece is evaluated more than once."""
    unit = scope.unit
    if not with_owner:
        return look(scope, piece)
    if are_fixed(unit):
        return unit.module.tables.add(at_first(unit))[piece]
    found = scope.field(OWNER_OF_PIECE, piece) * len(unit.slots.roster.prints) + look(scope, piece)
    return found.within(between(1, labels(unit).hi))


def look(scope: Scope, piece: Expr) -> Expr:
    """A piece keeps its faces for good, and one without any looks like the kind that it is now."""
    unit, roster = scope.unit, scope.slots.roster
    if not unit.ruleset.faces:
        return scope.field(KIND_OF_PIECE, piece)
    first = unit.module.tables.add(roster.looks)[piece]
    if not unit.effects.assigned(KIND_OF_PIECE):
        return first
    plain = {printed.kind: n for n, printed in enumerate(roster.prints) if not printed.faces}
    now = unit.module.tables.add(plain[kind] for kind in range(len(plain)))
    return select(has_faces(scope, piece), first, now[scope.field(KIND_OF_PIECE, piece)])


def has_faces(scope: Scope, piece: Expr) -> Expr:
    roster = scope.slots.roster
    return scope.unit.module.tables.add(bool(roster.prints[n].faces) for n in roster.looks)[piece]


def of_mover(scope: Scope, piece: Expr, origin: Expr, *, with_owner: bool) -> Expr:
    """0 if `me` does not see it, or if it has no faces and comes from no pile."""
    is_named = select(origin > scope.context.tiles, 1, has_faces(scope, piece))
    is_seen = sight.sees(sight.audience(scope, piece), scope.me)
    return select(both(is_named, is_seen), label(scope, piece, with_owner=with_owner), 0)


def labels(unit: Unit, *, with_owner: bool = True) -> Range:
    """All that there can be, and 0."""
    roster, changes_hands = unit.slots.roster, unit.effects.assigned(OWNER_OF_PIECE)
    owners = len(unit.ruleset.colours) if changes_hands else max(roster.owners)
    return between(0, (1 + owners * with_owner) * len(roster.prints) - 1)


def owner_and_look(unit: Unit, label: int) -> tuple[int, int]:
    return divmod(label, len(unit.slots.roster.prints))


def are_fixed(unit: Unit) -> bool:
    return not any(map(unit.effects.assigned, (KIND_OF_PIECE, OWNER_OF_PIECE)))


@memoised
def at_first(unit: Unit) -> list[int]:
    """By piece."""
    roster = unit.slots.roster
    pairs = zip(roster.owners, roster.looks, strict=True)
    return [owner * len(roster.prints) + look for owner, look in pairs]

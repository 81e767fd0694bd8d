"""Who sees a variable or a die."""

from rulelang.interpreter.compiler.ir.expressions import Expr, const, select
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.secrets.glimpses import mention
from rulelang.interpreter.compiler.lowering.secrets.hearing import alone
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.parts import OWNER_OF_PIECE, Field, Per
from rulelang.model.ruleset import Ruleset
from rulelang.model.types import Type


def is_guarded(ruleset: Ruleset, field: Field) -> bool:
    """Whether it is a variable that some seat may not see, wherever the pieces are."""
    return field.is_variable and (ruleset.vars[field.name].secret or ruleset.look(field.name).quiet)


def keepers(scope: Scope, field: Field, subject: Expr) -> Expr:
    """Who sees a value even if it has not been revealed."""
    ruleset = scope.unit.ruleset
    seers = const(sight.everybody(scope.unit))
    if field.per is Per.PIECE:
        seers = sight.audience(scope, subject)
    if not is_guarded(ruleset, field):
        return seers
    if ruleset.look(field.name).quiet or field.per not in (Per.PLAYER, Per.PIECE):
        return const(0)
    owner = subject if field.per is Per.PLAYER else scope.field(OWNER_OF_PIECE, subject)
    return select(owner.eq(0), 0, seers & alone(owner))


def audience(scope: Scope, field: Field, subject: Expr) -> Expr:
    own, shown = keepers(scope, field, subject), scope.slots.shown_values.get(field)
    if shown is None:
        return own
    if field.per is Per.PIECE:
        return own | (shown[subject] & sight.audience(scope, subject))
    return own | shown[subject]


def die_audience(scope: Scope, name: str) -> Expr:
    if name in scope.slots.shown_dice:
        return scope.slots.shown_dice[name]
    return const(0 if scope.unit.ruleset.look(name).quiet else sight.everybody(scope.unit))


def as_told(scope: Scope, of: Type, value: Expr, seat: Expr) -> Expr:
    """A single value, or an element of a list, for a seat that sees it."""
    return mention(scope, value, seat) if of.innermost == types.PIECE else value


def subjects(unit: Unit, field: Field) -> range:
    """Of the players, only those who are seated."""
    counts = {Per.PLAYER: unit.players, Per.PIECE: unit.slots.roster.size, Per.TILE: unit.tiles}
    return range(1, counts[field.per] + 1) if field.per in counts else range(1)


@memoised
def all_audiences(unit: Unit) -> tuple[Function, dict[Field | str, Region]]:
    """A function that fills the regions: for each guarded variable by subject, and for each die."""
    scope, work = new_scope(unit), unit.module.work
    found: dict[Field | str, Region] = {}
    for field in unit.slots.fields:
        if is_guarded(unit.ruleset, field):
            some = subjects(unit, field)
            found[field] = work.region(some.stop)
            with scope.code.count(some.start, some.stop) as subject:
                scope.code.set(found[field][subject], audience(scope, field, subject))
    for name in unit.ruleset.dice:
        found[name] = work.region(1)
        scope.code.set(found[name][0], die_audience(scope, name))
    return scope.code.function(), found

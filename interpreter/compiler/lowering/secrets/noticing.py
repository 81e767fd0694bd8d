"""What a seat can come to see with no event that tells it. That is added to each of its steps.

Without it, two games with one log could look different.
"""

from rulelang.analysis.dependencies import is_constant
from rulelang.interpreter.compiler.ir.expressions import WIDE, Expr, between
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.lowering.expressions import variables
from rulelang.interpreter.compiler.lowering.expressions.multisets import cell
from rulelang.interpreter.compiler.lowering.secrets import values
from rulelang.interpreter.compiler.lowering.secrets.glimpses import glimpse
from rulelang.interpreter.compiler.lowering.secrets.hearing import learn, stir
from rulelang.interpreter.compiler.lowering.state import sight
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, Value
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.slots import GONE
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.parts import Part, Per
from rulelang.model.ruleset import Var
from rulelang.model.statements import RollStmt
from rulelang.model.types import Type

_SUMMED = 2**40
"""Digests of pieces are cut to this and added up, so that their order does not count."""


@memoised
def watched_variables(unit: Unit) -> tuple[Var, ...]:
    """Those of pieces, those that hold pieces, and those whose first value is worked out anew."""

    def is_watched(var: Var) -> bool:
        is_laid = var.per is Per.TILE and Part.LAYOUT in unit.effects.changing
        is_worked_out = var.initial is not None and not is_constant(var.initial)
        renewed = (var.per is Per.TURN or is_laid) and is_worked_out
        return renewed or var.per is Per.PIECE or var.type.innermost == types.PIECE

    return tuple(
        var
        for name, var in unit.ruleset.vars.items()
        if isinstance(unit.slots.fields[var.field], Region) and is_watched(var)
        if var.field in unit.slots.shown_values or not unit.ruleset.look(name).quiet
    )


@memoised
def watched_dice(unit: Unit) -> tuple[str, ...]:
    """Handfuls of which some can be picked up and others left."""
    rolls = (s for s in unit.effects.statements if isinstance(s, RollStmt))
    return tuple(dict.fromkeys(roll.die for roll in rolls if roll.keeping or roll.count))


def look_around(scope: Scope, seat: Expr) -> None:
    code = scope.code
    for var in watched_variables(scope.unit):
        total, some = code.variable(0), values.subjects(scope.unit, var.field)
        with (
            code.count(some.start, some.stop) as subject,
            code.when(scope.slots.place[subject].ne(GONE) if var.per is Per.PIECE else 1),
            code.when(sight.sees(values.audience(scope, var.field, subject), seat)),
        ):
            whose = glimpse(scope, subject, seat) if var.per is Per.PIECE else subject
            own = code.variable(whose, between(0, WIDE))
            layout = scope.slots.var_layouts.get(var.field)
            keys = layout.keys if layout and layout.keys else between(0, 0)
            with code.count(keys.lo, keys.hi + 1) as key:
                _stir_in(
                    scope, own, var.type, variables.place(scope, var.field, subject, key), seat
                )
            code.increase(total, own % _SUMMED)
        learn(scope, seat, total)
    for name in watched_dice(scope.unit):
        handful, seers = scope.slots.dice[name].handful, values.die_audience(scope, name)
        digest = code.variable(seers.ne(0), between(0, WIDE))
        if handful:
            with code.when(sight.sees(seers, seat)):
                _stir_in(scope, digest, scope.unit.ruleset.dice[name].type, handful.shown, seat)
        learn(scope, seat, digest)


def _stir_in(scope: Scope, digest: Expr, of: Type, held: Value, seat: Expr) -> None:
    if not isinstance(held, ListRef):
        stir(scope, digest, values.as_told(scope, of, scope.code.hold(held), seat))
        return
    stir(scope, digest, held.length)
    with scope.code.count(0, held.length) as index:
        _stir_in(scope, digest, of, cell(held, index), seat)

"""Gives variables their first values: at setup, in each turn, and when a layout is laid."""

from attrs import evolve

from rulelang.analysis.dependencies import dependencies
from rulelang.analysis.initialisation import initialisation_order, reads_itself
from rulelang.interpreter.compiler.ir.expressions import (
    NO_NUMBER,
    TRUTH,
    Expr,
    between,
    check,
    const,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.state.allocation import default_value
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import UNMARKED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types
from rulelang.model.expressions import ME, Expression
from rulelang.model.parts import KIND_OF_PIECE, KIND_OF_TILE, Field, Part, Per
from rulelang.model.ruleset import Var


@memoised
def variables_in_order(unit: Unit) -> list[Var]:
    return initialisation_order(unit.ruleset)


def initialise(scope: Scope, var: Var) -> None:
    """One that has no `=` and is not `per turn` is in the initial state already."""
    stored = scope.slots.fields[var.field]
    if not isinstance(stored, Region) or not (var.initial or var.per is Per.TURN):
        return
    if var.per.has_subject:
        for_each_subject(scope, var)
    else:
        scope.code.set(stored[0], _first_value(evolve(scope, rule=var.name), var))


def for_each_subject(scope: Scope, var: Var) -> None:
    """One that waits for another of the same variable is tried again after the rest."""
    code, unit = scope.code, scope.unit
    count, ready = _subjects(unit, var), _ready(unit, var)
    if ready is None:
        with code.count(1, count + 1) as subject:
            _try(scope, var, subject)
        return
    assert var.initial
    scope, span = evolve(scope, rule=var.name), var.initial.span
    with code.count(1, count + 1) as subject:
        code.set(ready[subject], 0)
    with code.loop(count) as settled:
        progress = code.variable(0, TRUTH)
        with scope.count(1, count + 1, span) as subject, code.when(ready[subject].eq(0)):
            code.set(ready[subject], _try(scope, var, subject))
            code.set(progress, progress | ready[subject])
        code.leave(settled, progress.eq(0))
    message = f"the first value for one {var.per} needs that very value."
    circle = scope.fault("recursion", lambda _: message, span, "Say what it is without using it.")
    needed = unit.players if var.per is Per.PLAYER else count
    with code.count(1, needed + 1) as subject, code.when(ready[subject].eq(0)):
        code.fail(circle())


def fitted(scope: Scope, field: Field, given: Expression) -> Expr:
    """The value, checked against what the field can hold."""
    if field in (KIND_OF_PIECE, KIND_OF_TILE):
        return scope.required(given)
    if given.type != types.NUMBER:
        return scope.value(given)
    region = scope.slots.fields[field]
    assert isinstance(region, Region), "This was taken never to change."
    lo, hi, floor = region.holds

    def message(value: int) -> str:
        return f"`{field.name}` would become {value}, outside its range of {floor}..{hi}."

    hint = "Keep the value within it, or widen the range: in a variant, with `replace var`."
    fault = scope.fault("out-of-range", message, given.span, hint)
    if lo != NO_NUMBER:
        return check(scope.required(given), lo, hi, fault)
    value = scope.code.hold(scope.value(given))
    with scope.code.when(value.ne(NO_NUMBER)):
        scope.code.hold(check(value, floor, hi, fault))
    return value


def mark(scope: Scope, field: Field, tile: Expr) -> Expr:
    """What the layout on the board paints on a tile, or `UNMARKED`."""
    return scope.code.hold(
        scope.slots.marks[field][scope.layout * (scope.context.tiles + 1) + tile]
    )


def _try(scope: Scope, var: Var, subject: Expr) -> Expr:
    """Gives whether the subject has its value.

    A colour that nobody plays keeps its default if the value fails, as `index(seats, player)` does.
    """
    code, function = scope.code, _initialiser(scope.unit, var)
    done = code.register(TRUTH)

    def forgiving() -> None:
        # A failure within `can` may leave a piece lifted, so the stacks are put back.
        stacks = (scope.slots.top, scope.slots.below) if _asks_for_moves(var) else ()
        copies = [(links, scope.work.region(links.size)) for links in stacks]
        for links, copy in copies:
            code.copy(copy[0], links[0], links.size)
        code.set(done, code.call(function, scope.me, subject, on_fault=1))
        for links, copy in copies:
            code.copy(links[0], copy[0], links.size)

    code.if_else(
        subject > scope.context.players if var.per is Per.PLAYER else const(0),
        forgiving,
        lambda: code.set(done, code.call(function, scope.me, subject)),
    )
    return done


def _asks_for_moves(var: Var) -> bool:
    return var.initial is not None and Part.LEGALITY in dependencies(var.initial).reads


@memoised
def _initialiser(unit: Unit, var: Var) -> Function:
    """Takes `me` and a subject. Gives 0 if that must wait for another, and otherwise 1."""
    scope, count, ready = new_scope(unit), _subjects(unit, var), _ready(unit, var)
    code = scope.code
    me, subject = code.parameter(between(1, unit.players)), code.parameter(between(1, count))
    code.rounds = count
    scope = evolve(scope, rule=var.name, initialising=(var.field, ready) if ready else None)
    scope = scope.bind({ME: me, var.per: subject})
    if var.per is Per.TILE:
        painted = mark(scope, var.field, subject)
        with code.when(painted.ne(UNMARKED)):
            code.set(scope.field(var.field, subject), painted)
            code.return_(1)
    code.set(scope.field(var.field, subject), _first_value(scope, var))
    code.return_(1)
    return code.function()


def _first_value(scope: Scope, var: Var) -> Expr:
    if var.initial:
        return fitted(scope, var.field, var.initial)
    stored = scope.slots.fields[var.field]
    assert isinstance(stored, Region)
    return const(default_value(stored.holds))


def _subjects(unit: Unit, var: Var) -> int:
    counts = {Per.PLAYER: len(unit.ruleset.colours), Per.PIECE: unit.slots.roster.size}
    return counts.get(var.per, unit.tiles)


@memoised
def _ready(unit: Unit, var: Var) -> Region | None:
    return unit.module.work.region(_subjects(unit, var) + 1, TRUTH) if reads_itself(var) else None

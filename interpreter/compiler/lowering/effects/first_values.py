"""Gives variables their first values: at setup, in each turn, and when a layout is laid."""

from contextlib import nullcontext

from attrs import evolve

from rulelang.analysis.dependencies import dependencies
from rulelang.analysis.initialisation import initialisation_order, reads_itself
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    between,
    const,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.effects import storing
from rulelang.interpreter.compiler.lowering.expressions import variables
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope
from rulelang.interpreter.compiler.lowering.state.slots import UNMARKED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.expressions import ME
from rulelang.model.parts import Field, Part, Per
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
        _set_first_value(evolve(scope, rule=var.name), var, const(0))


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
        slots = scope.slots
        shown = slots.occupancy.tiles.values() if slots.occupancy else ()
        stacks = (slots.top, slots.below, *shown) if _asks_for_moves(var) else ()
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
    if var.field in unit.slots.marks:
        painted = mark(scope, var.field, subject)
        with code.when(painted.ne(UNMARKED)):
            code.set(scope.field(var.field, subject), painted)
            code.return_(1)
    _set_first_value(scope, var, subject)
    code.return_(1)
    return code.function()


def _set_first_value(scope: Scope, var: Var, subject: Expr) -> None:
    layout, scope = scope.slots.var_layouts.get(var.field), evolve(scope, ahead=True)
    keys = layout.keys if layout and layout.keys else between(0, 0)
    with scope.count(keys.lo, keys.hi + 1, var.span) if var.keys else nullcontext(const(0)) as key:
        place = variables.place(scope, var.field, subject, key)
        if var.initial:
            inner = scope.bind({var.keys.local: key}) if var.keys else scope
            storing.store(inner, var.field, place, var.initial)
        else:
            storing.reset(scope, var.field, place)


def _subjects(unit: Unit, var: Var) -> int:
    counts = {Per.PLAYER: len(unit.ruleset.colours), Per.PIECE: unit.slots.roster.size}
    return counts.get(var.per, unit.tiles)


@memoised
def _ready(unit: Unit, var: Var) -> Region | None:
    return unit.module.work.region(_subjects(unit, var) + 1, TRUTH) if reads_itself(var) else None

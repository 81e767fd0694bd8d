"""Functions that only look at a position: the hint, invariants and expectations."""

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import between, const, either
from rulelang.interpreter.compiler.ir.joining import with_loops_joined
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Body, For, Function, Loop, Statement, walk
from rulelang.interpreter.compiler.lowering.expressions import lists
from rulelang.interpreter.compiler.lowering.state.scope import Scope, new_scope, with_budget
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.expressions import ME, Expression, ListLiteral
from rulelang.model.looks import Show
from rulelang.model.types import list_of

_MOST_BY_SEAT = 1_000
"""The statements of a hint that is written out for each seat."""
_HINT_COPIES = 64


@memoised
def question(unit: Unit, expression: Expression, name: str) -> Function:
    """Takes the player who is `me`, and gives the value."""
    scope = _asking(unit, name)
    code, switches = scope.code, unit.switches
    code.return_(with_budget(scope).required(expression))
    if expression is unit.ruleset.hint and not switches.instrumented:
        code.body = _joined(unit, code.body)
        if switches.hint_by_seat and (quicker := _by_seat(unit, expression, tuple(code.body))):
            return quicker
    return code.function()


def _by_seat(unit: Unit, hint: Expression, plain: Body) -> Function | None:
    """With `me` known, a seat's own lists are too. It is kept if that spares a loop."""
    if ME not in dependencies(hint).free or len(list(walk(plain))) * unit.players > _MOST_BY_SEAT:
        return None
    scope = with_budget(_asking(unit, "hint"))
    code = scope.code
    code.most_copies = _HINT_COPIES
    for seat in range(1, unit.players + 1):
        with unit.module.apart(limits.CODE), code.capture() as written:
            code.return_(scope.bind({ME: const(seat)}).required(hint))
        body = tuple(_joined(unit, written))
        if _loops(body) >= _loops(plain) or len(list(walk(body))) * unit.players > _MOST_BY_SEAT:
            return None
        code.branch(scope.me.eq(seat) if seat < unit.players else const(1), body)
    return code.function()


def _joined(unit: Unit, body: list[Statement]) -> list[Statement]:
    return list(with_loops_joined(tuple(body))) if unit.switches.joined_loops else body


def _loops(body: Body) -> int:
    return sum(isinstance(statement, For | Loop) for statement in walk(body))


@memoised
def hint(unit: Unit) -> Function:
    """Takes the player. Without a `hint`, every position scores 0."""
    if unit.ruleset.hint:
        return question(unit, unit.ruleset.hint, "hint")
    return _asking(unit, "hint").code.function()


@memoised
def broken_invariant(unit: Unit) -> Function:
    """Gives the number of the first condition of an `always` that is false, from 1, or 0."""
    scope = new_scope(unit).bind({ME: unit.slots.actor})
    with scope.code.when(either(*map(unit.slots.waiting.eq, unjudged_pauses(unit)))):
        scope.code.return_(0)
    for number, (name, condition) in enumerate(conditions(unit), 1):
        holds = with_budget(evolve(scope, rule=name)).value(condition)
        with scope.code.when(holds.eq(0)):
            scope.code.return_(number)
    return scope.code.function()


@memoised
def unjudged_pauses(unit: Unit) -> list[int]:
    """Those at which a move is only half made. They are found as the game is lowered."""
    return []


def conditions(unit: Unit) -> list[tuple[str, Expression]]:
    invariants = unit.ruleset.invariants.values()
    return [
        (invariant.name, expression)
        for invariant in invariants
        for expression in invariant.conditions
    ]


def _asking(unit: Unit, name: str) -> Scope:
    scope = evolve(new_scope(unit), rule=name)
    return scope.bind({ME: scope.code.parameter(between(1, unit.players))})


@memoised
def figure(unit: Unit, show: Show) -> tuple[Function, Region]:
    """Takes `me` and a tile. It writes the value as a list, even if it is a single one."""
    scope = _asking(unit, "show")
    scope = with_budget(scope.bind({"tile": scope.code.parameter(between(1, unit.tiles))}))
    value = show.value
    items = value if value.type.depth else ListLiteral(list_of(value.type), value.span, (value,))
    found = lists.copied(scope, items)
    return scope.code.function(), Region(found.memory, found.at.number, found.shape.width)

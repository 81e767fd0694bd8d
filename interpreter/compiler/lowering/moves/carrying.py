"""Follows a piece from landing to landing, as `carry` clauses take it on."""

from collections.abc import Callable

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    absolute,
    between,
    both,
    const,
    either,
    select,
)
from rulelang.interpreter.compiler.lowering.moves.journeys import StraightWalk
from rulelang.interpreter.compiler.lowering.state import geometry, piles
from rulelang.interpreter.compiler.lowering.state.coverage import mark_reached
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.model import types
from rulelang.model.parts import Part
from rulelang.model.ruleset import CarryClause, Move, Overshoot


def most_landings(scope: Scope, move: Move) -> int:
    carries = scope.context.ruleset.carries(move.name)
    once = sum(not clause.repeatedly for clause in carries)
    # Until a clause is used up, the piece can only be on some tile, heading on or back.
    repeated = (1 + once) * 2 * scope.context.places if once < len(carries) else 0
    return 1 + len(carries) + min(repeated, limits.CARRIES)


def is_blind(unit: Unit, move: Move) -> bool:
    """Whether the piece need not be lifted, since no `carry` looks at where pieces are."""
    lines = (x for c in unit.ruleset.carries(move.name) for x in (c.condition, c.value) if x)
    return unit.switches.skip_lifting and all(
        Part.PLACES not in dependencies(x).reads for x in lines
    )


def each_landing(
    scope: Scope, move: Move, visit: Callable[[Scope, Expr], None], overshot: Callable[[], None]
) -> None:
    """Visits the landing at `tile`, and each that a `carry` leads to, with the rule that did."""
    unit, code = scope.unit, scope.code
    carries = unit.ruleset.carries(move.name)
    if not carries:
        visit(scope, const(0))
        return
    tile = code.variable(scope.scalar("tile"), between(1, unit.places))
    heading = code.variable(scope.scalar("heading"), unit.config.domain(types.DIRECTION))
    carrier = code.variable(0, between(0, len(unit.config.reasons) - 1))
    used = [const(0) if clause.repeatedly else code.variable(0, TRUTH) for clause in carries]
    here = scope.bind({"tile": tile, "heading": heading})
    most = most_landings(scope, move)
    with code.block() as arrived:
        circle = _CircleDetector(here, most)
        with scope.count(0, most, move.span) as round:
            visit(here, carrier)
            circle.visit(round)
            for clause in (clause for clause in carries if clause.repeatedly):
                mark_reached(scope, clause.value.span)
            code.set(carrier, 0)
            for clause, spent in zip(carries, used, strict=True):
                with code.when(both(carrier.eq(0), spent.eq(0))):
                    inner = here.enter(here.names, clause.rule)
                    with code.when(inner.value(clause.condition) if clause.condition else 1):
                        mark_reached(scope, clause.span)
                        _carry(inner, move, clause, carrier, overshot)
                        if not clause.repeatedly:
                            code.set(spent, 1)
                            circle.forget()
            code.leave(arrived, carrier.eq(0))
        _fail(scope, [clause for clause in carries if clause.repeatedly], carrier, circle.found)


class _CircleDetector:
    """Tells a carry that never ends from one that is only past the limit."""

    def __init__(self, here: Scope, most: int) -> None:
        self._code, self._halfway = here.code, most // 2
        self._place = here.scalar("heading") * (here.context.places + 1) + here.scalar("tile")
        # Below the limit, there were rounds enough for every way that ends.
        self._mark = self._code.variable(0) if most > limits.CARRIES else None
        self.found = const(1) if self._mark is None else self._code.variable(0, TRUTH)

    def visit(self, round: Expr) -> None:
        if self._mark is not None:
            self._code.set(self.found, either(self.found, self._mark.eq(self._place)))
            with self._code.when(round.eq(self._halfway)):
                self._code.set(self._mark, self._place)

    def forget(self) -> None:
        if self._mark is not None:
            self._code.set(self._mark, 0)


def _fail(scope: Scope, repeating: list[CarryClause], carrier: Expr, is_circle: Expr) -> None:
    code, numbers = scope.code, scope.context.config.reason_numbers
    endless = "this carries a piece round and round without end."
    for clause in repeating:
        own = evolve(scope, rule=clause.rule)
        with code.when(1 if clause is repeating[-1] else carrier.eq(numbers[clause.rule])):
            with code.when(is_circle):
                code.fail(own.fault("endless-loop", lambda _: endless, clause.span)())
            code.fail(
                own.past_limit("this carries a piece", limits.CARRIES, "times", clause.span)()
            )


def _carry(
    scope: Scope, move: Move, clause: CarryClause, carrier: Expr, overshot: Callable[[], None]
) -> None:
    """Sets the registers behind `tile` and `heading`. A carry passes nothing on its way."""
    code, tile, heading = scope.code, scope.scalar("tile"), scope.scalar("heading")
    amount = code.hold(scope.required(clause.value))

    def arrive(reached: Expr, way: Expr, _: Expr) -> None:
        code.set(tile, reached)
        code.set(heading, way)
        code.set(carrier, scope.unit.config.reason_numbers[clause.rule])

    if not clause.by_steps:
        arrive(amount, heading, amount)
        return
    way = code.hold(select(amount < 0, geometry.opposite(scope.unit, heading), heading))
    steps = code.hold(absolute(amount))
    stopped = overshot if move.overshoot is Overshoot.BLOCK else lambda: None
    start = piles.on_board(scope, tile, clause.span)
    StraightWalk(scope, move, lambda *_: None, arrive, stopped).write(start, way, steps, steps)

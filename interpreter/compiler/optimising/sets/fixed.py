"""Works out, lane by lane and in advance, what play cannot change. The plain lowering does it."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from attrs import evolve

from rulelang import limits
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.backends.machine import Fault
from rulelang.interpreter.compiler.ir.expressions import range_of
from rulelang.interpreter.compiler.lowering.expressions.constants import Domains, evaluator
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising.sets.trials import Unfit, fuel_at_hand
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.expressions import ME, Expression
from rulelang.model.traversal import operands, subexpressions
from rulelang.model.types import Type

_MOST_STEPS = 2_000
_STEPS_A_STATEMENT, _SETTING_UP = 200, 8
"""What the work costs in fuel."""


def is_fixed(unit: Unit, node: Expression) -> bool:
    return not dependencies(node).reads & unit.effects.changing


def by_lane(
    unit: Unit, node: Expression, names: list[str], values: list[tuple[int, ...]], lanes: int
) -> list[Any]:
    """Its value in each of these lanes, and None in the others. `values` are its locals'."""
    kinds = _types_of_locals(unit, node)
    ranges = (
        range_of(own)
        if kinds[name] in (types.NUMBER, types.PIECE)
        else unit.config.domain(kinds[name])
        for name, own in zip(names, values, strict=True)
    )
    value = _function(unit, node, tuple(zip(names, ranges, strict=True)))
    rows = list(zip(*values, strict=True)) if values else [()] * unit.tiles
    fuel, found, spent = fuel_at_hand(unit), dict[tuple[int, ...], Any](), 0
    fuel.burn(_SETTING_UP)
    for args in dict.fromkeys(args for n, args in enumerate(rows) if lanes >> n & 1):
        found[args], steps = value(*args)
        whole, spent = divmod(spent + steps, _STEPS_A_STATEMENT)
        fuel.burn(whole)
        if found[args] is None:
            raise Unfit
    return [found[args] if lanes >> n & 1 else None for n, args in enumerate(rows)]


@memoised
def _types_of_locals(unit: Unit, node: Expression) -> dict[str, Type]:
    """A name that has several is taken for a number, whose range is that of its values."""
    found = {ME: types.PLAYER}
    for inner in subexpressions([node]):
        if isinstance(inner, e.Local) and found.setdefault(inner.name, inner.type) != inner.type:
            found[inner.name] = types.NUMBER
    return found


@memoised
def _function(unit: Unit, node: Expression, domains: Domains) -> Callable[..., tuple[Any, int]]:
    """It gives the value, or None if that fails, and the steps that it took."""
    with unit.module.apart(limits.CODE):
        run = evaluator(unit, node, domains)

    @cache
    def value(*args: int) -> tuple[Any, int]:
        try:
            return run(args, left := [_MOST_STEPS]), _MOST_STEPS - left[0]
        except Fault:
            return None, _MOST_STEPS

    return value


@memoised
def on_locals(unit: Unit, node: Expression) -> tuple[Expression, dict[str, Expression]]:
    """The same operation, with a local in place of each operand, and what each stands for."""
    names = {operand: f"*{n}" for n, operand in enumerate(operands(node))}

    def local(operand: Expression) -> e.Local:
        return e.Local(operand.type, operand.span, names[operand])

    bare: Expression
    match node:
        case e.BuiltinCall() | e.ListCall():
            bare = evolve(node, args=tuple(map(local, node.args)))
        case e.Ordering():
            bare = evolve(node, left=local(node.left), right=local(node.right))
        case e.NumberRange():
            bare = evolve(node, first=local(node.first), last=local(node.last))
        case e.Arithmetic():
            rest = tuple(evolve(step, operand=local(step.operand)) for step in node.rest)
            bare = evolve(node, first=local(node.first), rest=rest)
        case e.FieldRef(subject=subject, key=None) if subject:
            bare = evolve(node, subject=local(subject))
        case e.KindTest():
            bare = evolve(node, subject=local(node.subject), kind=local(node.kind))
        case _:
            raise Unfit
    if not is_fixed(unit, bare) or any(operand.type.depth for operand in names):
        raise Unfit
    return bare, {name: operand for operand, name in names.items()}


def columns(lists: Sequence[Sequence[int] | None], *, of_tiles: bool) -> list[list[int | None]]:
    """Lines up the lanes' lists, and keeps each in its order. None is a gap.

    Tiles that lie the same way from their lanes share a column if they can, as one shift serves it.
    """
    rows = [row or () for row in lists]
    places = [dict(enumerate(row)) for row in rows]
    for sign in (1, -1) if of_tiles and all(map(all, rows)) else ():
        if all(sign * a < sign * b for row in rows for a, b in pairwise(row)):
            places = [{sign * (tile - n): tile for tile in row} for n, row in enumerate(rows)]
            break
    return [[row.get(key) for row in places] for key in sorted(set().union(*places))]

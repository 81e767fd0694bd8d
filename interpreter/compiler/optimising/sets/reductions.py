"""Answers `any`, `all`, `count`, `first` and `in` from sets, with no loop over the tiles."""

from collections.abc import Sequence
from contextlib import suppress

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr, const, negate, range_of, union
from rulelang.interpreter.compiler.lowering.state.configuration import none
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.optimising.sets import sources
from rulelang.interpreter.compiler.optimising.sets.algebra import TileSet
from rulelang.interpreter.compiler.optimising.sets.lanes import Lanes
from rulelang.interpreter.compiler.optimising.sets.trials import Unfit, fuel_at_hand, trial
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Reducer
from rulelang.model.expressions import Expression
from rulelang.model.parts import Part

_ALLOWANCE = 400
"""Operations on sets, and parts of the expression. With more, a loop is quicker."""
_MOST_STATEMENTS = 4_000
_ANSWERED = (Reducer.ANY, Reducer.ALL, Reducer.COUNT, Reducer.FIRST)


def value(scope: Scope, node: Expression) -> Expr | None:
    """None if sets do not fit, and then nothing is written."""
    if not isinstance(node, e.Reduction | e.Contains) or scope.in_advance or scope.initialising:
        return None
    unit, code = scope.unit, scope.code
    is_answered = isinstance(node, e.Contains) or node.reducer in _ANSWERED
    if not (unit.slots.occupancy and is_answered and sources.has_source(unit, node.items)):
        return None
    # A `can` would have its move lowered within the trial, where that counts against no limit.
    if unit.effects.is_fixed(node.items) or Part.LEGALITY in dependencies(node).reads:
        return None
    locals_, fuel = map(scope.names.get, sorted(dependencies(node).free)), fuel_at_hand(unit)
    key = node, *(local.range if isinstance(local, Expr) else None for local in locals_)
    if key not in fuel.unfit:
        with suppress(Unfit), trial(scope, fuel, _MOST_STATEMENTS):
            return code.hold(_answer(Lanes.over(scope, _ALLOWANCE, fuel), node))
    fuel.unfit.add(key)
    return None


def _answer(lanes: Lanes, node: e.Reduction | e.Contains) -> Expr:
    scope, sets, of = lanes.scope, lanes.sets, node.items.type.innermost
    if isinstance(node, e.Contains):
        sought = lanes.always(scope.code.hold(scope.value(node.sought)))
        source, items = sources.spread(lanes, node.items)
        return source.meets(sets.union(has & lanes.board.equal(sought, x) for has, x in items))
    if node.reducer is Reducer.FIRST:
        return _first(lanes, node.items)
    source, items = sources.spread(lanes, node.items)
    if node.reducer is Reducer.COUNT:
        each = lanes.counted(items, of) if of == types.TRUTH else [has for has, _ in items]
        return _count(lanes, source, each)
    is_met = source.meets(sets.union(lanes.counted(items, of, wanted=node.reducer is Reducer.ANY)))
    return is_met if node.reducer is Reducer.ANY else negate(is_met)


def _count(lanes: Lanes, source: sources.TileSource, each: Sequence[TileSet]) -> Expr:
    """Its range is kept tight, as that of a choice is limited."""
    sets, whole, total = lanes.sets, source.whole(), const(0)
    for has in each:
        total = sets.code.hold(total + sets.count(whole & has))
    longest = max(sum(has.may >> lane & 1 for has in each) for lane in range(sets.tiles))
    return total.narrowed(0, source.most * longest)


def _first(lanes: Lanes, items: Expression) -> Expr:
    """Only a ray has an order that its bits show. The element is worked out for the one tile."""
    if not isinstance(items, e.Comprehension) or items.clauses[1:] or items.type.depth > 1:
        raise Unfit
    (clause,), scope = items.clauses, lanes.scope
    code, nothing = scope.code, none(items.element.type)
    ray, inner = sources.ray_of(lanes, clause), lanes.bind({clause.name: sources.own_tile(lanes)})
    for test in clause.filters:
        inner = inner.among(inner.truth(test))
    tile, found = code.hold(ray.nearest(inner.live)), code.variable(nothing)
    with code.when(tile.ne(0)):
        element = scope.bind({clause.name: tile.narrowed(1, tile.hi)}).value(items.element)
        code.set(found, element)
    return found.within(union([element.range, range_of([nothing])]))

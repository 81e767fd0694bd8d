"""Finds the nearest of some things by asking about them in order, and stopping at the first.

In `min(distance(m.tile, t) for t in holes if empty(t))`, play cannot change the list, nor the
number that goes with each element once `m.tile` is known. So the list is sorted at load, for each
`m.tile`. The conditions are then asked of fewer elements, which is safe only if they cannot fail.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from attrs import evolve, fields, frozen

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import Expr, Range, both, range_of
from rulelang.interpreter.compiler.lowering.expressions import buffers, reductions
from rulelang.interpreter.compiler.lowering.expressions.constants import Domains
from rulelang.interpreter.compiler.lowering.expressions.reductions import Take
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, in_table
from rulelang.interpreter.compiler.lowering.state.scope import LAYOUT, Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.interpreter.compiler.optimising import hoisting, tables
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Reducer
from rulelang.model.expressions import Expression
from rulelang.model.parts import Part

_FEW = 6
"""So many elements are as quickly gone through."""
_MOST_ENTRIES = 30_000
_ENTRY_BITS = 30


@frozen(eq=False)
class Ranking:
    clause: e.ForClause
    numbers: e.Comprehension
    """The list without its conditions. It is fixed."""
    given: dict[str, Expression]
    """Some of its locals stand for these, which read the position."""


@frozen
class Ranked:
    rows: ListRef
    """An entry is a number, above the bits of its element."""
    elements: Range
    numbers: Range


def value(scope: Scope, node: Expression) -> Expr | None:
    """None if it is not such a `min` or `max`, and then nothing is written."""
    if not isinstance(node, e.Reduction) or node.reducer not in (Reducer.MIN, Reducer.MAX):
        return None
    parts = node.items.parts if isinstance(node.items, e.Concatenation) else (node.items,)
    if not any(_ranking(scope.context, part) for part in parts):
        return None
    is_max = node.reducer is Reducer.MAX
    return reductions.extreme(
        scope, node, lambda take: sum(_contenders(scope, part, is_max, take) for part in parts)
    )


def _contenders(scope: Scope, items: Expression, is_max: bool, take: Take) -> int:
    code, fallible, hazards = scope.code, scope.context.module.fallible, scope.code.hazards
    ranking, plainly = _ranking(scope.context, items), partial(scope.each_single, items, take)
    if not ranking or items in fallible or not buffers.can_unroll(scope, 2):
        return plainly()
    with buffers.unrolled(scope, 2):
        with code.capture() as asking:
            given = {name: code.hold(scope.value(part)) for name, part in ranking.given.items()}
        # Few numbers can be worked out for `none`, so that is left to the plain code.
        known = scope.bind({name: thing.narrowed(1, thing.hi) for name, thing in given.items()})
        with code.capture() as searching:
            is_ranked = _first_that_fits(known, ranking, is_max, take)
        if is_ranked and code.hazards == hazards:
            code.add(*asking)
            are_known = both(*(thing.ne(0) for thing in given.values()))
            code.if_else(are_known, lambda: code.add(*searching), plainly)
            return 1
    if code.hazards > hazards:
        fallible.add(items)
    return plainly()


def _first_that_fits(scope: Scope, ranking: Ranking, is_max: bool, take: Take) -> bool:
    code, clause, keys = scope.code, ranking.clause, tables.keys_of(scope, ranking.numbers)
    if keys is None:
        return False
    if not (ranked := _ranked(scope.context, ranking, tables.domains_of(keys), is_max)):
        return False
    row = buffers.inner_list(scope, ranked.rows, tables.index_of(keys))
    bits = ranked.elements.hi.bit_length()
    with code.block() as found, scope.for_range(0, code.hold(row.length), clause.span) as index:
        entry = scope.hold(row.element(index))
        assert isinstance(entry, Expr)
        inner = scope.bind({clause.name: (entry & (2**bits - 1)).within(ranked.elements)})
        with code.block() as refused:
            for test in clause.filters:
                code.leave(refused, (holds := inner.value(test)).eq(0))
                inner = inner.assuming(holds)
            take((entry >> bits).within(ranked.numbers))
            code.leave(found)
    return True


@memoised
def _ranked(context: Context, ranking: Ranking, domains: Domains, is_max: bool) -> Ranked | None:
    clause = ranking.clause
    lists = list(_for_each(context, clause.source, domains))
    elements = sorted({element for each in lists for element in each})
    longest = max(map(len, lists), default=0)
    if not _FEW < longest <= _MOST_ENTRIES // max(len(lists), 1) or elements[0] < 0:
        return None
    every = tuple(e.Constant(clause.source.type.innermost, clause.span, x) for x in elements)
    source = e.ListLiteral(clause.source.type, clause.span, every)
    of_all = evolve(ranking.numbers, clauses=(evolve(clause, source=source, filters=()),))
    numbers, bits = list(_for_each(context, of_all, domains)), elements[-1].bit_length()
    holds = range_of(number for each in set(numbers) for number in each)
    if not numbers or max(-holds.lo, holds.hi).bit_length() + bits > _ENTRY_BITS:
        return None
    places = {element: n for n, element in enumerate(elements)}
    rows = [
        sorted(((found[places[element]] << bits) + element for element in each), reverse=is_max)
        for each, found in zip(lists, numbers, strict=True)
    ]
    return Ranked(in_table(context.module.tables, rows, 2), range_of(elements), holds)


def _for_each(context: Context, node: Expression, domains: Domains) -> Iterator[Any]:
    """Its value for each combination, worked out only for the locals that it uses. Or for none."""
    needs = dependencies(node)
    used = needs.free | ({LAYOUT} if Part.LAYOUT in needs.reads else set())
    own = tuple(domain for domain in domains if domain[0] in used)
    if found := tables.worked_out(context, node, own):
        values = dict(zip(_combinations(own, used.__contains__), found, strict=True))
        yield from map(values.get, _combinations(domains, used.__contains__))


def _combinations(domains: Domains, is_used: Callable[[str], bool]) -> Iterator[tuple[int, ...]]:
    kept = [n for n, (name, _) in enumerate(domains) if is_used(name)]
    every = product(*(range(holds.lo, holds.hi + 1) for _, holds in domains))
    return (tuple(combination[n] for n in kept) for combination in every)


@memoised
def _ranking(context: Context, items: Expression) -> Ranking | None:
    is_fixed = context.effects.is_fixed
    if not isinstance(items, e.Comprehension) or items.clauses[1:] or is_fixed(items):
        return None
    (clause,) = hoisting.with_fixed_filters_first(context, items).clauses
    if clause.while_ or clause.source.type.depth > 1:
        return None
    given: dict[str, Expression] = {}

    def fixed(node: Any) -> Any:
        if isinstance(node, tuple):
            return tuple(map(fixed, node))
        if _is_a_thing(node) and clause.name not in dependencies(node).free and not is_fixed(node):
            given[name := f"*given {len(given)}"] = node
            return e.Local(node.type, node.span, name)
        if not isinstance(node, e.Node) or isinstance(node, e.Comprehension | e.Reach):
            return node
        return evolve(node, **{f.name: fixed(getattr(node, f.name)) for f in fields(type(node))})

    numbers = evolve(items, clauses=(evolve(clause, filters=()),), element=fixed(items.element))
    return Ranking(clause, numbers, given) if is_fixed(numbers) else None


def _is_a_thing(node: object) -> bool:
    """Such as a tile. There are few of them, and 0 is `none`."""
    if not isinstance(node, e.Typed):
        return False
    return not node.type.depth and node.type not in (types.NUMBER, types.TRUTH)

"""Lowers a goal into how far a position is from it: 0 if it is met, and more the more it lacks.

These are the branch distances of search-based testing. What must all hold adds up, of alternatives
the nearest counts, and a comparison gives the gap between its sides. A count that is too small is
a little nearer if one more element nearly counts.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce

from attrs import evolve

from rulelang.analysis.approaches import Among, GoalStep, Holds, Named, Stored, is_none
from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    absolute,
    const,
    greatest,
    least,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.loops.hunting.lengths import (
    FAR,
    FURTHEST,
    UNIT,
    capped,
    failing_far,
    flattened,
)
from rulelang.interpreter.compiler.loops.hunting.prospects import Prospect, Prospects
from rulelang.interpreter.compiler.lowering.expressions import lists, variables
from rulelang.interpreter.compiler.lowering.state import geometry
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.builtins import Builtin, ListBuiltin, Reducer
from rulelang.model.expressions import Expression
from rulelang.model.parts import Field

_DEEPEST_LET = 6
"""Further in, a condition is only true or false."""


class Distances:
    """`weights` scale the parts of a condition, and `handicaps` the elements of a list.

    Whichever weighs most is met first, so drawing them anew leads a search another way.
    """

    def __init__(self, weights: Region, handicaps: Region) -> None:
        self._weights = weights
        self._prospects = Prospects(handicaps)
        self._parts = 0
        self._meanings: dict[tuple[object, object], tuple[Scope, Expression]] = {}
        """What some locals and variables of a function were worked out from."""

    def of_steps(self, scope: Scope, steps: Sequence[GoalStep]) -> Expr:
        """What speaks of a local that no step gives is taken to be met."""
        if not steps:
            return const(0)
        rest = partial(self.of_steps, steps=steps[1:])
        match step := steps[0]:
            case Holds():
                first = self._weighed(scope, self.to(scope, step.condition, step.wanted))
                return capped(scope, first + rest(scope))
            case Among() if _is_known(scope, step.items):

                def entering(prospect: Prospect) -> Expr:
                    joining = self._joining(prospect, True)
                    return joining + rest(scope.bind({step.name: prospect.value()}))

                return self._prospects.nearest(scope, step.items, entering)
            case Among():
                return rest(scope.without([step.name]))
            case Named():
                return failing_far(scope, lambda: rest(self._named(scope, step)))
            case Stored() if _is_known(scope, step.target) and _is_known(scope, step.value):
                return failing_far(scope, lambda: self._storing(scope, step, rest))
            case Stored():
                return rest(scope)

    def _storing(self, scope: Scope, step: Stored, rest: Callable[[Scope], Expr]) -> Expr:
        code, field = scope.code, step.target.field
        place = variables.place(scope, field, *variables.subject_and_key(scope, step.target))
        assert isinstance(place, Expr)
        (lowest, highest, floor), value = place.range, code.hold(scope.value(step.value))
        before, key = code.variable(place), (code, field)
        code.set(place, select(value.eq(lowest), lowest, greatest(least(value, highest), floor)))
        if not (step.target.subject or step.target.key or field in dependencies(step.value).reads):
            self._meanings[key] = scope, step.value
        found = failing_far(scope, lambda: rest(scope))
        self._meanings.pop(key, None)
        code.set(place, before)
        return found

    def _named(self, scope: Scope, step: Named) -> Scope:
        values = {}
        for name, node in (pair for pair in step.values if _is_known(scope, pair[1])):
            value = scope.required(node) if name == e.ME else lists.evaluated(scope, node)
            values[name] = scope.hold(value)
            if not isinstance(node, e.Local):
                self._meanings[scope.code, values[name]] = scope, node
        if step.hides:
            return scope.enter(values)
        return scope.without(name for name, _ in step.values if name != e.ME).bind(values)

    def _meaning(self, scope: Scope, node: Expression) -> tuple[Scope, Expression] | None:
        """What a `let` or a local stands for."""
        if len(scope.inlined) >= _DEEPEST_LET:
            return None
        if isinstance(node, e.LetCall):
            return lists.enter_let(scope, node), node.let.value
        if isinstance(node, e.FieldRef):
            return self._stored_meaning(scope, node.field)
        value = scope.names[node.name] if isinstance(node, e.Local) else None
        is_varying = isinstance(value, Expr) and not value.is_const
        return self._meanings.get((scope.code, value)) if is_varying else None

    def _stored_meaning(self, scope: Scope, field: Field) -> tuple[Scope, Expression] | None:
        """It counts as one more `let`, or two variables could stand for each other for ever."""
        found = self._meanings.get((scope.code, field))
        return found and (evolve(found[0], inlined=(*scope.inlined, field.name)), found[1])

    def to(self, scope: Scope, node: Expression, wanted: bool) -> Expr:
        """How far a condition is from being as wanted."""
        if isinstance(node, e.Not):
            return self.to(scope, node.operand, not wanted)
        if isinstance(node, e.Logic):
            parts = (self._weighed(scope, self.to(scope, x, wanted)) for x in node.operands)
            return _total(scope, parts) if (node.op == "and") == wanted else _least(scope, parts)
        if not _is_known(scope, node):
            return const(0)
        return failing_far(scope, lambda: self._atom(scope, node, wanted))

    def _atom(self, scope: Scope, node: Expression, wanted: bool) -> Expr:
        is_fixed = scope.context.effects.is_fixed(node)
        if not is_fixed or _may_come_nearer(node):
            found = self._graded(scope, node, wanted)
            if found is not None:
                return found
        is_met = scope.value(node).eq(int(wanted))
        stays = is_met.is_const or (is_fixed and self._is_settled(scope, node))
        return select(is_met, 0, FAR if stays else UNIT)

    def _is_settled(self, scope: Scope, node: Expression) -> bool:
        """Whether its locals are all elements of lists, and none a value that play can change."""
        return all(
            (scope.code, scope.names[n]) not in self._meanings for n in dependencies(node).free
        )

    def _graded(self, scope: Scope, node: Expression, wanted: bool) -> Expr | None:
        if meant := self._meaning(scope, node):
            return self.to(*meant, wanted)
        match node:
            case e.Conditional():
                return self._either_way(scope, node, lambda value: self.to(scope, value, wanted))
            case e.Reduction(reducer=Reducer.ANY | Reducer.ALL):
                sought = node.reducer is Reducer.ANY
                return self._some(
                    scope, node.items, partial(self._counts, wanted=sought), wanted == sought
                )
            case e.Ordering(left=e.Conditional() as cases) | e.Equal(left=e.Conditional() as cases):
                return self._either_way(
                    scope, cases, lambda value: self.to(scope, evolve(node, left=value), wanted)
                )
            case e.Ordering():
                high, low = (node.left, node.right)[:: 1 if ("<" in node.op) != wanted else -1]
                return self._rising(scope, high, low, ("=" in node.op) != wanted)
            case e.Equal(right=e.NoneValue()):
                return self._to_none(scope, node.left, wanted)
            case e.Equal() if wanted:
                return self._meeting(scope, node.left, node.right)
            case e.Contains() if wanted:
                return self._containing(scope, node)
        return None

    def _some(
        self,
        scope: Scope,
        items: Expression,
        test: Callable[[Prospect, bool], Expr],
        exists: bool,
    ) -> Expr:
        """To there being an element that passes, or to there being none."""
        if exists:
            return self._prospects.nearest(
                scope, items, lambda each: self._joining(each, True) + test(each, True)
            )
        return self._prospects.total(
            scope, items, lambda each: least(self._joining(each, False), test(each, False))
        )

    def _joining(self, prospect: Prospect, wanted: bool) -> Expr:
        """To its being in the list, or out of it."""
        scope = prospect.scope
        parts = [self._weighed(scope, self.to(*test, wanted)) for test in prospect.filters]
        return _total(scope, parts) if wanted else _least(scope, parts or [const(UNIT)])

    def _counts(self, prospect: Prospect, passes: bool, wanted: bool) -> Expr:
        """An element counts for `any` if it is true, or not `none`, or a list that is not empty."""
        scope, element, wanted = prospect.scope, prospect.element, wanted == passes
        if element.type.depth:
            return self.to(scope, _any(element), wanted)
        if element.type == types.TRUTH:
            return self.to(scope, element, wanted)
        return self.to(scope, is_none(element), not wanted)

    def _to_none(self, scope: Scope, node: Expression, wanted: bool) -> Expr | None:
        if meant := self._meaning(scope, node):
            return self.to(meant[0], is_none(meant[1]), wanted)
        match node:
            case e.Reduction(reducer=Reducer.FIRST | Reducer.MIN | Reducer.MAX):
                return self._some(scope, node.items, _is_there, not wanted)
            case e.BuiltinCall(builtin=Builtin.TOP) if wanted:
                stack = e.ListCall(
                    types.list_of(node.type), node.span, ListBuiltin.STACK, node.args
                )
                return self._some(scope, stack, _is_there, False)
        return None

    def _either_way(
        self, scope: Scope, node: e.Conditional, of: Callable[[Expression], Expr]
    ) -> Expr:
        found = of(node.otherwise)
        for each in reversed(node.alternatives):
            taken = self.to(scope, each.condition, True) + of(each.value)
            found = capped(scope, least(taken, self.to(scope, each.condition, False) + found))
        return found

    def _containing(self, scope: Scope, node: e.Contains) -> Expr:
        sought = scope.code.hold(scope.value(node.sought))

        def is_sought(each: Prospect, _: bool) -> Expr:
            own = e.Local(node.sought.type, node.span, "*sought")
            return self._meeting(each.scope.bind({own.name: sought}), each.element, own)

        return self._some(scope, node.items, is_sought, True)

    def _meeting(self, scope: Scope, left: Expression, right: Expression) -> Expr:
        """To two values being equal."""
        code = scope.code
        if left.type == types.NUMBER:
            rising = (
                self._rising(scope, *sides, False) for sides in ((left, right), (right, left))
            )
            return _total(scope, rising)
        a, b = code.hold(scope.value(left)), code.hold(scope.value(right))
        found = code.variable(select(a.eq(b), 0, UNIT))
        if left.type == types.TILE and scope.context.ruleset.grid.shape != "links":
            last = scope.context.tiles
            with code.when(least(a, b) > 0), code.when(greatest(a, b) <= last):
                ends = a.narrowed(1, last), b.narrowed(1, last)
                apart = code.hold(geometry.distance(scope.context, *ends, left.span))
                code.set(found, apart * UNIT // (absolute(apart) + 2))
        return capped(scope, found)

    def _rising(self, scope: Scope, high: Expression, low: Expression, strictly: bool) -> Expr:
        """To one number being at least as high as another."""
        code = scope.code
        top, bottom = map(code.hold, scope.all_required([high, low]))
        gap = code.hold(greatest(bottom - top + int(strictly), 0))
        if gap.lo > 0 or gap.hi == 0:
            return const(min(gap.lo, 1) * FAR)
        found = code.variable(0)
        with code.when(gap > 0):
            near = least(self._change(scope, high, True), self._change(scope, low, False))
            share = const(UNIT * UNIT) // (near + 2 * UNIT)
            code.set(found, flattened(scope, gap * UNIT - share) + gap)
        return capped(scope, found)

    def _change(self, scope: Scope, node: Expression, up: bool) -> Expr:
        """To a number changing in this direction, where its parts tell anything of that."""
        if scope.context.effects.is_fixed(node) and self._is_settled(scope, node):
            return const(FURTHEST)
        if meant := self._meaning(scope, node):
            return self._change(*meant, up)
        match node:
            case e.Arithmetic(rest=[*before, e.Operation(op="//", operand=divisor)]):
                dividend = evolve(node, rest=tuple(before))
                whole, part = map(scope.code.hold, scope.all_required([dividend, divisor]))
                size = scope.code.hold(greatest(part, 1))
                return capped(scope, (size - whole % size if up else whole % size + 1) * UNIT)
            case e.Arithmetic() if all(step.op != "%" for step in node.rest):
                terms = [(node.first, up), *((x.operand, up == (x.op in "+*")) for x in node.rest)]
                return _least(scope, (self._change(scope, *term) for term in terms))
            case e.Reduction(reducer=Reducer.COUNT, items=e.Comprehension() | e.LetCall()):
                return self._prospects.nearest(scope, node.items, partial(self._turning, up=up))
            case e.Reduction(reducer=Reducer.SUM | Reducer.MIN | Reducer.MAX):
                return self._prospects.nearest(
                    scope, node.items, lambda each: self._change(each.scope, each.element, up)
                )
        return const(FURTHEST)

    def _turning(self, each: Prospect, up: bool) -> Expr:
        """To an element that is not counted being so, or the other way round."""
        is_test = each.element.type == types.TRUTH
        if not (is_test or each.filters):
            return const(FURTHEST)
        parts = [
            self._joining(each, up),
            *([self.to(each.scope, each.element, up)] if is_test else []),
        ]
        found = (_total if up else _least)(each.scope, parts)
        return select(found.eq(0), FURTHEST, found)

    def _weighed(self, scope: Scope, distance: Expr) -> Expr:
        self._parts += 1
        if distance.is_const:
            return distance
        return capped(scope, distance * self._weights[self._parts % self._weights.size])


def _is_known(scope: Scope, node: Expression) -> bool:
    return dependencies(node).free <= scope.names.keys()


def _may_come_nearer(node: Expression) -> bool:
    """What it reads is fixed, but its locals may come nearer: a choice, or a piece's tile."""
    return bool(dependencies(node).free) and isinstance(
        node, e.Ordering | e.Equal | e.Contains | e.Local
    )


def _is_there(_: Prospect, wanted: bool) -> Expr:
    return const(0 if wanted else UNIT)


def _any(items: Expression) -> Expression:
    return e.Reduction(types.TRUTH, items.span, Reducer.ANY, items)


def _total(scope: Scope, parts: Iterable[Expr]) -> Expr:
    return reduce(lambda a, b: capped(scope, a + b), parts, const(0))


def _least(scope: Scope, parts: Iterable[Expr]) -> Expr:
    return reduce(lambda a, b: capped(scope, least(a, b)), parts, const(FURTHEST))

"""Takes the conditions that play cannot change out of a comprehension's loop."""

from itertools import takewhile

from attrs import evolve

from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model.expressions import Comprehension, Expression, Local, Logic


@memoised
def with_fixed_filters_first(context: Context, node: Comprehension) -> Comprehension:
    """The same list, from a source that has those conditions in it, and so can become a table.

    Only leading conditions move, so each is still asked of the same elements, in the same order.
    """
    is_fixed, clause = context.effects.is_fixed, node.clauses[0]
    if clause.while_ or not is_fixed(clause.source) or is_fixed(node):
        return node
    tests = [part for test in clause.filters for part in _conjuncts(test)]
    fixed = tuple(takewhile(is_fixed, tests))
    if not fixed or clause.source.type.element is None:
        return node
    element = Local(clause.source.type.element, clause.span, clause.name)
    inner = evolve(clause, filters=_joined(fixed))
    source = Comprehension(clause.source.type, clause.span, (inner,), element)
    outer = evolve(clause, source=source, filters=_joined(tuple(tests[len(fixed) :])))
    return evolve(node, clauses=(outer, *node.clauses[1:]))


def _conjuncts(test: Expression) -> tuple[Expression, ...]:
    return test.operands if isinstance(test, Logic) and test.op == "and" else (test,)


def _joined(tests: tuple[Expression, ...]) -> tuple[Expression, ...]:
    return (Logic(tests[0].type, tests[0].span, "and", tests),) if len(tests) > 1 else tests

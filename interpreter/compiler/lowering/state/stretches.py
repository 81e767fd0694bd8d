"""Writes the clauses of many rules, and calls the stretches of them that many moves have."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby
from operator import attrgetter

from rulelang.interpreter.compiler.ir.expressions import Expr, between, const
from rulelang.interpreter.compiler.lowering.state.calling import Locals, locals_in, typed, value_of
from rulelang.interpreter.compiler.lowering.state.repeats import Clauses, Parts, repeats
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.ruleset import BlockClause, OnClause
from rulelang.model.statements import Stmts
from rulelang.model.traversal import operands, substatements

Judge = Callable[[Scope, BlockClause, Expr], None]
"""Sets a register to the clause's rule, if that refuses."""


def first_refusal(
    scope: Scope, clauses: Iterable[BlockClause], judge: Judge, earlier: Expr | None = None
) -> Expr:
    """The first of these rules that refuses, or 0. An `earlier` one comes before them all."""
    by_trigger = (tuple(some) for _, some in groupby(clauses, attrgetter("trigger")))
    parts = tuple(part for some in by_trigger for part in repeats(scope.unit).parts(some))
    return _first(scope, parts, judge, earlier)


def _first(scope: Scope, parts: Parts, judge: Judge, earlier: Expr | None) -> Expr:
    unit, code, is_first = scope.unit, scope.code, earlier is None
    if not parts:
        return const(0) if earlier is None else earlier
    blames = between(0, len(unit.config.reasons) - 1)
    blame = code.variable(0 if earlier is None else earlier, blames)
    for clauses, is_called in parts:
        if is_called:
            inner = repeats(unit).inner_parts(clauses)
            within = partial(_first, parts=inner, judge=judge, earlier=None)
            with code.when(1 if is_first else blame.eq(0)):
                found = value_of(scope, (judge, clauses), read_by(unit, clauses), within)
                code.set(blame, within(scope) if found is None else found)
            is_first = False
        for clause in () if is_called else clauses:
            assert isinstance(clause, BlockClause)
            with code.when(1 if is_first else blame.eq(0)):
                judge(scope, clause, blame)
            is_first = False
    return blame


@memoised
def read_by(context: Context, clauses: Clauses) -> Locals:
    return typed(frozenset().union(*map(_reader(context), clauses)))


@memoised
def read_in(context: Context, block: Stmts) -> Locals:
    return typed(locals_in(x for statement in substatements(block) for x in operands(statement)))


@memoised
def _reader(context: Context) -> Callable[[BlockClause | OnClause], set[tuple[str, types.Type]]]:
    def read(clause: BlockClause | OnClause) -> set[tuple[str, types.Type]]:
        statements = substatements(clause.body if isinstance(clause, OnClause) else ())
        found = locals_in([clause.condition, *(x for each in statements for x in operands(each))])
        return found | {("origin", types.TILE)} if clause.trigger is Trigger.LEAVING else found

    return cache(read)

"""Counts how often each rule and move visibly happens, and lets one rule's refusals be waived.

One run of a rule is one happening, however much it does and however often it waits. Runs that
different events set off in one turn are parts of the same happening, so a rule counts for each turn
as often as its busiest trigger. None of this is part of the state.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from attrs import evolve, frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.expressions import (
    TRUTH,
    Expr,
    Operand,
    between,
    const,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Detail, Function, Note
from rulelang.interpreter.compiler.lowering.state.scope import Scope
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model.events import After, EventKind, Trigger
from rulelang.model.ruleset import CarryClause, OnClause

ALWAYS_SEEN = frozenset({
    EventKind.AGAIN, EventKind.CUT_SHORT, EventKind.DEALT, EventKind.ENDED, EventKind.FINISHED,
    EventKind.GAINED, EventKind.GIVEN, EventKind.LAID, EventKind.OUT, EventKind.REVEALED_DIE,
    EventKind.REVEALED_PIECE, EventKind.REVEALED_VALUE, EventKind.SKIPPED, EventKind.SWAPPED,
    EventKind.TURNED,
})  # fmt: skip
"""Whoever lowers another event knows whether it changed anything that shows."""
_FEW_SITES = 50
"""Up to so many have a function each, which is quicker than one for all."""


@frozen
class Happenings:
    counting: Expr
    """Set only while the real game goes on, and not while anything looks ahead."""
    weighing: Expr
    """Set for a game in which `held_back` is counted."""
    waived: Expr
    """The rule that refuses nothing just now, or 0."""
    counts: Region
    held_back: Region
    """Both are by reason."""
    turn: Expr
    """Another number in every turn and every setup."""
    sites: Mapping[tuple[str, Trigger | After | None], int]
    """A number from 1 for each rule and trigger. None stands for `carry`."""
    unseen: Region
    """By site, whether its latest run has yet to show."""
    before: Expr
    """What a variable held before it was assigned."""


@memoised
def happenings(unit: Unit) -> Happenings:
    work, reasons = unit.module.work, len(unit.config.reasons)
    keys = dict.fromkeys(
        (clause.rule, clause.trigger if isinstance(clause, OnClause) else None)
        for clause in unit.ruleset.clauses
        if isinstance(clause, OnClause | CarryClause)
    )
    return Happenings(
        counting=work.slot(TRUTH),
        weighing=work.slot(TRUTH),
        waived=work.slot(between(0, reasons - 1)),
        counts=work.region(reasons),
        held_back=work.region(reasons),
        turn=work.slot(),
        sites={key: number for number, key in enumerate(keys, 1)},
        unseen=work.region(len(keys) + 1, TRUTH),
        before=work.slot(),
    )


@contextmanager
def while_counting(scope: Scope) -> Iterator[Happenings]:
    kept = happenings(scope.unit)
    with _aside(scope), scope.code.when(kept.counting):
        yield kept


@contextmanager
def _aside(scope: Scope) -> Iterator[None]:
    """Counting takes nothing from the limit on the size of the rules, and a hunt has none."""
    with scope.unit.module.apart(limits.CODE), scope.code.capture() as body:
        yield
    if body and not scope.unit.switches.instrumented:
        scope.code.body.append(Note(Detail.HAPPENINGS, tuple(body)))


def begin_run(scope: Scope, trigger: Trigger | After) -> Scope:
    """Of the scope's rule. Gives the scope in which to run its clauses."""
    if scope.trial:
        return scope
    with while_counting(scope) as kept:
        scope.code.set(kept.unseen[kept.sites[scope.rule, trigger]], 1)
    return evolve(scope, happening=kept.sites[scope.rule, trigger])


def happen(scope: Scope, condition: Operand = 1) -> None:
    """The rule that is running does something that players can see."""
    if scope.happening and not scope.trial:
        with while_counting(scope), scope.code.when(condition):
            _show(scope, scope.happening_site)


def count_move(scope: Scope, move: str) -> None:
    if not scope.trial:
        with while_counting(scope) as kept:
            scope.code.increase(kept.counts[scope.unit.config.reason_numbers[move]])


def count_carry(scope: Scope, move: str, carrier: Expr) -> None:
    unit, code = scope.unit, scope.code
    for rule in dict.fromkeys(() if scope.trial else (c.rule for c in unit.ruleset.carries(move))):
        with while_counting(scope) as kept, code.when(carrier.eq(unit.config.reason_numbers[rule])):
            code.set(kept.unseen[kept.sites[rule, None]], 1)
            _show(scope, const(kept.sites[rule, None]))


def unless_waived(scope: Scope, rule: str, verdict: Expr) -> None:
    """Sets a register that holds what the rule has decided back to 0, if the rule is waived."""
    is_waived = happenings(scope.unit).waived.eq(scope.unit.config.reason_numbers[rule])
    with _aside(scope):
        scope.code.set(verdict, select(is_waived, 0, verdict))


def _show(scope: Scope, site: Expr) -> None:
    if site.is_const and len(happenings(scope.unit).sites) <= _FEW_SITES:
        scope.code.call(_showing(scope.unit, site.number))
    else:
        scope.code.call(_showing(scope.unit, 0), site)


@memoised
def _showing(unit: Unit, only: int) -> Function:
    """For one site, or with 0 for any, which it then takes."""
    code, kept, tables = unit.emitter(), happenings(unit), unit.module.tables
    site = const(only) if only else code.parameter(between(1, len(kept.sites)))
    rules = [0, *(unit.config.reason_numbers[rule] for rule, _ in kept.sites)]
    rule, triggers = code.hold(tables.add(rules)[site]), Counter(rules)
    count, (by_site, by_rule) = kept.counts[rule], _tallies(unit)

    def this_turn(tally: Region, index: Expr) -> Expr:
        with code.when(tally[index * 2].ne(kept.turn)):
            code.set(tally[index * 2], kept.turn)
            code.set(tally[index * 2 + 1], 0)
        return tally[index * 2 + 1]

    with code.when(kept.unseen[site]):
        code.set(kept.unseen[site], 0)
        with code.when(tables.add(triggers[each] > 1 for each in rules)[site]):
            runs, most = this_turn(by_site, site), this_turn(by_rule, rule)
            code.increase(runs)
            with code.when(runs <= most):
                code.return_()
            code.increase(most)
        code.increase(count)
    return code.function()


@memoised
def _tallies(unit: Unit) -> tuple[Region, Region]:
    """For the rules with several triggers: a turn and its runs by site, and the most by rule."""
    sites, reasons = len(happenings(unit).sites) + 1, len(unit.config.reasons)
    return unit.module.work.region(2 * sites), unit.module.work.region(2 * reasons)

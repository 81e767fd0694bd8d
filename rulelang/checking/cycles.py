"""Refuses rules that could trigger each other without end."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rulelang import limits
from rulelang.analysis.initialisation import CircularFirstValues, initialisation_order
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Span, error
from rulelang.model.events import After, Trigger
from rulelang.model.expressions import Can, Expression, Landings, Let, LetCall
from rulelang.model.parts import Per
from rulelang.model.ruleset import (
    BlockClause,
    CarryClause,
    Clause,
    OnClause,
    RequireClause,
    Ruleset,
)
from rulelang.model.statements import DoStmt, PlayStmt, Stmts
from rulelang.model.traversal import operands, subexpressions, substatements

_Node = tuple[str, str]
"""What a thing is called in the message, and what tells it from others of that name. A hub has
no name: it only leads from some moves to all the clauses that are about just those."""
_Edges = dict[_Node, dict[_Node, Span]]

_WAY_OUT = (
    "Note what is owed in a `per turn` variable, and do it `on turn end`, "
    "in a `while` if it can chain. `ludo/capture_bonus` shows how."
)
_MOST_REPORTS = 10


def find_cycles(ruleset: Ruleset) -> list[Diagnostic]:
    edges = _Graph(ruleset).edges
    found: list[Diagnostic] = []
    while len(found) < _MOST_REPORTS:
        try:
            order = list(TopologicalSorter(edges).static_order())
            return found or _too_long(order, edges)
        except CycleError as failure:
            cycle: list[_Node] = failure.args[1][::-1]
        spans = [edges[a][b] for a, b in pairwise(cycle) if b[0]]
        cycle = [node for node in cycle[:-1] if node[0]]
        found.append(_report(ruleset, [*cycle, cycle[0]], spans))
        for node in cycle:
            edges.pop(node, None)
    return found


def find_circular_first_values(ruleset: Ruleset) -> list[Diagnostic]:
    try:
        initialisation_order(ruleset)
    except CircularFirstValues as failure:
        names = [f"`{var.name}`" for var in failure.circle]
        shown = names if len(names) <= 8 else [*names[:7], "…"]
        message = f"The first value of {names[0]} needs itself: {' → '.join([*shown, names[0]])}."
        hint = "Give one of them a first value that reads none of the others."
        if len(names) == 1:
            hint = "To keep a value from turn to turn, use a variable that is not `per turn`."
            hint = hint if failure.circle[0].per is Per.TURN else "Say what it is without using it."
        first, *others = (var.initial.span for var in failure.circle[:8] if var.initial)
        labels = tuple(Label(span, "part of the circle") for span in others)
        return [Diagnostic("recursion", message, first, hint, labels)]
    return []


def too_deep(use: Span) -> RulesetError:
    message = (
        f"Here things build on each other more than {limits.NESTING} deep, which is the limit."
    )
    return error("too-deep", message, use, "Write some of them out where they are used.")


def _too_long(order: list[_Node], edges: _Edges) -> list[Diagnostic]:
    """Each node comes after all those that it leads to."""
    depths: dict[_Node, int] = {}
    for node in order:
        depths[node] = 0
        for inner, span in edges.get(node, {}).items():
            depths[node] = max(depths[node], depths[inner] + bool(inner[0]))
            if depths[node] > limits.NESTING:
                return list(too_deep(span).diagnostics)
    return []


def _report(ruleset: Ruleset, cycle: list[_Node], spans: list[Span]) -> Diagnostic:
    names = " → ".join(name for name, _ in cycle)
    only_judging = all(kind or name.startswith("`can(") for name, kind in cycle)
    hint = "Whether a move is legal cannot depend on itself." if only_judging else _WAY_OUT
    for move in ruleset.moves.values():
        if move.beside and {_play(move.name), _can(move.name)} & set(cycle):
            hint = f"`{move.name}` is offered wherever `{move.beside}` is. {hint}"
    *others, last = spans
    labels = tuple(
        Label(span, "part of the circle") for span in dict.fromkeys(others) if span != last
    )
    return Diagnostic(
        "recursion", f"These lead to each other in a circle: {names}.", last, hint, labels
    )


class _Graph:
    def __init__(self, ruleset: Ruleset) -> None:
        self.edges: _Edges = defaultdict(dict)
        self._hubs: dict[object, _Node] = {}
        self._offered = cache(ruleset.offered)
        for let in ruleset.lets.values():
            self._expressions(_let(let), [let.value])
        for name, procedure in ruleset.procedures.items():
            self._statements(_do(name), procedure.body)
        for move in ruleset.moves.values():
            self._expressions(_can(move.name), move.expressions)
            self._statements(_play(move.name), move.effect)
        for clause in ruleset.clauses:
            node = (f"rule `{clause.rule}`", str(clause.span.start))
            self._expressions(node, [clause.condition])
            if isinstance(clause, CarryClause | RequireClause):
                self._expressions(node, [clause.value])
            elif isinstance(clause, OnClause):
                self._statements(node, clause.body)
            self._lead_to(node, clause)

    def _lead_to(self, node: _Node, clause: Clause) -> None:
        key = type(clause), getattr(clause, "trigger", None), clause.moves
        if key not in self._hubs:
            self._hubs[key] = "", str(len(self._hubs))
            for source in _set_off_by(clause):
                self.edges[source][self._hubs[key]] = clause.span
        self.edges[self._hubs[key]][node] = clause.span

    def _expressions(self, node: _Node, roots: Iterable[Expression | None]) -> None:
        for inner in subexpressions(roots):
            if isinstance(inner, LetCall) and not inner.let.in_prelude:
                self.edges[node][_let(inner.let)] = inner.span
            elif isinstance(inner, Can | Landings):
                for move in self._offered((inner.move,)):
                    self.edges[node][_can(move.name)] = inner.span

    def _statements(self, node: _Node, block: Stmts) -> None:
        for statement in substatements(block):
            self._expressions(node, operands(statement))
            if isinstance(statement, PlayStmt):
                for move in self._offered(statement.moves):
                    self.edges[node][_play(move.name)] = statement.span
            elif isinstance(statement, DoStmt):
                self.edges[node][_do(statement.procedure)] = statement.span
            elif trigger := statement.about.sets_off:
                self.edges[node][_event(trigger)] = statement.span


def _set_off_by(clause: Clause) -> list[_Node]:
    # What looks ahead is not heeded while looking ahead, and no roll sets off the rule it is in.
    if isinstance(clause, BlockClause) and clause.trigger is Trigger.AFTERWARDS:
        return []
    if not isinstance(clause, OnClause):
        return [_can(move) for move in clause.moves]
    if clause.moves:
        return [_play(move) for move in clause.moves]
    trigger = clause.trigger
    return [_do(trigger.name) if isinstance(trigger, After) else _event(trigger)]


def _let(let: Let) -> _Node:
    return f"`{let.name}`", "let"


def _do(procedure: str) -> _Node:
    return f"`do {procedure}`", ""


def _event(trigger: Trigger) -> _Node:
    return f"`{trigger.value.words}`", ""


def _can(move: str) -> _Node:
    return f"`can({move})`", ""


def _play(move: str) -> _Node:
    return f"`play {move}`", ""

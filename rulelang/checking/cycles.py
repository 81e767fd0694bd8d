"""Refuses rules that could trigger each other without end."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rulelang import limits
from rulelang.checking.terms import Step, Term, every_step
from rulelang.diagnostics import Diagnostic, Label, RulesetError, Span, error
from rulelang.model.ruleset import Clause, Ruleset

_Node = tuple[str, str]
"""What a thing is called in the message, and what tells it from others of that name."""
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
        found.append(_report(ruleset, cycle, [edges[a][b] for a, b in pairwise(cycle)]))
        for node in cycle:
            edges.pop(node, None)
    return found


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
            depths[node] = max(depths[node], depths[inner] + 1)
            if depths[node] > limits.NESTING:
                return list(too_deep(span).diagnostics)
    return []


def _report(ruleset: Ruleset, cycle: list[_Node], spans: list[Span]) -> Diagnostic:
    names = " → ".join(name for name, _ in cycle)
    only_judging = not any(
        name.startswith(("`play", "`do", "`push", "`collect")) for name, _ in cycle
    )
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
        self._offered = cache(ruleset.offered)
        for name, let in ruleset.lets.items():
            self._terms((f"`{name}`", ""), [let.value])
        for name, procedure in ruleset.procedures.items():
            self._steps((f"`do {name}`", ""), procedure.body)
        for move in ruleset.moves.values():
            lines = [move.movers, move.to, move.along, *move.steps, *(c for _, c in move.choices)]
            self._terms(_can(move.name), lines)
            self._steps(_play(move.name), move.effect)
        for rule in ruleset.rules.values():
            for clause in rule.clauses:
                node = (f"rule `{rule.name}`", str(clause.span.start))
                self._terms(node, [clause.condition, clause.value])
                self._steps(node, clause.body)
                for trigger in _triggers(clause):
                    self.edges[trigger][node] = clause.span

    def _terms(self, node: _Node, terms: Iterable[Term | None]) -> None:
        for term in (inner for outer in terms if outer for inner in outer.walk()):
            if term.op == "let":
                self.edges[node][f"`{term.name}`", ""] = term.span
            elif term.op == "can":
                for move in self._offered((term.name,)):
                    self.edges[node][_can(move.name)] = term.span

    def _steps(self, node: _Node, steps: Iterable[Step]) -> None:
        for step in every_step(steps):
            self._terms(node, step.args)
            if step.op == "play":
                for move in self._offered(step.names):
                    self.edges[node][_play(move.name)] = step.span
            elif step.op in ("do", "push", "collect"):
                self.edges[node][f"`{' '.join((step.op, *step.names))}`", ""] = step.span


def _triggers(clause: Clause) -> list[_Node]:
    if clause.moves:
        return [(_play if clause.verb == "on" else _can)(move) for move in clause.moves]
    return [(f"`{clause.event.replace('after ', 'do ')}`", "")]


def _can(move: str) -> _Node:
    return f"`can({move})`", ""


def _play(move: str) -> _Node:
    return f"`play {move}`", ""

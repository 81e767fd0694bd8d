"""Which kinds of piece some rule could tell apart by their numbers.

`pieces`, `reserve` and a player's pieces are listed by number. The order of such a list is passed
on by the few nodes that are known to keep it, and forgotten by the few that are known to ignore
it. Anything else that is given one is taken to see its order, so a new feature is safe until it
is added here.
"""

from collections.abc import Container, Sequence

from rulelang.analysis.effects import SideEffects
from rulelang.model import expressions as e
from rulelang.model import statements as s
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import Expression
from rulelang.model.parts import KIND_OF_PIECE, Per
from rulelang.model.ruleset import CarryClause, Facing, OnClause, RequireClause, Ruleset
from rulelang.model.traversal import operands, substatements

Kinds = frozenset[int]
_NO_KINDS = Kinds()


def kinds_told_apart(
    ruleset: Ruleset,
    effects: SideEffects,
    fallible: Container[Expression],
    watching: Sequence[Expression] = (),
) -> Kinds:
    """`fallible` are the expressions that can fail. Whether a search that stops early meets its
    answer or a failure first depends on the order. `watching` count as rules too."""
    analysis = _OrderAnalysis(ruleset, fallible)
    analysis.sees(*watching)
    # A pile without an order is kept by number, and decisions made together hold numbers.
    is_together = any(isinstance(x, s.PlayStmt) and x.together for x in effects.statements)
    if is_together or any(pile.facing is not Facing.UP for pile in ruleset.piles.values()):
        return Kinds(range(1, len(ruleset.piece_kinds) + 1))
    # A setup that never waits is over before any two positions can be compared.
    skipped = () if effects.rules_may_wait(Trigger.SETUP) else ruleset.handlers(Trigger.SETUP)
    for clause in (clause for clause in ruleset.clauses if clause not in skipped):
        analysis.sees(clause.condition)
        analysis.sees(clause.value if isinstance(clause, CarryClause | RequireClause) else None)
        analysis.runs(clause.body if isinstance(clause, OnClause) else ())
    for procedure in ruleset.procedures.values():
        analysis.runs(procedure.body)
    for move in ruleset.moves.values():
        analysis.runs(move.effect)
        # Of two directions that give one action, the first is its heading.
        analysis.sees(move.along, move.straight_if, *move.steps)
        for among in filter(None, (move.movers, move.to, *dict(move.choices).values())):
            analysis.order(among)
    analysis.sees(*(v.initial for v in ruleset.vars.values() if v.per in (Per.TURN, Per.TILE)))
    return Kinds(analysis.told)


class _OrderAnalysis:
    def __init__(self, ruleset: Ruleset, fallible: Container[Expression]) -> None:
        self.told: set[int] = set()
        self._every_kind = Kinds(range(1, len(ruleset.piece_kinds) + 1))
        self._fallible = fallible
        self._lets: dict[e.Let, Kinds] = {}

    def runs(self, block: s.Stmts) -> None:
        for statement in substatements(block):
            if isinstance(statement, s.WinStmt):
                self.order(statement.winners)
            elif isinstance(statement, s.ForStmt) and _rounds_commute(statement):
                self.order(statement.items)
            elif not isinstance(statement, s.SayStmt):
                self.sees(*operands(statement))

    def sees(self, *nodes: Expression | None) -> None:
        for node in filter(None, nodes):
            self.told |= self.order(node)

    def order(self, node: Expression) -> Kinds:
        """The kinds whose numbers decide the order of this list. Notes what is seen within it."""
        match node:
            case e.LetCall():
                self.sees(*node.args)
                if node.let not in self._lets:
                    self._lets[node.let] = self.order(node.let.value)
                return self._lets[node.let]
            case e.Concatenation():
                return _NO_KINDS.union(*map(self.order, node.parts))
            case e.Conditional():
                self.sees(*(alternative.condition for alternative in node.alternatives))
                values = (alternative.value for alternative in node.alternatives)
                return self.order(node.otherwise).union(*map(self.order, values))
            case e.Comprehension():
                self.sees(node.element)
                return _NO_KINDS.union(*map(self._of_clause, node.clauses))
            case e.Reduction() if self._ignores_order(node):
                self.order(node.items)
                return _NO_KINDS
            case e.Contains() if node not in self._fallible:
                self.sees(node.sought)
                self.order(node.items)
                return _NO_KINDS
            case e.Contains() if _is_a_plain_list(node.items):
                self.sees(node.sought, *operands(node.items))
                return _NO_KINDS
            case e.Can() if node in self._fallible:
                self.told |= self._every_kind
        self.sees(*operands(node))
        if isinstance(node, e.ListCall) and _goes_by_number(node):
            return self._every_kind
        if isinstance(node, e.BuiltinCall) and _goes_by_number(node):
            self.told |= self._every_kind
        return _NO_KINDS

    def _ignores_order(self, node: e.Reduction) -> bool:
        fold = node.reducer.value
        return fold.in_any_order and not (fold.stops_early and node in self._fallible)

    def _of_clause(self, clause: e.ForClause) -> Kinds:
        self.sees(clause.while_, *clause.filters)
        order = self.order(clause.source)
        if clause.while_:
            self.told |= order
        match clause.filters[:1]:
            case [e.KindTest(subject=e.Local(name=clause.name), kind=e.Constant() as kind) as test]:
                if test.field == KIND_OF_PIECE and _is_a_plain_list(clause.source):
                    return order & {kind.number}
        return order


def _goes_by_number(call: e.BuiltinCall | e.ListCall) -> bool:
    return call.type.innermost == types.PIECE and not call.builtin.value.by_place


def _is_a_plain_list(items: Expression) -> bool:
    """Its elements are the very pieces that decide its order, and none of them can fail."""
    return isinstance(items, e.ListCall)


def _rounds_commute(loop: s.ForStmt) -> bool:
    """Whether all that it does is to say things, and to take each of its pieces off the board."""
    return all(
        (isinstance(inner, s.DiscardStmt) or (isinstance(inner, s.PutStmt) and not inner.tile))
        and isinstance(inner.piece, e.Local)
        and inner.piece.name == loop.name
        for inner in loop.body
        if not isinstance(inner, s.SayStmt)
    )

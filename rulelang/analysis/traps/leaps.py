"""Which moves could land where they began without their author's knowing."""

from rulelang.model import expressions as e
from rulelang.model.ruleset import Move, OnClause, Ruleset
from rulelang.model.traversal import operands, subexpressions, substatements


def may_stand_still(ruleset: Ruleset, move: Move) -> bool:
    """It is meant if `to` lists the origin, or an effect asks whether the piece has stayed."""
    if not move.to or move.from_reserve:
        return False
    lists = (node for node in subexpressions([move.to]) if isinstance(node, e.ListLiteral))
    if _local(move.to) == "origin" or any("origin" in map(_local, n.elements) for n in lists):
        return False
    clauses = [c for c in ruleset.clauses if isinstance(c, OnClause) and move.name in c.moves]
    statements = substatements([*move.effect, *(s for clause in clauses for s in clause.body)])
    asked = [*(c.condition for c in clauses), *(x for s in statements for x in operands(s))]
    tests = (node for node in subexpressions(asked) if isinstance(node, e.Equal))
    return all({_local(test.left), _local(test.right)} != {"tile", "origin"} for test in tests)


def _local(node: e.Expression) -> str:
    return node.name if isinstance(node, e.Local) else ""

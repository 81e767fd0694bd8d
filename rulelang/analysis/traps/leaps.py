"""Which moves could land where they began without their author's knowing."""

from rulelang.model import expressions as e
from rulelang.model.ruleset import Move, OnClause, Ruleset
from rulelang.model.statements import Stmts
from rulelang.model.traversal import operands, subexpressions, substatements


def may_stand_still(ruleset: Ruleset) -> set[Move]:
    """It is meant if `to` lists the origin, or an effect asks whether the piece has stayed."""
    handlers = (c for c in ruleset.clauses if isinstance(c, OnClause) and c.moves)
    meant = {name for c in handlers if _asks(c.body, c.condition) for name in c.moves}
    leaps = (move for move in ruleset.moves.values() if move.name not in meant)
    return {move for move in leaps if _leaves_out_origin(move) and not _asks(move.effect, None)}


def _leaves_out_origin(move: Move) -> bool:
    if not move.to or move.from_reserve:
        return False
    lists = (node for node in subexpressions([move.to]) if isinstance(node, e.ListLiteral))
    named = [move.to, *(element for node in lists for element in node.elements)]
    return "origin" not in map(_local, named)


def _asks(block: Stmts, condition: e.Expression | None) -> bool:
    asked = [condition, *(x for statement in substatements(block) for x in operands(statement))]
    tests = (node for node in subexpressions(asked) if isinstance(node, e.Equal))
    return any({_local(test.left), _local(test.right)} == {"tile", "origin"} for test in tests)


def _local(node: e.Expression) -> str:
    return node.name if isinstance(node, e.Local) else ""

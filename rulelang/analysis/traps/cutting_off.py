"""Which rules can end the turn or the game before another gets to run."""

from rulelang.model.parts import Part
from rulelang.model.ruleset import OnClause, Rule, Ruleset
from rulelang.model.statements import DoStmt, EndTurnStmt, Stmts
from rulelang.model.traversal import substatements


def cut_off_by(ruleset: Ruleset, rule: Rule) -> list[str]:
    """The earlier rules that wait for the same event as one of this rule's clauses."""
    found = {}
    for clause in (clause for clause in rule.clauses if isinstance(clause, OnClause)):
        for move in clause.moves or [""]:
            handlers = ruleset.handlers(clause.trigger, move)
            for earlier in handlers[: handlers.index(clause)]:
                if earlier.rule != rule.name and _can_end(ruleset, earlier.body):
                    found[earlier.rule] = True
    return [name for name in ruleset.rules if name in found]


def _can_end(ruleset: Ruleset, block: Stmts) -> bool:
    seen, pending = set(), [block]
    while pending:
        for statement in substatements(pending.pop()):
            if isinstance(statement, EndTurnStmt) or Part.OUTCOME in statement.about.writes:
                return True
            if isinstance(statement, DoStmt) and statement.procedure not in seen:
                seen.add(statement.procedure)
                pending.append(ruleset.procedures[statement.procedure].body)
    return False

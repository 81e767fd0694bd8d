"""Which rules can end the turn or the game before another gets to run."""

from itertools import takewhile
from weakref import WeakKeyDictionary

from rulelang.model.parts import Part
from rulelang.model.ruleset import OnClause, Rule, Ruleset
from rulelang.model.statements import DoStmt, EndTurnStmt, Stmts
from rulelang.model.traversal import substatements

_enders: WeakKeyDictionary[Ruleset, list[OnClause]] = WeakKeyDictionary()


def cut_off_by(ruleset: Ruleset, rule: Rule) -> list[str]:
    """The earlier rules that wait for the same event as one of this rule's clauses."""
    if ruleset not in _enders:
        handlers = (clause for clause in ruleset.clauses if isinstance(clause, OnClause))
        _enders[ruleset] = [clause for clause in handlers if _can_end(ruleset, clause.body)]
    before = set(takewhile(rule.name.__ne__, ruleset.rules))
    own = [clause for clause in rule.clauses if isinstance(clause, OnClause)]
    found = (
        earlier.rule
        for earlier in _enders[ruleset]
        if earlier.rule in before and any(_meet(earlier, clause) for clause in own)
    )
    return list(dict.fromkeys(found))


def _meet(one: OnClause, other: OnClause) -> bool:
    is_same = one.moves == other.moves or not set(one.moves).isdisjoint(other.moves)
    return one.trigger == other.trigger and is_same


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

"""What rules and moves are for, in outline, for those who show a game without running it."""

from collections.abc import Callable, Iterator

from rulelang.analysis.dependencies import is_constant
from rulelang.analysis.effects import SideEffects
from rulelang.model import types
from rulelang.model.events import Trigger
from rulelang.model.expressions import Constant, Expression, LetCall, ListLiteral
from rulelang.model.parts import KIND_OF_PIECE, KIND_OF_TILE, Part
from rulelang.model.ruleset import (
    BlockClause,
    CarryClause,
    Clause,
    Move,
    OnClause,
    RequireClause,
    Rule,
    Ruleset,
)
from rulelang.model.statements import (
    AdjustStmt,
    AssignStmt,
    DoStmt,
    FinishStmt,
    ForStmt,
    IfStmt,
    LetStmt,
    PlayStmt,
    RollStmt,
    SayStmt,
    Stmt,
    TieStmt,
    WinStmt,
)
from rulelang.model.traversal import subexpressions, substatements


def only_sets_up(rule: Rule) -> bool:
    return bool(rule.clauses) and all(_is_on(clause, Trigger.SETUP) for clause in rule.clauses)


def runs_the_turn(rule: Rule) -> bool:
    """Whether it has the player roll, draw or move when a turn begins."""
    on_turn = any(_is_on(clause, Trigger.TURN) for clause in rule.clauses)
    return on_turn and any(s.about.waits or isinstance(s, DoStmt) for s in _statements(rule))


def is_an_ending(rule: Rule) -> bool:
    """Whether it can end the game, and offers no move on the way."""
    kinds = set(map(type, _statements(rule)))
    return not kinds.isdisjoint({WinStmt, TieStmt, FinishStmt}) and PlayStmt not in kinds


def can_block(rule: Rule) -> bool:
    return any(isinstance(clause, BlockClause | RequireClause) for clause in rule.clauses)


def only_blocks(rule: Rule) -> bool:
    """What it says aside."""
    acting = (
        s for s in _statements(rule) if not isinstance(s, SayStmt | IfStmt | ForStmt | LetStmt)
    )
    return (
        can_block(rule)
        and not any(acting)
        and not any(isinstance(c, CarryClause) for c in rule.clauses)
    )


def only_refuses(rule: Rule) -> bool:
    return can_block(rule) and not any(isinstance(c, OnClause | CarryClause) for c in rule.clauses)


def bookkeeping(ruleset: Ruleset, name: str) -> set[str] | None:
    """What a rule changes, if that is all `quietly` and it does nothing else."""
    rule, kept, seen = ruleset.rules[name], set(), set()
    if not all(isinstance(clause, OnClause) for clause in rule.clauses):
        return None
    pending = list(_statements(rule))
    while pending:
        match statement := pending.pop():
            case AssignStmt() if ruleset.look(statement.target.field.name).quiet:
                kept.add(statement.target.field.name)
            case RollStmt() | AdjustStmt() if ruleset.look(statement.die).quiet:
                kept.add(statement.die)
            case DoStmt():
                if statement.procedure not in seen:
                    seen.add(statement.procedure)
                    pending += substatements(ruleset.procedures[statement.procedure].body)
            case _ if statement.about.fires or statement.about.waits or statement.about.events:
                return None
    return kept


def moves_offered(ruleset: Ruleset, rule: Rule) -> frozenset[str]:
    plays = (statement for statement in _statements(rule) if isinstance(statement, PlayStmt))
    return frozenset(move.name for play in plays for move in ruleset.offered(play.moves))


def is_ever_offered(ruleset: Ruleset, move: Move) -> bool:
    plays = (statement for statement in ruleset.statements() if isinstance(statement, PlayStmt))
    return any(move in ruleset.offered(play.moves) for play in plays)


def always_has_one_winner(ruleset: Ruleset, holds: Callable[[Expression], bool]) -> bool:
    """Unless it ends in a tie. `holds` judges a condition that is known before play begins."""
    clauses = (clause for clause in ruleset.clauses if isinstance(clause, OnClause))
    off = (
        c for c in clauses if c.condition and is_constant(c.condition) and not holds(c.condition)
    )
    never = {id(statement) for clause in off for statement in substatements(clause.body)}
    running = (statement for statement in ruleset.statements() if id(statement) not in never)
    endings = (s for s in running if Part.OUTCOME in s.about.writes)
    return all(
        isinstance(s, TieStmt)
        or (
            isinstance(s, WinStmt)
            and isinstance(s.winners, ListLiteral)
            and len(s.winners.elements) == 1
        )
        for s in endings
    )


def follows_a_track(move: Move) -> bool:
    return move.along is not None and _names_a_track(move.along)


def kinds_assigned(ruleset: Ruleset) -> tuple[str, ...]:
    """The kinds that a piece can become."""
    kinds, given = ruleset.names(types.PIECE_KIND), SideEffects(ruleset).assigned(KIND_OF_PIECE)
    named = [kinds[value.number - 1] for value in given if isinstance(value, Constant)]
    return tuple(dict.fromkeys(named)) if len(named) == len(given) else kinds


def tile_kinds_assigned(ruleset: Ruleset) -> tuple[str, ...]:
    """The kinds that are named where a tile's kind is changed."""
    kinds, given = ruleset.names(types.TILE_KIND), SideEffects(ruleset).assigned(KIND_OF_TILE)
    named = (e for e in subexpressions(given) if isinstance(e, Constant))
    numbers = {e.number for e in named if e.type == types.TILE_KIND}
    return tuple(kind for number, kind in enumerate(kinds, 1) if number in numbers)


def _is_on(clause: Clause, trigger: Trigger) -> bool:
    return isinstance(clause, OnClause) and clause.trigger is trigger


def _statements(rule: Rule) -> Iterator[Stmt]:
    bodies = (clause.body for clause in rule.clauses if isinstance(clause, OnClause))
    return substatements(statement for body in bodies for statement in body)


def _names_a_track(along: Expression) -> bool:
    return any(
        types.TRACK in (inner.type, inner.type.element)
        or (isinstance(inner, LetCall) and _names_a_track(inner.let.value))
        for inner in subexpressions([along])
    )

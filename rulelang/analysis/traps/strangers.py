"""A variant's new piece of nobody's, which its parent's rules treat as the mover's own."""

from collections.abc import Iterator

from rulelang.analysis.dependencies import dependencies
from rulelang.analysis.effects import writes
from rulelang.analysis.traps.lineage import Lineage
from rulelang.diagnostics import Diagnostic, Label, Span, listing
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.parts import KIND_OF_PIECE, OWNER_OF_PIECE
from rulelang.model.ruleset import BlockClause, Clause, Move, OnClause, Ruleset
from rulelang.model.traversal import operands, substatements

_MOST_NAMED = 5


def inherited_rules(ruleset: Ruleset) -> Iterator[Diagnostic]:
    lineage = Lineage(ruleset)
    for kind, declared in _nobodys(ruleset):
        older = [c for c in ruleset.clauses if not lineage.knows(c.span, declared)]
        for move in ruleset.moves.values() if older else ():
            if _moves(move, kind, declared) and not move.on_its_own and not _claims(move):
                clauses = [c for c in older if move.name in c.moves and _may_surprise(c, kind)]
                if clauses:
                    is_new = lineage.knows(move.span, declared)
                    yield _warning(ruleset, move, kind, clauses, None if is_new else declared)


def _warning(
    ruleset: Ruleset, move: Move, kind: int, clauses: list[Clause], piece: Span | None
) -> Diagnostic:
    """`piece` is the place to show if the move is older than the piece."""
    clauses = sorted(clauses, key=lambda clause: not isinstance(clause, OnClause))
    rules = [f"`{rule}`" for rule in dict.fromkeys(clause.rule for clause in clauses)]
    if len(rules) > _MOST_NAMED + 1:
        rules[_MOST_NAMED:] = [f"{len(rules) - _MOST_NAMED} more"]
    name = ruleset.piece_kinds[kind - 1].name
    message = (
        f"The `{name}` is nobody's, but when `{move.name}` moves it, {listing(rules)} "
        f"{'applies' if len(rules) == 1 else 'apply'} as if it were the mover's own."
    )
    way = "Give it a move of its own, as in `move NAME" if piece else f"Write `move {move.name}"
    hint = f"{way} on its own:`. Then only the clauses that name that move touch it."
    label = Label(clauses[0].span, f"written without the `{name}` in mind")
    return Diagnostic("inherited-rules", message, piece or move.span, hint, (label,), "warning")


def _nobodys(ruleset: Ruleset) -> Iterator[tuple[int, Span]]:
    """Each kind that has such pieces, and where it was first declared."""
    marks = (marks for layout in ruleset.layouts.values() for marks in layout)
    placed = {kind for each in marks for owner, kind, _ in each.pieces if not owner}
    first = {
        declared.line.name.text: declared.changes[0].span
        for declared in ruleset.stack.declarations
        if declared.line.verb == "piece"
    }
    for number, kind in enumerate(ruleset.piece_kinds, 1):
        if not kind.each and (kind.count or number in placed):
            yield number, first[kind.name]


def _moves(move: Move, kind: int, declared: Span) -> bool:
    """A list of pieces is taken to hold it if it names it, or stands by it and is impartial."""
    if not move.movers:
        return kind in move.kinds
    named = set(_kinds_named(move.movers))
    if named:
        return kind in named
    return move.span.source == declared.source and e.ME not in dependencies(move.movers).free


def _kinds_named(root: e.Expression) -> Iterator[int]:
    """A kind that is named only to be left out is negative."""
    seen, pending = set(), [(root, 1)]
    while pending:
        node, sign = pending.pop()
        if isinstance(node, e.Constant) and node.type == types.PIECE_KIND:
            yield sign * node.number
        elif isinstance(node, e.LetCall) and node.let not in seen:
            seen.add(node.let)
            pending.append((node.let.value, sign))
        pending += [(inner, -sign if isinstance(node, e.Not) else sign) for inner in operands(node)]


def _claims(move: Move) -> bool:
    """Whether the piece gets an owner before it lands."""
    return any(OWNER_OF_PIECE in writes(statement) for statement in substatements(move.effect))


def _may_surprise(clause: Clause, kind: int) -> bool:
    """A `block` that does not ask whose move it is holds for any piece alike."""
    test = clause.condition
    if isinstance(clause, BlockClause) and not (test and e.ME in dependencies(test).free):
        return False
    tests = test.operands if isinstance(test, e.Logic) and test.op == "and" else [test]
    return not any(_is_for_another_kind(each, kind) for each in tests)


def _is_for_another_kind(test: e.Expression | None, kind: int) -> bool:
    match test:
        case e.KindTest(subject=e.Local(name="piece"), kind=e.Constant(number=number)):
            return test.field == KIND_OF_PIECE and number != kind
    return False

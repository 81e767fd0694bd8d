"""Deals that run without an error, and do not do what they seem to."""

from collections.abc import Iterator

from rulelang.analysis.dependencies import dependencies
from rulelang.diagnostics import Diagnostic, Label
from rulelang.model import expressions as e
from rulelang.model import types
from rulelang.model.ruleset import CarryClause, Pile, Ruleset
from rulelang.model.statements import DealStmt, ForStmt, PushStmt, PutStmt
from rulelang.model.traversal import operands, subexpressions


def vain_deals(ruleset: Ruleset) -> Iterator[Diagnostic]:
    yield from _from_empty_piles(ruleset)
    yield from _to_one_hand(ruleset)


def _from_empty_piles(ruleset: Ruleset) -> Iterator[Diagnostic]:
    """It is only sure where every place that a piece goes to is named."""
    statements = list(ruleset.statements())
    goals = [s.tile for s in statements if isinstance(s, DealStmt | PutStmt | PushStmt)]
    goals += [move.to for move in ruleset.moves.values()]
    goals += [clause.value for clause in ruleset.clauses if isinstance(clause, CarryClause)]
    places = [part for part in subexpressions(goals) if part.type in (types.TILE, types.PILE)]
    is_listed = all(not g or not g.type.depth or isinstance(g, e.ListLiteral) for g in goals)
    if not is_listed or not all(isinstance(p, e.PileRef | e.Constant) for p in places):
        return
    homes = [
        next((p for p in ruleset.piles.values() if kind.each or not p.per_player), None)
        for kind in ruleset.piece_kinds
        if kind.faces
    ]
    filled = {pile.name for pile in (*homes, *places) if isinstance(pile, Pile | e.PileRef)}
    for pile in (s.pile for s in statements if isinstance(s, DealStmt)):
        if isinstance(pile, e.PileRef) and pile.name not in filled:
            filled.add(pile.name)
            message = f"Nothing is ever in `{pile.name}`, so this deals nothing."
            hint = "Pieces with faces begin in the first pile, and others in the reserve."
            labels = tuple(Label(home.span, "they begin here") for home in homes[:1] if home)
            yield Diagnostic("vain-deal", message, pile.span, hint, labels, "warning")


def _to_one_hand(ruleset: Ruleset) -> Iterator[Diagnostic]:
    for loop in ruleset.statements():
        match loop:
            case ForStmt(body=[DealStmt(tile=e.PileRef() as pile) as deal]):
                uses = {name for part in operands(deal) for name in dependencies(part).free}
                is_mine = pile.span.text == pile.name and ruleset.piles[pile.name].per_player
                if is_mine and loop.items.type.element == types.PLAYER and loop.name not in uses:
                    message = f"`{pile.name}` alone is that of `me`, so one player is dealt all."
                    hint = f"Did you mean `{loop.name}.{pile.name}`?"
                    yield Diagnostic("vain-deal", message, pile.span, hint, (), "warning")

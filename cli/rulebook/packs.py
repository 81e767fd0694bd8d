"""The pieces that are printed as cards, dominoes or tiles, since they have faces or need backs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from rulelang.cli.drawing.faces import are_dominoes
from rulelang.cli.drawing.svg.cards import Shape
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.position import Piece, Position
from rulelang.model import types
from rulelang.model.expressions import Expression, PileRef
from rulelang.model.ruleset import Facing, Ruleset
from rulelang.model.statements import DealStmt, TurnStmt
from rulelang.model.traversal import subexpressions


@frozen
class Pack:
    """Pieces of one shape, which nobody can tell apart from behind."""

    shape: Shape
    copies: tuple[tuple[Piece, int], ...]
    is_piled: bool
    has_backs: bool
    backs_have_owners: bool

    @property
    def kinds(self) -> list[str]:
        return [*dict.fromkeys(piece.kind for piece, _ in self.copies)]


def packs(games: Sequence[Game], set_up: Position) -> Iterator[Pack]:
    """What is in piles makes one pack, and the rest another. There is enough for each game."""
    ruleset, copies = games[-1].ruleset, Counter[object]()
    samples = dict[object, Piece]()
    for game in games[::-1]:
        begun = components.starting_pieces(game)
        copies |= Counter(map(likeness, begun))
        samples |= {likeness(piece): piece for piece in begun}
    printed = _printed_kinds(ruleset, set_up)
    lying = (*components.starting_pieces(games[-1]), *set_up.pieces)
    piled = {piece.kind for piece in lying if piece.pile}
    if _has_hidden_piles(ruleset) and piled.isdisjoint(printed):
        piled = printed
    for is_piled in (True, False):
        kinds = {kind for kind in printed if (kind in piled) == is_piled}
        if own := tuple((p, copies[like]) for like, p in samples.items() if p.kind in kinds):
            is_on_board = _reaches_the_board(ruleset) if is_piled else bool(ruleset.grid.names)
            is_turned = is_on_board and _lays_face_down(ruleset)
            piles = ruleset.piles.values() if is_piled else ()
            is_mixed = any(pile.facing is Facing.DOWN and not pile.per_player for pile in piles)
            yield Pack(
                "tile"
                if is_on_board
                else "domino"
                if are_dominoes([p for p, _ in own])
                else "card",
                own,
                is_piled,
                has_backs=is_turned or (is_piled and _has_hidden_piles(ruleset)),
                backs_have_owners=is_turned and not is_mixed,
            )


def likeness(piece: Piece) -> object:
    """All that is printed on it. A piece's own hash leaves out its face."""
    return piece.kind, piece.owner, *piece.face.values()


def pile_shape(found: Sequence[Pack]) -> Shape:
    return next((pack.shape for pack in found if pack.is_piled), "tile")


def _printed_kinds(ruleset: Ruleset, set_up: Position) -> set[str]:
    """Those with faces, and those that the setup hides. If that is none, any might be hidden."""
    hiding = {p.name for p in ruleset.pile_places.values() if p.pile.facing is not Facing.UP}
    found = {kind.name for kind in ruleset.piece_kinds if kind.faces}
    found |= {piece.kind for piece in set_up.pieces if piece.face_down or piece.pile in hiding}
    can_hide = hiding or _lays_face_down(ruleset)
    return found if found or not can_hide else {kind.name for kind in ruleset.piece_kinds}


def _has_hidden_piles(ruleset: Ruleset) -> bool:
    return any(pile.facing is not Facing.UP for pile in ruleset.piles.values())


def _lays_face_down(ruleset: Ruleset) -> bool:
    return any(isinstance(s, TurnStmt | DealStmt) and s.face_down for s in ruleset.statements())


def _reaches_the_board(ruleset: Ruleset) -> bool:
    """Whether what is in piles is dealt or played to tiles, or there is nothing else to move."""
    goals = [s.tile for s in ruleset.statements() if isinstance(s, DealStmt)]
    goals += [move.to for move in ruleset.moves.values() if move.from_pile and move.to]
    is_played = not all(map(_names_a_pile, goals))
    has_no_pawns = len({bool(kind.faces) for kind in ruleset.piece_kinds}) == 1
    return bool(ruleset.grid.names) and (is_played or (has_no_pawns and _lays_face_down(ruleset)))


def _names_a_pile(goal: Expression) -> bool:
    return any(
        isinstance(part, PileRef) or part.type.innermost == types.PILE
        for part in subexpressions([goal])
    )

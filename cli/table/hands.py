"""The cards that a decision is about, and the legal actions of each."""

from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.choices import Asked
from rulelang.cli.table.naming import pile_named, pile_owner
from rulelang.cli.table.refusing import as_tapped
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.position import Piece, value_text
from rulelang.model import types
from rulelang.model.ruleset import Facing, Ruleset


@frozen
class HeldCard:
    pile: str
    number: int
    """Its place in the pile, from the bottom."""
    piece: Piece
    actions: tuple[Action, ...]


def cards_to_pick(asked: Asked) -> list[HeldCard]:
    """All of the player's own hand if any of it can be played, and of other piles only those."""
    ruleset, piles = asked.ruleset, asked.state.position.piles
    found: dict[str, dict[int, list[Action]]] = defaultdict(lambda: defaultdict(list))
    for action in asked.state.actions() if piles and not asked.state.is_chance else ():
        for pile in _sources(asked, action):
            if alike := [n for n, piece in enumerate(piles[pile]) if _is_meant(action, piece)]:
                for number in alike if _is_own_hand(asked, pile) else alike[-1:]:
                    found[pile][number].append(action)
                break
    return [
        HeldCard(place.name, number, piece, tuple(found[place.name][number]))
        for place in ruleset.pile_places.values()
        if place.name in found
        for number, piece in enumerate(piles[place.name])
        if number in found[place.name] or _is_own_hand(asked, place.name)
    ]


def why_not(asked: Asked, card: HeldCard, tile: str = "") -> Phrase:
    """The rule that keeps this card in the hand, or off this tile, if one does."""
    moves = (move for move in asked.wait.moves if asked.ruleset.moves[move].has_piece)
    refusals = (
        asked.state.explain(f"{move} {face_text(asked.ruleset, card.piece)} {tile}")
        for move in moves
    )
    refusal = next((r for r in refusals if r and r.rule in asked.ruleset.rules), None)
    closed = say("cannot-be-picked" if tile else "cannot-be-played")
    return as_tapped(asked.ruleset, refusal, closed) if refusal else closed


def face_text(ruleset: Ruleset, piece: Piece) -> str:
    """As it is typed."""
    named = (v for name, v in piece.face.items() if not ruleset.look(name).is_small_print)
    return "/".join(map(value_text, named)) or piece.kind


def _sources(asked: Asked, action: Action) -> Iterator[str]:
    """The piles that its piece may be in, the player's own first."""
    ruleset, piles = asked.ruleset, asked.state.position.piles
    if asked.question:
        place = action.tile if asked.question.type == types.PIECE else ""
        names = [name for name in piles if place in (name, None)]
    elif literal := ruleset.moves[action.move].from_pile:
        names = [n for n in piles if (p := pile_named(ruleset, n)) and p.pile.name == literal.name]
    else:
        names = [name for name in piles if name == action.origin]
    yield from sorted(names, key=lambda name: pile_owner(ruleset, name) != asked.state.player)


def _is_meant(action: Action, piece: Piece) -> bool:
    meant = action.piece
    if not meant or meant.is_hidden:
        return piece.is_hidden
    is_alike = piece.face == meant.face and bool(piece.face or piece.kind == meant.kind)
    return is_alike and meant.owner in (None, piece.owner)


def _is_own_hand(asked: Asked, pile: str) -> bool:
    place = pile_named(asked.ruleset, pile)
    is_own = pile_owner(asked.ruleset, pile) == asked.state.player
    return bool(place and is_own and place.pile.facing is not Facing.DOWN)

"""Piles and hands as far as they are seen, and cards that were seen a moment ago."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.languages.phrases import say
from rulelang.cli.table.legend import piece_words
from rulelang.cli.table.naming import pile_owner
from rulelang.cli.table.scene import PiledPiece, ShownPile
from rulelang.cli.table.signs import Signs, label
from rulelang.interpreter.runtime.events import Event
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import Tile
from rulelang.model.events import EventKind


def piles(state: State, signs: Signs) -> Iterator[ShownPile]:
    ruleset, lying = signs.ruleset, state.position.piles
    for place in ruleset.pile_places.values():
        owner = pile_owner(ruleset, place.name)
        if ruleset.look(place.pile.name).quiet or owner not in (None, *state.game.players):
            continue
        name = ruleset.called(place.pile.name)
        cards = tuple(
            PiledPiece(seen_face(ruleset, signs.symbols, piece), piece_words(signs, piece))
            for piece in lying[place.name]
        )
        yield ShownPile(
            place.name,
            label(name),
            say("own-pile", owner=owner, pile=name) if owner else label(name),
            owner,
            place.pile.facing.value,
            cards,
        )


def glimpses(state: State, events: Sequence[Event]) -> dict[str, Tile]:
    """The tiles whose top piece these events turned down or took away, still to be seen.

    No position shows a card that one step turns up and then down or off, but people need a look.
    """
    tiles, found = state.position.tiles, dict[str, Tile]()
    has_turned_up = any(e.kind == EventKind.TURNED and not e.value for e in events)
    for event in (event for event in events if event.piece):
        for place in filter(None, (event.origin, event.tile)):
            found.pop(place, None)
        if event.kind == EventKind.TURNED and event.value and event.piece and event.tile:
            tile = tiles.get(event.tile)
            if tile and len(tile.pieces) == 1 and tile.pieces[0].is_hidden:
                found[event.tile] = evolve(tile, pieces=(evolve(event.piece, face_down=True),))
        elif has_turned_up and event.origin and event.tile in state.position.piles:
            tile, piece = tiles.get(event.origin), event.piece
            if tile and piece and piece.face and not (tile.pieces or state.is_over):
                found[event.origin] = evolve(tile, pieces=(piece,))
    return found

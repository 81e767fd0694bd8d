"""Piles and hands, as far as they are seen."""

from collections.abc import Iterator

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.table.legend import piece_words
from rulelang.cli.table.phrases import say
from rulelang.cli.table.scene import Card, ShownPile
from rulelang.cli.table.signs import Signs, label
from rulelang.interpreter.runtime.game import State


def piles(state: State, signs: Signs) -> Iterator[ShownPile]:
    ruleset, lying = signs.ruleset, state.position.piles
    for place in ruleset.pile_places.values():
        owner = ruleset.colours[place.owner - 1] if place.owner else None
        if ruleset.look(place.pile.name).quiet or owner not in (None, *state.game.players):
            continue
        name = ruleset.called(place.pile.name)
        cards = tuple(
            Card(seen_face(ruleset, signs.symbols, piece), piece_words(signs, piece))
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

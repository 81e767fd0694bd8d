"""Noun phrases for what a game and its things are like, which both kinds of rulebook use."""

from collections.abc import Iterator

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.describing.natures import Nature
from rulelang.model.ruleset import Facing


def players(counts: range) -> Phrase:
    if len(counts) > 1:
        return say("listing-players-range", fewest=counts[0], most=counts[-1])
    return say("listing-players", count=counts[0])


def spoken_nature(nature: Nature) -> tuple[Phrase, ...]:
    return tuple(_traits(nature))


def _traits(nature: Nature) -> Iterator[Phrase]:
    if nature.pile is Facing.HAND:
        yield say("nature-hand")
    elif nature.pile is Facing.UP:
        yield say("nature-own-up" if nature.is_each else "nature-up")
    elif nature.pile:
        yield say("nature-own-down" if nature.is_each else "nature-down")
    if nature.product:
        yield say(
            "nature-copies" if nature.copies else "nature-product",
            copies=nature.copies,
            faces=nature.product,
        )
    if nature.columns:
        yield say("nature-table", count=nature.pieces, faces=nature.columns)
    if nature.is_each and not nature.pile:
        yield say("nature-each")
    if nature.is_secret:
        yield say("nature-secret")

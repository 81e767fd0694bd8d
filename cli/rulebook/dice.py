"""Draws the faces of dice and decks, each about the origin and within a square of 100."""

from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.svg.markup import INK, box, circle, label, tag
from rulelang.cli.drawing.svg.tokens import badge, wash
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook.box import Randomiser
from rulelang.model import types

_PIPS = {
    "1": (0j,),
    "2": (1 - 1j, -1 + 1j),
    "3": (1 - 1j, 0j, -1 + 1j),
    "4": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j),
    "5": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 0j),
    "6": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 1 + 0j, -1 + 0j),
}


def outcome(symbols: Symbols, chance: Randomiser, face: str, owner: str | None = None) -> Element:
    """A die as it has fallen, or a disc as it is drawn."""
    die, look = chance.die, symbols.owners[owner] if owner else None
    if not die.is_deck:
        return tag("g", box("rect.die", 0, 88 + 88j, rx=16), imprint(symbols, chance, face))
    disc = circle("circle.die", 0, 45, wash(look))
    name = label(spoken(die.name), 30j, 11, 50) if die.type == types.NUMBER else None
    return tag(
        "g", disc, imprint(symbols, chance, face), name, badge(look, -29 - 29j) if look else None
    )


def imprint(symbols: Symbols, chance: Randomiser, face: str) -> Element:
    die = chance.die
    if die.type == types.NUMBER and not die.is_deck and _PIPS.keys() >= set(chance.faces):
        return tag("g", (circle("circle", pip * 23, 8.5, INK) for pip in _PIPS[face]))
    if die.type == types.ITEM:
        sign = label(symbols.items[face], -8j, 42, 60, "bold")
        return tag("g", sign, label(spoken(face), 26j, 13, 60))
    return label(spoken(face), 0, 46, 70, "bold")

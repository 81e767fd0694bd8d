"""Draws the faces of dice and decks, each about the origin and 100 wide."""

from textwrap import wrap
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from rulelang.cli.drawing.colours import readable
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import INK, Point, box, circle, label, placed, tag
from rulelang.cli.drawing.svg.tokens import CARD, badge, wash
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook.box import Randomiser
from rulelang.describing.rulebook import unmarked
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
    if die.cards:
        return text_card(symbols, chance, face, owner)
    if not die.is_deck:
        return tag("g", box("rect.die", 0, 88 + 88j, rx=16), imprint(symbols, chance, face))
    disc = circle("circle.die", 0, 45, wash(look))
    name = label(symbols.called(die.name), 30j, 11, 50) if die.type == types.NUMBER else None
    return tag(
        "g", disc, imprint(symbols, chance, face), name, badge(look, -29 - 29j) if look else None
    )


def imprint(symbols: Symbols, chance: Randomiser, face: str) -> Element:
    die = chance.die
    if die.type == types.NUMBER and not die.is_deck and _PIPS.keys() >= set(chance.faces):
        return tag("g", (circle("circle", pip * 23, 8.5, INK) for pip in _PIPS[face]))
    stated = symbols.colours.get(face)
    ink, name = stated and readable(stated, wash(None), 1.6), symbols.called(face)
    if (sign := symbols.sign(face)) != name:
        return tag("g", label(sign, -8j, 42, 60, "bold", ink), label(name, 26j, 13, 60))
    if stated:
        return tag("g", circle("circle.badge", -10j, 22, stated), label(name, 26j, 13, 60))
    return label(name, 0, 46, 70, "bold")


def text_card(symbols: Symbols, chance: Randomiser, face: str, owner: str | None) -> Element:
    """Its name above its text, which is set as large as will fit."""
    look = symbols.owners[owner] if owner else None
    text = next(unmarked(card.text) for card in chance.die.cards if card.name == face)
    size, lines = _fitted(text, 80 + 84j)
    top = 3 - size * 0.6 * (len(lines) - 1)
    edge = readable(symbols.colours.get(face, INK), wash(look), 1.5)
    return tag(
        "g",
        box("rect.card", 0, CARD - (8 + 8j), rx=7, stroke=edge, fill=wash(look)),
        label(capital(symbols.called(face)), -52j, 11, 80, "bold"),
        (label(line, (top + 1.2 * size * n) * 1j, size, 84) for n, line in enumerate(lines)),
        label(symbols.called(chance.die.name), 56j, 7, 50, "faint"),
        placed(-35 + 55j, badge(look, 0), scale=0.5) if look else None,
    )


def _fitted(text: str, room: Point) -> tuple[float, list[str]]:
    size = 11.0
    while True:
        # Some scripts take two cells for each character.
        across = room.real / (0.58 * size) * max(len(text), 1) / max(cell_len(text), 1)
        lines = wrap(text, max(int(across), 1))
        breaks_a_word = size > 7 and any(len(word) > across for word in text.split())
        if len(lines) * 1.2 * size <= room.imag and not breaks_a_word:
            return size, lines
        size *= 0.9

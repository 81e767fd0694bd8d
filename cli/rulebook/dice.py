"""Draws the faces of dice and decks, each about the origin and 100 wide."""

from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import readable
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.cards import CARD, PIPS
from rulelang.cli.drawing.svg.markup import INK, box, circle, label, paragraph, placed, tag
from rulelang.cli.drawing.svg.owners import badge, wash
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook.box import Randomiser
from rulelang.describing.rulebook import unmarked
from rulelang.model import types

_PIPPED = set("123456")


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
    if die.type == types.NUMBER and not die.is_deck and set(chance.faces) <= _PIPPED:
        return _pips(face)
    return _sign(symbols, face)


def chip(
    symbols: Symbols, value: str, owner: str | None = None, *, is_die: bool = False
) -> Element:
    """A value that a player has chosen or keeps."""
    look = symbols.owners[owner] if owner else None
    ground = (
        box("rect.die", 0, 88 + 88j, rx=16) if is_die else circle("circle.die", 0, 45, wash(look))
    )
    sign = _pips(value) if is_die and value in _PIPPED else _sign(symbols, value)
    return tag("g", ground, sign, badge(look, -31 - 31j) if look else None)


def _pips(face: str) -> Element:
    return tag("g", (circle("circle", pip * 23, 8.5, INK) for pip in PIPS[face]))


def _sign(symbols: Symbols, face: str) -> Element:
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
    edge = readable(symbols.colours.get(face, INK), wash(look), 1.5)
    return tag(
        "g",
        box("rect.card", 0, CARD - (8 + 8j), rx=7, stroke=edge, fill=wash(look)),
        label(capital(symbols.called(face)), -52j, 11, 80, "bold"),
        paragraph([text], 3j, 80 + 84j, 11),
        label(symbols.called(chance.die.name), 56j, 7, 50, "faint"),
        placed(-35 + 55j, badge(look, 0), scale=0.5) if look else None,
    )

"""Draws pieces, dice and cards, each about the origin and to the scale of a tile of 100."""

from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.symbols import Owner, blend, symbols
from rulelang.cli.rulebook.markup import Point, box, circle, label, placed, tag
from rulelang.interpreter.runtime.components import die_faces
from rulelang.interpreter.runtime.game import Game
from rulelang.model import types
from rulelang.model.ruleset import Die

INK = "#33291f"
CARD = 100 + 140j
_NOBODYS = (
    Owner("", "#c9a06a", INK),
    Owner("", "#4a4540", "#ffffff"),
    Owner("", "#f3ecdc", INK),
    Owner("", "#8b6b4a", "#ffffff"),
)
"""Things without an owner look like wood and stone, which no player's colour does."""
_DISC = "●"
"""A piece is drawn as a disc anyway, so its owner's letter can take this glyph's place."""
_PIPS = {
    "1": (0j,),
    "2": (1 - 1j, -1 + 1j),
    "3": (1 - 1j, 0j, -1 + 1j),
    "4": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j),
    "5": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 0j),
    "6": (1 - 1j, -1 + 1j, 1 + 1j, -1 - 1j, 1 + 0j, -1 + 0j),
}


class Things:
    """The look of one ruleset's things. Whatever has an owner bears the owner's letter."""

    def __init__(self, game: Game) -> None:
        self.ruleset = ruleset = game.ruleset
        self._dice = {name: die_faces(game, name) for name in ruleset.dice}
        self.symbols = symbols(ruleset)

    def owner(self, name: str | None) -> Owner:
        return self.symbols.owners[name] if name else _NOBODYS[-1]

    def piece(self, kind: str, owner: str | None) -> Element:
        number = list(self.symbols.pieces).index(kind)
        look = self.owner(owner) if owner else _NOBODYS[number % len(_NOBODYS)]
        is_plain = self.symbols.pieces[kind] == _DISC
        sign = look.letter if owner and is_plain else self.symbols.pieces[kind]
        return tag(
            "g",
            circle("circle.piece", 0, 36, look.colour),
            tag("circle.rim", r=29, stroke=look.ink),
            label(sign, 0, 38, 50, "bold", look.ink),
            self.badge(owner, 25 + 25j) if owner and not is_plain else None,
        )

    def badge(self, owner: str, at: Point) -> Element:
        look = self.owner(owner)
        disc = circle("circle.badge", 0, 14, look.colour)
        return placed(at, disc, label(look.letter, 0, 19, 22, "bold", look.ink))

    def card(self, sign: str, name: str, owner: str | None = None) -> Element:
        colour = self.owner(owner).colour
        return tag(
            "g",
            box("rect.card", 0, CARD - (8 + 8j), rx=9, stroke=colour, fill=self._wash(owner)),
            label(sign, -8j, 56, 76, "bold", blend(colour, INK, 0.3)),
            label(spoken(name), 46j, 13, 80),
            self.badge(owner, -27 - 47j) if owner else None,
        )

    def item(self, name: str, owner: str | None = None) -> Element:
        return self.card(self.symbols.items[name], name, owner)

    def result(self, die: Die, face: str, owner: str | None = None) -> Element:
        """What was rolled or drawn, within a square of 100."""
        if not die.is_deck:
            return tag("g", box("rect.die", 0, 88 + 88j, rx=16), self.face(die, face))
        disc = circle("circle.die", 0, 45, self._wash(owner))
        name = label(spoken(die.name), 30j, 11, 50) if die.type == types.NUMBER else None
        return tag("g", disc, self.face(die, face), name, owner and self.badge(owner, -29 - 29j))

    def face(self, die: Die, face: str) -> Element:
        has_pips = all(number in _PIPS for number in self._dice[die.name])
        if die.type == types.NUMBER and has_pips and not die.is_deck:
            return tag("g", (circle("circle", pip * 23, 8.5, INK) for pip in _PIPS[face]))
        if die.type == types.ITEM:
            sign = label(self.symbols.items[face], -8j, 42, 60, "bold")
            return tag("g", sign, label(spoken(face), 26j, 13, 60))
        return label(spoken(face), 0, 46, 70, "bold")

    def _wash(self, owner: str | None) -> str:
        return blend(self.owner(owner).colour, "#ffffff", 0.88) if owner else "#fffdf7"

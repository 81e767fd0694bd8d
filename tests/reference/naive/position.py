"""All that can change in a game. `none` is None, and things are numbered as in the model."""

from collections import Counter

from attrs import define, field, frozen

from rulelang.model import types
from rulelang.model.events import EventKind

RESERVE, GONE = "reserve", "gone"


class PlayError(Exception):
    """An error in play. Where the language lets any of several be named, it holds them all."""

    def __init__(self, *problems):
        super().__init__(*problems)
        self.problems = problems
        """Each a code and a span."""


class OverBudget(Exception):
    """Too many rounds of loops have gone by since the last action."""


def nothing(of):
    """What stands for no value. A truth cannot be `none`, and nor can a list."""
    return [] if of.element else False if of == types.TRUTH else None


@frozen
class Happening:
    kind: EventKind
    facts: dict
    before: "PlainPosition"
    after: "PlainPosition"


@define
class PlainPosition:
    players: list
    """Those who are still in."""
    turn: int
    again: int | None = None
    places: dict = field(factory=dict)
    """For each piece in order, a tile, a pile, RESERVE or GONE."""
    stacks: dict = field(factory=dict)
    """For each tile and pile, from the top down."""
    fields: dict = field(factory=dict)
    """Kinds, owners and variables, by field, subject and key. A list is never changed in place."""
    held: Counter = field(factory=Counter)
    """By player and item."""
    dice: dict = field(factory=dict)
    drawn: Counter = field(factory=Counter)
    """By deck, whose it is, and card."""
    skips: Counter = field(factory=Counter)
    ranks: dict = field(factory=dict)
    """The place of each player who has finished, from the first on."""
    result: str | None = None
    """`won`, `tied` or `stalled`."""
    winners: list = field(factory=list)
    down: frozenset = frozenset()
    """The pieces that lie face down."""
    shown: dict = field(factory=dict)
    """The seats to which a piece, a variable with its subject, or a die has been revealed."""
    said: tuple = field(default=(), eq=False)
    """Each `say` since the last action, with its values."""
    happened: tuple = field(default=(), eq=False)
    """The events since the last action, if the game has cards or secrets."""

    def place_of(self, piece):
        return None if self.places[piece] in (RESERVE, GONE) else self.places[piece]

    def put(self, piece, place):
        if piece in self.places and self.place_of(piece):
            self.stacks[self.places[piece]].remove(piece)
        self.places[piece] = place
        if self.place_of(piece):
            self.stacks.setdefault(place, []).insert(0, piece)

    def copy(self):
        return PlainPosition(
            [*self.players], self.turn, self.again, {**self.places},
            {tile: [*stack] for tile, stack in self.stacks.items() if stack},
            {**self.fields}, +self.held, {**self.dice}, +self.drawn, +self.skips, {**self.ranks},
            self.result, [*self.winners], self.down, {**self.shown},
        )  # fmt: skip

"""What can happen in a game: the events that a step reports, and those that rules wait for."""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto

from attrs import field, frozen

from rulelang.model import types
from rulelang.model.types import Type


class Payload(Enum):
    """What one number of an event means."""

    PLAYER = auto()
    PIECE = auto()
    ORIGIN = auto()
    TILE = auto()
    ITEM = auto()
    LAYOUT = auto()
    NUMBER = auto()
    FIELD = auto()
    SUBJECT = auto()
    KEY = auto()
    VALUE = auto()
    """These four are of an assignment, and the field gives the types of the other three."""
    DIE = auto()
    """It gives the type of the value too."""
    OTHER_PLAYER = auto()
    OTHER_PIECE = auto()
    SAYING = auto()
    """The number of a `say` line."""
    AUDIENCE = auto()
    """A bit for each seat, and bit 0 for onlookers."""
    ACTION = auto()


_MOVED = (Payload.PIECE, Payload.ORIGIN, Payload.TILE)


class EventKind(IntEnum):
    payload: tuple[Payload, ...]

    def __new__(cls, *payload: Payload) -> "EventKind":
        member = int.__new__(cls, len(cls.__members__) + 1)
        member._value_, member.payload = int(member), payload
        return member

    TURN = (Payload.PLAYER,)
    NO_ACTION = (Payload.PLAYER,)
    AGAIN = (Payload.PLAYER,)
    OUT = (Payload.PLAYER,)
    LANDED = _MOVED
    CARRIED = _MOVED
    PUT = _MOVED
    PUSHED = _MOVED
    DISCARDED = _MOVED
    GAINED = (Payload.PLAYER, Payload.ITEM, Payload.NUMBER)
    """The number is negative if they were spent."""
    CHANGED = (Payload.FIELD, Payload.SUBJECT, Payload.KEY, Payload.VALUE)
    LAID = (Payload.LAYOUT, Payload.NUMBER)
    """The number is how far it is turned."""
    CUT_SHORT = (Payload.PLAYER,)
    ENDED = ()
    SKIPPED = (Payload.PLAYER,)
    """They will miss a turn."""
    MISSED = (Payload.PLAYER,)
    """They miss it now."""
    SWAPPED = (*_MOVED, Payload.OTHER_PIECE)
    GIVEN = (Payload.PLAYER, Payload.ITEM, Payload.NUMBER, Payload.OTHER_PLAYER)
    """The player gave so many to the other. The number is negative if they took them."""
    FINISHED = (Payload.PLAYER, Payload.NUMBER)
    """The number is their place."""
    SAID = (Payload.SAYING,)
    ADJUSTED = (Payload.DIE, Payload.VALUE)
    DEALT = _MOVED
    TURNED = (Payload.PIECE, Payload.TILE, Payload.NUMBER)
    """The number is 1 if it now lies face down."""
    REVEALED_PIECE = (Payload.PIECE, Payload.TILE, Payload.AUDIENCE)
    REVEALED_VALUE = (Payload.FIELD, Payload.SUBJECT, Payload.KEY, Payload.VALUE, Payload.AUDIENCE)
    REVEALED_DIE = (Payload.DIE, Payload.VALUE, Payload.AUDIENCE)
    PLAYED = (Payload.PLAYER, Payload.ACTION)
    """One of the actions that were chosen `together` is carried out."""


@frozen(eq=False)
class Occasion:
    words: str
    help: str
    sees: Mapping[str, Type] | None = field(factory=dict)
    """The names that its clauses see. None if they are those of a move."""


class Trigger(Enum):
    """What can follow `on` or `block`."""

    SETUP = Occasion("setup", "Once, before the first turn.")
    TURN = Occasion("turn", "When a player's turn begins. `turn end` is when it ends.")
    TURN_END = Occasion("turn end", "When a player's turn ends.")
    MOVE = Occasion("", "The move as a whole, in `block MOVE`.", None)
    LEAVING = Occasion("leaving", "When a piece is about to leave its tile.", None)
    PASSING = Occasion(
        "passing", "At each tile between where a move begins and where it ends.", None
    )
    LANDING = Occasion("landing", "At the tile where a move ends.", None)
    AFTERWARDS = Occasion("afterwards", "Judges the position that a move would lead to.", None)
    PUSH = Occasion(
        "push",
        "After a piece has been pushed.",
        {"piece": types.PIECE, "origin": types.TILE, "tile": types.TILE},
    )
    COLLECT = Occasion(
        "collect", "After an item has been collected.", {"item": types.ITEM, "amount": types.NUMBER}
    )


@frozen
class After:
    """`on MOVE`, `on PROCEDURE`, `on roll DIE` or `on draw DECK`."""

    name: str


LOCALS = {
    "me": "The player whose turn it is.",
    "piece": "The piece that moves.",
    "tile": "The tile that the piece leaves, passes or lands on.",
    "origin": "The tile where the move began.",
    "heading": "The direction of the last step.",
    "here": "In `reach`, the tile that has been reached.",
    "item": "In `on collect`, the item that was collected.",
    "amount": "In `on collect`, how many were collected.",
}

"""One description of each built-in name. The checker, the analyses and the editor work from it.

A new member of one of these enums is known to all three at once, and mypy then asks for its
lowering.
"""

from enum import Enum, auto

from attrs import field, frozen

from rulelang.model import parts
from rulelang.model.parts import Access, Field, Part
from rulelang.model.types import (
    DIRECTION,
    ITEM,
    NONE,
    NUMBER,
    PIECE,
    PIECE_KIND,
    PILE,
    PLAYER,
    TILE,
    TILE_KIND,
    TRACK,
    TRUTH,
    Type,
    list_of,
)

_GRIDS = ("squares", "hexes")


class Notation(Enum):
    NAME = auto()
    """As in `tiles`."""
    CALL = auto()
    """As in `ray(t, d)`."""
    DOT = auto()
    """As in `t.top`, where `t` is the one parameter."""
    IMPLICIT = auto()
    """It has no name of its own."""


@frozen(eq=False)
class Signature:
    """None of its arguments may be `none`."""

    notation: Notation
    name: str
    parameters: tuple[Type, ...]
    gives: Type
    help: str
    reads: tuple[Access, ...] = field(default=(), kw_only=True)
    optional: int = field(default=0, kw_only=True)
    """How many of the last parameters may be left out."""
    boards: tuple[str, ...] = field(default=(), kw_only=True)
    """The boards on which it means something, if not all."""
    by_place: bool = field(default=False, kw_only=True)
    """For one that gives pieces: whether they are found by where they stand, not by number."""
    why_none: str = field(default="", kw_only=True)


_NAME, _CALL, _DOT = Notation.NAME, Notation.CALL, Notation.DOT


# fmt: off
class Builtin(Enum):
    """Those that give a single value."""

    OVER = Signature(_NAME, "over", (), TRUTH, "Whether the game has ended.", reads=(Part.OUTCOME,))
    STEP = Signature(
        _CALL, "step", (TILE, DIRECTION, NUMBER), TILE,
        "`step(TILE, DIRECTION)` is the next tile that way. A third value gives the steps.",
        optional=1, why_none="The step leaves the board or the track.",
    )
    DISTANCE = Signature(
        _CALL, "distance", (TILE, TILE), NUMBER,
        "`distance(TILE, TILE)` is the number of steps between two tiles.",
    )
    HELD = Signature(
        _CALL, "held", (PLAYER, ITEM), NUMBER,
        "`held(PLAYER, ITEM)` is how many of the item the player has.", reads=(Part.ITEMS,),
    )
    ABS = Signature(
        _CALL, "abs", (NUMBER,), NUMBER, "`abs(NUMBER)` is the number without its sign.",
    )
    TOP = Signature(
        _DOT, "top", (TILE,), PIECE, "The topmost piece on a tile, or `none`.",
        reads=(Part.PLACES,), by_place=True, why_none="The tile is empty.",
    )
    FILE = Signature(_DOT, "file", (TILE,), NUMBER, "The number of a tile's column.", boards=_GRIDS)
    RANK = Signature(_DOT, "rank", (TILE,), NUMBER, "The number of a tile's row.", boards=_GRIDS)
    TILE_OF = Signature(
        _DOT, "tile", (PIECE,), TILE, "The tile that a piece stands on, or `none`.",
        reads=(Part.PLACES,),
        why_none="A piece in the reserve is on no tile, and `pieces` includes those.",
    )
    PILE_OF = Signature(
        _DOT, "pile", (PIECE,), PILE, "The pile that a piece is in, or `none`.",
        reads=(Part.PLACES,), why_none="The piece is in no pile.",
    )
    FACE_DOWN = Signature(
        _DOT, "face_down", (PIECE,), TRUTH, "Whether a piece has been turned or dealt face down.",
        reads=(Part.FACING, Part.PLACES),
    )
    ABOVE = Signature(
        _DOT, "above", (PIECE,), PIECE, "The piece just above this one, or `none`.",
        reads=(Part.PLACES,), by_place=True,
    )
    BELOW = Signature(
        _DOT, "below", (PIECE,), PIECE, "The piece just below this one, or `none`.",
        reads=(Part.PLACES,), by_place=True,
    )
    OPPOSITE = Signature(Notation.IMPLICIT, "-", (DIRECTION,), DIRECTION, "The opposite direction.")


class ListBuiltin(Enum):
    """Those that give a list."""

    SEATS = Signature(_NAME, "seats", (), list_of(PLAYER), "Everyone who began the game.")
    PLAYERS = Signature(
        _NAME, "players", (), list_of(PLAYER), "The players who are still in.",
        reads=(Part.PLAYERS,),
    )
    WINNERS = Signature(
        _NAME, "winners", (), list_of(PLAYER), "Those who have won.", reads=(Part.OUTCOME,),
    )
    PLACES = Signature(
        _NAME, "places", (), list_of(PLAYER), "Those who have finished, from the first place on.",
        reads=(Part.RANKS,),
    )
    TILES = Signature(_NAME, "tiles", (), list_of(TILE), "Every tile of the board.")
    PIECES = Signature(
        _NAME, "pieces", (), list_of(PIECE), "Every piece that is not gone.", reads=(Part.GONE,),
    )
    RESERVE = Signature(
        _NAME, "reserve", (), list_of(PIECE), "The pieces that are waiting off the board.",
        reads=(Part.PLACES,),
    )
    DIRECTIONS = Signature(
        _NAME, "directions", (), list_of(DIRECTION), "Every direction of the board, clockwise.",
        boards=_GRIDS,
    )
    ORTHOGONALS = Signature(
        _NAME, "orthogonals", (), list_of(DIRECTION), "North, east, south and west.",
        boards=("squares",),
    )
    DIAGONALS = Signature(
        _NAME, "diagonals", (), list_of(DIRECTION),
        "The four directions between north, east, south and west.", boards=("squares",),
    )
    RAY = Signature(
        _CALL, "ray", (TILE, DIRECTION), list_of(TILE),
        "`ray(TILE, DIRECTION)` lists the tiles that way, nearest first.",
    )
    NEIGHBOURS = Signature(
        _CALL, "neighbours", (TILE,), list_of(TILE),
        "`neighbours(TILE)` lists the tiles beside it, or linked to it.",
    )
    BETWEEN = Signature(
        _CALL, "between", (TILE, TILE), list_of(TILE),
        "`between(TILE, TILE)` lists the tiles between two that are in a straight line.",
        boards=_GRIDS,
    )
    AREA = Signature(
        _CALL, "area", (TILE, TILE), list_of(TILE),
        "`area(TILE, TILE)` lists the tiles of the block with these two corners.", boards=_GRIDS,
    )
    STACK = Signature(
        _DOT, "pieces", (TILE,), list_of(PIECE), "The pieces on a tile, from the top down.",
        reads=(Part.PLACES,), by_place=True,
    )
    OWN_PIECES = Signature(
        _DOT, "pieces", (PLAYER,), list_of(PIECE), "The pieces of a player.",
        reads=(Part.GONE, parts.OWNER_OF_PIECE),
    )
    TRACK_TILES = Signature(Notation.IMPLICIT, "", (TRACK,), list_of(TILE), "A track as a list.")


@frozen(eq=False)
class Fold:
    """What a function makes of a whole list."""

    name: str
    takes: Type | None
    """The type of the elements, if only one will do."""
    gives: Type | None
    """If not that of the elements."""
    help: str
    in_any_order: bool = field(default=False, kw_only=True)
    stops_early: bool = field(default=True, kw_only=True)
    spread: bool = field(default=False, kw_only=True)
    """Whether it also takes several values in place of a list."""
    why_none: str = field(default="", kw_only=True)


class Reducer(Enum):
    ANY = Fold(
        "any", None, TRUTH,
        "`any(LIST)` is true if the list has something in it that is not false.",
        in_any_order=True,
    )
    ALL = Fold(
        "all", None, TRUTH, "`all(LIST)` is true if nothing in the list is false.",
        in_any_order=True,
    )
    COUNT = Fold(
        "count", None, NUMBER,
        "`count(LIST)` is the length of a list, or how many of its conditions hold.",
        in_any_order=True, stops_early=False,
    )
    SUM = Fold(
        "sum", NUMBER, NUMBER, "`sum(LIST)` adds numbers up.", in_any_order=True, stops_early=False,
    )
    MIN = Fold(
        "min", NUMBER, NUMBER, "`min(LIST)` is the least of some numbers.",
        in_any_order=True, stops_early=False, spread=True, why_none="The list is empty.",
    )
    MAX = Fold(
        "max", NUMBER, NUMBER, "`max(LIST)` is the greatest of some numbers.",
        in_any_order=True, stops_early=False, spread=True, why_none="The list is empty.",
    )
    FIRST = Fold(
        "first", None, None, "`first(LIST)` is the first in a list, or `none` if it is empty.",
        why_none="The list is empty.",
    )
# fmt: on


@frozen(eq=False)
class Gloss:
    name: str
    help: str


class SpecialForm(Enum):
    """Functions that no signature fits. Each has a node of its own."""

    INDEX = Gloss("index", "`index(LIST, VALUE)` is the value's place in the list, counted from 0.")
    CAN = Gloss("can", "`can(MOVE)` is true if the move has a legal action now.")
    LANDINGS = Gloss(
        "landings", "`landings(MOVE, PIECE)` lists the tiles that the piece may go to by that move."
    )
    REACH = Gloss(
        "reach",
        "`reach(TILE, LIST)` lists the tiles that can be reached, if `LIST` is those after `here`.",
    )


@frozen
class Property:
    """The kind or the owner of a tile or piece."""

    field: Field
    gives: Type
    help: str
    why_none: str = ""


PROPERTIES = {
    found.field: found
    for found in (
        Property(parts.KIND_OF_TILE, TILE_KIND, "What kind of tile it is."),
        Property(parts.OWNER_OF_TILE, PLAYER, "The player whose tile it is, or `none`."),
        Property(parts.KIND_OF_PIECE, PIECE_KIND, "What kind of piece it is."),
        Property(
            parts.OWNER_OF_PIECE,
            PLAYER,
            "The player whose piece it is, or `none`.",
            "A shared piece is nobody's.",
        ),
    )
}

LITERALS = {
    "true": (TRUTH, 1, "Yes."),
    "false": (TRUTH, 0, "No."),
    "none": (NONE, 0, "No value, such as the owner of a tile that has none."),
}

AnyBuiltin = Builtin | ListBuiltin
_ALL: tuple[AnyBuiltin, ...] = (*Builtin, *ListBuiltin)
_ON_LISTS: tuple[Reducer | SpecialForm, ...] = (*Reducer, *SpecialForm)

NAMES = {b.value.name: b for b in _ALL if b.value.notation is Notation.NAME}
CALLS: dict[str, AnyBuiltin | Reducer | SpecialForm] = {
    **{b.value.name: b for b in _ON_LISTS},
    **{b.value.name: b for b in _ALL if b.value.notation is Notation.CALL},
}


def dotted(subject: Type) -> dict[str, AnyBuiltin | Property]:
    """What can follow a value of this type and a dot."""
    return {
        **{field.name: found for field, found in PROPERTIES.items() if field.per == subject.name},
        **{
            b.value.name: b
            for b in _ALL
            if b.value.notation is Notation.DOT and b.value.parameters == (subject,)
        },
    }

"""The built-in values, functions and fields: their types, and what of a position they read."""

from attrs import frozen

from rulelang.model.types import (
    DIRECTION,
    ITEM,
    NONE,
    NUMBER,
    PIECE,
    PIECE_KIND,
    PLAYER,
    TILE,
    TILE_KIND,
    TRUTH,
    Type,
    list_of,
)


@frozen
class Builtin:
    type: Type
    reads: tuple[str, ...] = ()
    parameters: tuple[Type, ...] = ()
    optional: int = 0
    """How many of the last parameters may be left out."""
    shapes: tuple[str, ...] = ()
    """The boards on which it means something, if not all."""


_GRIDS = ("squares", "hexes")

LITERALS = {"true": (TRUTH, 1), "false": (TRUTH, 0), "none": (NONE, 0)}

VALUES = {
    "seats": Builtin(list_of(PLAYER)),
    "players": Builtin(list_of(PLAYER), ("players",)),
    "winners": Builtin(list_of(PLAYER), ("outcome",)),
    "over": Builtin(TRUTH, ("outcome",)),
    "tiles": Builtin(list_of(TILE)),
    "pieces": Builtin(list_of(PIECE), ("gone",)),
    "reserve": Builtin(list_of(PIECE), ("places",)),
    "directions": Builtin(list_of(DIRECTION), shapes=_GRIDS),
    "orthogonals": Builtin(list_of(DIRECTION), shapes=("squares",)),
    "diagonals": Builtin(list_of(DIRECTION), shapes=("squares",)),
}

FUNCTIONS = {
    "step": Builtin(TILE, (), (TILE, DIRECTION, NUMBER), optional=1),
    "ray": Builtin(list_of(TILE), (), (TILE, DIRECTION)),
    "neighbours": Builtin(list_of(TILE), (), (TILE,)),
    "distance": Builtin(NUMBER, (), (TILE, TILE)),
    "area": Builtin(list_of(TILE), (), (TILE, TILE), shapes=_GRIDS),
    "held": Builtin(NUMBER, ("items",), (PLAYER, ITEM)),
    "abs": Builtin(NUMBER, (), (NUMBER,)),
}

OVER_LISTS = ("any", "all", "count", "sum", "min", "max", "first")
SPECIAL = (*OVER_LISTS, "index", "can")
"""Functions whose types depend on their arguments."""

FIELDS = {
    TILE: {
        "kind": Builtin(TILE_KIND, ("tile kind",)),
        "owner": Builtin(PLAYER, ("tile owner",)),
        "pieces": Builtin(list_of(PIECE), ("places",)),
        "top": Builtin(PIECE, ("places",)),
        "file": Builtin(NUMBER, shapes=_GRIDS),
        "rank": Builtin(NUMBER, shapes=_GRIDS),
    },
    PIECE: {
        "kind": Builtin(PIECE_KIND, ("piece kind",)),
        "owner": Builtin(PLAYER, ("piece owner",)),
        "tile": Builtin(TILE, ("places",)),
        "above": Builtin(PIECE, ("places",)),
        "below": Builtin(PIECE, ("places",)),
    },
    PLAYER: {
        "pieces": Builtin(list_of(PIECE), ("gone", "piece owner")),
    },
}
ASSIGNABLE = ("tile kind", "tile owner", "piece kind", "piece owner")

OWNERS = ("player", "piece", "tile", "turn")
"""What may follow `per`."""
PATHS = ("straight", "winding", "free")
OVERSHOOTS = ("block", "stop", "bounce")

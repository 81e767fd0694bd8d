"""What a ruleset says about how it is shown. None of it bears on play."""

from attrs import frozen

from rulelang.diagnostics import Span
from rulelang.model.expressions import Expression
from rulelang.model.parts import Per

COLOUR_NAMES = (
    "red", "blue", "green", "yellow", "purple", "orange", "white", "black",
    "brown", "beige", "grey", "pink", "gold", "turquoise",
)  # fmt: skip


@frozen
class Look:
    called: str = ""
    glyph: str = ""
    """Of an enum's value or a prop. That of a tile, piece or item is in its `Kind`."""
    colour: str = ""
    """One of `COLOUR_NAMES`, or `#rrggbb` in lower case."""
    quiet: bool = False
    is_small_print: bool = False
    """Of a face: it is printed on the piece, but is no part of what the piece is called."""


@frozen(eq=False)
class Show:
    label: str
    span: Span
    value: Expression
    """A single value, or a list of them."""
    per: Per
    """`TILE` if it uses `tile`, or else `PLAYER` if it uses `me`, or else `GAME`."""
    secret: bool = False
    """Only the player whom it stands beside sees it."""


@frozen
class Labels:
    """What is written along the board's edges. Each has one for every file or rank, or none."""

    files: tuple[str, ...] = ()
    ranks: tuple[str, ...] = ()

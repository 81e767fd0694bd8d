"""What a picture can point out on a board, as plain data."""

from typing import Literal

from attrs import frozen

from rulelang.cli.drawing.faces import PieceFace


@frozen
class TileMark:
    meaning: Literal["notable", "open", "closed", "vacated"]
    """To be looked at; a piece could land here; it may not; a piece leaves the board from here."""
    tile: str


@frozen
class Arrow:
    meaning: Literal["move", "refused", "effect", "track"]
    tiles: tuple[str, ...]
    """Those that it is known to pass, with both ends."""
    is_indirect: bool = False
    """The way between two tiles is not a straight line."""
    has_steps: bool = False
    """Its tiles are all that a piece stepped on, so they can be counted."""
    avoids: str | None = None
    """An effect bows away from this tile."""


@frozen
class Arrival:
    """A piece that is put on the board."""

    tile: str
    piece: PieceFace


Mark = TileMark | Arrow | Arrival

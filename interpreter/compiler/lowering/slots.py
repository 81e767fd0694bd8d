"""Where each part of a position is, in the one flat array that is a state."""

from collections.abc import Mapping

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import Region, Table

WON, TIED, STALLED = -1, -2, -3
"""What `waiting` holds when no pause does. `WON` is also a loss for all."""
RESERVE, GONE = 0, -1
"""What `place` holds for a piece that is on no tile."""
UNMARKED = -2_000_000_001
"""In `marks`, a tile of which the layout says nothing."""


@frozen
class Roster:
    """The pieces as they begin. They are numbered from 1, by owner and then by kind."""

    owners: tuple[int, ...]
    kinds: tuple[int, ...]
    tiles: tuple[int, ...]
    """Each has an entry for piece 0, which is `none`."""
    stacking: tuple[int, ...]
    """The pieces of the map, each before those that stand on it."""

    @property
    def size(self) -> int:
        return len(self.owners) - 1


@frozen
class Chance:
    """A die or a deck."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]
    result: Expr
    drawn: Region | None
    """For a deck, how many of each face are out, for each player if each has one."""


@frozen
class Slots:
    """Whatever is indexed by a tile, a piece or a player has an entry 0, for `none`."""

    waiting: Expr
    """The pause at which the game waits, or how it ended."""
    actor: Expr
    turn: Expr
    again: Expr
    out: Expr
    winners: Expr
    """Like `out`, a bit for each player."""
    layout: Expr
    """Which layout lies on the board, times `turns`, plus how far it is turned."""
    turns: int
    example: Expr
    top: Region
    below: Region
    place: Region
    held: Region
    """By player, then by item."""
    limits: tuple[int, ...]
    """How many there are of each item."""
    fields: Mapping[str, Region | Table]
    """Kinds, owners and variables, as `Term.reads` names them. Those that never change are
    tables, and a tile's table goes by layout first."""
    marks: Mapping[str, Table]
    """For the fields of tiles that are in the state, what each layout paints."""
    dice: Mapping[str, Chance]
    initial: tuple[int, ...]
    """The state before setup, without the frame that follows it."""

"""Where each part of a position is, in the one flat array that is a state."""

from collections.abc import Mapping
from typing import TypeVar

from attrs import frozen

from rulelang.interpreter.compiler.ir.expressions import Expr, Range
from rulelang.interpreter.compiler.ir.memory import ConstantTable, Region
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef
from rulelang.model.parts import Field

N = TypeVar("N", int, Expr)

WON, TIED, STALLED = -1, -2, -3
"""What `waiting` holds when no pause does. `WON` is also a loss for all."""
RESERVE, GONE = 0, -1
"""What `place` holds for a piece that is on no tile."""
UNMARKED = -2_000_000_001
"""In `marks`, a tile of which the layout says nothing."""


@frozen
class Print:
    """What pieces that look alike have in common."""

    kind: int
    faces: tuple[tuple[str, int], ...] = ()


@frozen
class Roster:
    """The pieces as they begin. They are numbered from 1, by owner, kind and row of faces."""

    owners: tuple[int, ...]
    kinds: tuple[int, ...]
    tiles: tuple[int, ...]
    looks: tuple[int, ...]
    """Equal for pieces of equal kind and faces. Each has an entry for piece 0, which is `none`."""
    stacking: tuple[int, ...]
    """The pieces of the map and the piles, each before those that lie on it."""
    prints: tuple[Print, ...]
    """By look. Looks are numbered from 1, by kind and then by row."""

    @property
    def size(self) -> int:
        return len(self.owners) - 1


@frozen
class Handful:
    """Several dice that are rolled at once."""

    shown: ListRef
    due: Expr
    """While the game waits for them, how many are to be rolled. The others are in `shown`."""
    outcomes: tuple[tuple[int, ...], ...]
    """The sorted faces of no dice, then of one, and so on."""
    weights: tuple[int, ...]
    starts: tuple[int, ...]
    """By the number of dice, where its outcomes begin."""


@frozen
class VarLayout:
    """Of a variable that is a list, or has keys. The values lie by subject, and then by key."""

    keys: Range | None
    most: int | None

    @property
    def width(self) -> int:
        return 1 + (self.most or 0)

    def offset(self, subject: N, key: N) -> N:
        first, count = (self.keys.lo, self.keys.size) if self.keys else (0, 1)
        return (subject * count + (key - first)) * self.width


@frozen
class DieSlots:
    """A die or a deck."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]
    result: Expr
    drawn: Region | None
    """For a deck, how many of each face are out, for each player if each has one."""
    handful: Handful | None = None
    """`result` is then how many of them show."""


@frozen
class Occupancy:
    """What the stacks show, as sets of bits. Tile or piece n is bit n - 1."""

    words: int
    """In a set of tiles."""
    tiles: Mapping[Field, Region]
    """A set for each owner and for each kind of the top piece. An empty tile has 0 for both."""
    standing: Expr
    """How many pieces are on the board. If as many tiles are taken, none lies on another."""
    reserve: Region | None
    """The pieces in it, if a move takes them from there."""


@frozen
class Slots:
    """Whatever is indexed by a tile, a piece or a player has an entry 0, for `none`.

    What no statement is described as writing is a constant or a table, so that to write it fails.
    """

    roster: Roster
    waiting: Expr
    """The pause at which the game waits, or how it ended."""
    actor: Expr
    turn: Expr
    again: Expr
    out: Expr
    winners: Expr
    """Like `out`, a bit for each player."""
    layout: Expr
    """Which layout lies on the board, times `rotations`, plus how far it is turned."""
    rotations: int
    example: Expr
    top: Region
    below: Region
    place: Region
    """`top` and `place` count the piles as tiles after those of the board."""
    down: Region | None
    """By piece, 1 if it has been turned or dealt face down."""
    shown: Region | None
    """By piece, the audience that it is revealed to. Of one that is gone, those who saw it last."""
    shown_values: Mapping[Field, Region]
    """By subject, the audience of each secret variable that some `reveal` names."""
    shown_dice: Mapping[str, Expr]
    """The audience of each secret die or deck."""
    dealing: Expr
    """While the game waits for a deal, the pile that it draws from."""
    held: Region
    """By player, then by item."""
    supplies: tuple[int | None, ...]
    """How many there are of each item, or None if there is no end to them."""
    fields: Mapping[Field, Region | ConstantTable]
    """The table of a tile's field goes by layout first."""
    marks: Mapping[Field, ConstantTable]
    """For the fields of tiles that are in the state, what each layout paints."""
    var_layouts: Mapping[Field, VarLayout]
    """The region of such a field `holds` its single values. A list ends in zeros."""
    dice: Mapping[str, DieSlots]
    skips: Region | None
    ranks: Region | None
    """Both are by player. One who has not finished has rank 0."""
    occupancy: Occupancy | None
    initial: tuple[int, ...]
    """The state before setup, without the frame that follows it."""

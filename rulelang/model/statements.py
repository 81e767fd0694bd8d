"""Checked statements, each with the one description that the checker, analyses and editor use.

The lowering refuses to write, report or wait for anything that a description leaves out.
"""

from typing import ClassVar, get_args

from attrs import field, frozen

from rulelang.diagnostics import Span
from rulelang.model import types
from rulelang.model.events import EventKind, Trigger
from rulelang.model.expressions import Expression, FieldRef, Node
from rulelang.model.parts import Part
from rulelang.model.types import Type


@frozen
class Description:
    keyword: str
    help: str
    operands: tuple[Type, ...] | None = field(default=None, kw_only=True)
    """The types of its fields, if it is the keyword and some values and so needs no checker of
    its own. Its line in grammar.lark must then be named after the keyword."""
    writes: tuple[Part, ...] = field(default=(), kw_only=True)
    events: tuple[EventKind, ...] = field(default=(), kw_only=True)
    sets_off: Trigger | None = field(default=None, kw_only=True)
    waits: bool = field(default=False, kw_only=True)
    fires: bool = field(default=True, kw_only=True)
    """Whether merely reaching it counts as its rule firing."""


@frozen(eq=False)
class Described(Node):
    about: ClassVar[Description]
    span: Span


@frozen(eq=False)
class AssignStmt(Described):
    """It writes its target. `+=`, `-=`, `add` and `remove` are checked into a plain `=`."""

    about = Description("=", "Changes a variable, a kind or an owner.", events=(EventKind.CHANGED,))
    target: FieldRef
    value: Expression


@frozen(eq=False)
class LetStmt(Described):
    about = Description("let", "Names a value for the rest of the block.", fires=False)
    name: str
    value: Expression


@frozen(eq=False)
class Branch(Node):
    condition: Expression
    body: "Stmts"


@frozen(eq=False)
class IfStmt(Described):
    about = Description("if", "Runs the first block whose condition holds.", fires=False)
    branches: tuple[Branch, ...]
    otherwise: "Stmts" = ()


@frozen(eq=False)
class ForStmt(Described):
    about = Description("for", "Runs a block for each element of a list.", fires=False)
    name: str
    items: Expression
    body: "Stmts"


@frozen(eq=False)
class WhileStmt(Described):
    about = Description("while", "Runs a block as long as a condition holds.", fires=False)
    condition: Expression
    body: "Stmts"


@frozen(eq=False)
class AsStmt(Described):
    about = Description("as", "Runs a block with another `me`.", fires=False)
    player: Expression
    body: "Stmts"


@frozen(eq=False)
class DoStmt(Described):
    about = Description("do", "Runs a procedure.", fires=False)
    procedure: str
    args: tuple[Expression, ...]


@frozen(eq=False)
class RollStmt(Described):
    """`draw` too."""

    about = Description("roll", "Waits for a die or a deck.", writes=(Part.DICE,), waits=True)
    die: str
    count: Expression | None = None
    """Of a handful, how many are rolled, if not all."""
    keeping: Expression | None = None
    """Of a handful, the faces that stay as they lie."""
    effect: "Stmts" = ()
    """The blocks of a deck's cards, checked for this place, as one `if` on the result."""


@frozen(eq=False)
class AdjustStmt(Described):
    """`pips = 6`, for a single die. `+=` and `-=` are checked into it too."""

    about = Description(
        "die =", "Changes what a die counts as.", writes=(Part.DICE,), events=(EventKind.ADJUSTED,)
    )
    die: str
    value: Expression


@frozen(eq=False)
class ChooseStmt(Described):
    about = Description("choose", "Has `me` pick one of a list.", waits=True, fires=False)
    name: str
    sentence: str
    items: Expression
    body: "Stmts"
    """The rest of the block that it stands in."""


@frozen(eq=False)
class MayStmt(Described):
    about = Description("may", "Has `me` decide whether a block runs.", waits=True, fires=False)
    name: str
    sentence: str
    body: "Stmts"
    otherwise: "Stmts" = ()
    condition: Expression | None = None
    """Unless it holds, nothing is asked and the answer is no."""


@frozen(eq=False)
class PlayStmt(Described):
    about = Description(
        "play",
        "Offers every legal action of some moves, and waits for one.",
        writes=(Part.PLACES,),
        events=(EventKind.NO_ACTION, EventKind.LANDED, EventKind.CARRIED, EventKind.PLAYED),
        waits=True,
        fires=False,
    )
    moves: tuple[str, ...]
    otherwise: "Stmts" = ()
    together: bool = False
    """Every player who is still in decides, unseen, before any of the actions is carried out."""


@frozen(eq=False)
class DealStmt(Described):
    about = Description(
        "deal",
        "Takes pieces from a pile by chance, one at a time.",
        writes=(Part.PLACES,),
        events=(EventKind.DEALT,),
        waits=True,
    )
    amount: Expression
    pile: Expression
    tile: Expression
    """A tile or a pile."""
    face_down: bool = False
    """It then writes `Part.FACING` too."""


@frozen(eq=False)
class TurnStmt(Described):
    about = Description(
        "turn",
        "Turns a piece face up or face down.",
        writes=(Part.FACING,),
        events=(EventKind.TURNED,),
    )
    piece: Expression
    face_down: bool


@frozen(eq=False)
class RevealStmt(Described):
    about = Description(
        "reveal",
        "Shows pieces, a secret variable or a secret die to some players, or to all.",
        writes=(Part.SHOWN,),
        events=(EventKind.REVEALED_PIECE, EventKind.REVEALED_VALUE, EventKind.REVEALED_DIE),
    )
    pieces: Expression | None = None
    """A list."""
    variable: FieldRef | None = None
    """It has no key, even if the variable has keys: all its values for the subject are shown."""
    die: str = ""
    """One of these three is given."""
    players: Expression | None = None
    """A list. Without it, everybody is shown, onlookers too."""


@frozen(eq=False)
class PutStmt(Described):
    about = Description(
        "put",
        "Puts a piece on a tile or in the reserve.",
        writes=(Part.PLACES,),
        events=(EventKind.PUT,),
    )
    piece: Expression
    tile: Expression | None
    """None for the reserve."""


@frozen(eq=False)
class PushStmt(Described):
    about = Description(
        "push",
        "Puts a piece elsewhere, and sets off `on push`.",
        writes=(Part.PLACES,),
        events=(EventKind.PUSHED,),
        sets_off=Trigger.PUSH,
    )
    piece: Expression
    tile: Expression | None


@frozen(eq=False)
class SwapStmt(Described):
    about = Description(
        "swap",
        "Puts each of two pieces where the other is.",
        operands=(types.PIECE, types.PIECE),
        writes=(Part.PLACES,),
        events=(EventKind.SWAPPED,),
    )
    piece: Expression
    other: Expression


@frozen
class Placing:
    """One piece of an example's position. The owner is 0 if it is nobody's."""

    owner: int
    kind: int
    tile: int
    span: Span


@frozen(eq=False)
class ArrangeStmt(Described):
    """`only …`, or a `map:`. It stands only under `given:`."""

    about = Description(
        "only",
        "In an example, the pieces that are on the board.",
        writes=(Part.PLACES, Part.GONE),
    )
    pieces: tuple[Placing, ...]
    """Each goes on top of those before it."""


@frozen(eq=False)
class DiscardStmt(Described):
    about = Description(
        "discard",
        "Takes a piece out of the game.",
        operands=(types.PIECE,),
        writes=(Part.PLACES, Part.GONE),
        events=(EventKind.DISCARDED,),
    )
    piece: Expression


@frozen(eq=False)
class CollectStmt(Described):
    about = Description(
        "collect",
        "`me` takes what the supply has.",
        writes=(Part.ITEMS,),
        events=(EventKind.GAINED,),
        sets_off=Trigger.COLLECT,
        fires=False,
    )
    amount: Expression
    item: Expression


@frozen(eq=False)
class SpendStmt(Described):
    about = Description(
        "spend",
        "`me` gives items back to the supply.",
        writes=(Part.ITEMS,),
        events=(EventKind.GAINED,),
        fires=False,
    )
    amount: Expression
    item: Expression


@frozen(eq=False)
class GiveStmt(Described):
    about = Description(
        "give",
        "`me` hands items to another player.",
        writes=(Part.ITEMS,),
        events=(EventKind.GIVEN,),
        fires=False,
    )
    amount: Expression
    item: Expression
    player: Expression


@frozen(eq=False)
class TakeStmt(Described):
    about = Description(
        "take",
        "`me` gets items from another player.",
        writes=(Part.ITEMS,),
        events=(EventKind.GIVEN,),
        fires=False,
    )
    amount: Expression
    item: Expression
    player: Expression


@frozen(eq=False)
class LayStmt(Described):
    about = Description(
        "lay",
        "Repaints the tiles from a layout.",
        operands=(types.LAYOUT, types.NUMBER),
        writes=(Part.LAYOUT,),
        events=(EventKind.LAID,),
    )
    layout: Expression
    turned: Expression | None = None


@frozen(eq=False)
class AgainStmt(Described):
    about = Description(
        "again",
        "`me` takes the next turn too.",
        operands=(),
        writes=(Part.NEXT_TURN,),
        events=(EventKind.AGAIN,),
    )


@frozen(eq=False)
class SkipStmt(Described):
    about = Description(
        "skip",
        "The player misses their next turn.",
        operands=(types.list_of(types.PLAYER),),
        writes=(Part.SKIPS,),
        events=(EventKind.SKIPPED,),
    )
    players: Expression


@frozen(eq=False)
class EndTurnStmt(Described):
    about = Description(
        "end turn",
        "Drops what is pending in this turn.",
        operands=(),
        events=(EventKind.CUT_SHORT,),
    )


@frozen(eq=False)
class EliminateStmt(Described):
    about = Description(
        "eliminate",
        "The player never acts again.",
        operands=(types.PLAYER,),
        writes=(Part.PLAYERS, Part.OUTCOME),
        events=(EventKind.OUT, EventKind.FINISHED, EventKind.ENDED),
    )
    player: Expression


@frozen(eq=False)
class FinishStmt(Described):
    about = Description(
        "finish",
        "The player leaves with the next place, and play goes on.",
        operands=(types.list_of(types.PLAYER),),
        writes=(Part.PLAYERS, Part.RANKS, Part.OUTCOME),
        events=(EventKind.FINISHED, EventKind.ENDED),
    )
    players: Expression


@frozen(eq=False)
class WinStmt(Described):
    about = Description(
        "win",
        "Ends the game, with these winners.",
        operands=(types.list_of(types.PLAYER),),
        writes=(Part.OUTCOME,),
        events=(EventKind.ENDED,),
    )
    winners: Expression


@frozen(eq=False)
class TieStmt(Described):
    about = Description(
        "tie",
        "Ends the game in a tie.",
        operands=(),
        writes=(Part.OUTCOME,),
        events=(EventKind.ENDED,),
    )


@frozen(eq=False)
class SayStmt(Described):
    about = Description("say", "Writes a line in the log.", events=(EventKind.SAID,))
    texts: tuple[str, ...]
    """What stands before, between and after the values."""
    values: tuple[Expression, ...]
    """Each a single value, or a list of them."""


Stmt = (
    AssignStmt | LetStmt | IfStmt | ForStmt | WhileStmt | AsStmt | DoStmt | RollStmt | PlayStmt
    | ChooseStmt | MayStmt | PutStmt | PushStmt | SwapStmt | ArrangeStmt | DiscardStmt
    | CollectStmt | SpendStmt | GiveStmt | TakeStmt | LayStmt | AgainStmt | SkipStmt | EndTurnStmt
    | EliminateStmt | FinishStmt | WinStmt | TieStmt | SayStmt | AdjustStmt | DealStmt | TurnStmt
    | RevealStmt
)  # fmt: skip
Stmts = tuple[Stmt, ...]

STATEMENTS: dict[str, type[Stmt]] = {kind.about.keyword: kind for kind in get_args(Stmt)}

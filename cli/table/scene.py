"""All that a seat is shown, as plain data that `attrs.asdict` makes ready for JSON."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from rulelang.cli.drawing.faces import BoardFace, PieceFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.languages.phrases import Argument, Phrase
from rulelang.cli.languages.speaker import Speaker

LOGGED = 60
"""A scene's log holds so many actions, since it is laid out again after each."""


@frozen
class Backdrop:
    """What no action changes."""

    title: str
    about: str
    rules: tuple[tuple[str, str], ...]
    """The rules in force, each as its heading, which may be empty, and its sentences."""
    names: Mapping[str, str]
    """What each player is called."""
    board: BoardPlan
    has_dice: bool
    has_handfuls: bool
    has_piles: bool = False
    has_secrets: bool = False
    language: str = "en"
    has_dominoes: bool = False
    has_ways: bool = False
    """Whether a piece can pass over tiles."""

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.language, self.names)


MotionKind = Literal["walk", "jump", "carry", "push", "swap", "enter", "capture", "deal", "flip"]


@frozen
class Motion:
    """A swap is two of these. A flip turns a piece over, or changes its kind or owner."""

    kind: MotionKind
    piece: PieceFace
    """As it sets out. Of a flip, as it is afterwards."""
    way: tuple[str, ...]
    """Tiles, piles such as `red.hand`, and an empty text for off the board.

    A walk has every tile that was stepped on, a flip has one place, and the rest have two.
    """


@frozen
class Gain:
    player: str
    item: str
    glyph: str
    count: int
    """It is negative if they were spent or given away."""
    tile: str
    """Where the player's piece had just landed, if it had."""
    after: int
    """How many of the passage's motions came before it."""


@frozen
class Roll:
    die: str
    label: Phrase
    faces: "tuple[ShownDie, ...]"
    """There are none if the seat was not shown them."""
    is_draw: bool
    text: str = ""
    """What the card says."""


@frozen
class Passage:
    """What is told of one moment."""

    sentences: tuple[Phrase, ...]
    player: str | None
    """Who acted. At the start, nobody has."""
    is_roll: bool
    is_bare: bool
    """Whether nothing came of the action, so that the next may be told in the same breath."""
    ends_turn: bool
    last_move: tuple[str, ...]
    """The tiles that the latest move of a piece touched, in this moment or before it."""
    ahead: int = 0
    """How many of the last sentences belong to the turn that now begins."""
    last_way: tuple[str, ...] = ()
    """The way of that latest move, if it was a walk."""
    motions: tuple[Motion, ...] = ()
    gains: tuple[Gain, ...] = ()
    roll: Roll | None = None


@frozen
class LegendEntry:
    sign: Literal["pieces", "stack", "tile", "item", "owner", "area", "last-move"]
    label: Phrase
    name: str = ""
    """The owner, the area, or the kind of tile."""
    glyph: str = ""
    pieces: tuple[PieceFace, ...] = ()


@frozen
class HeldItem:
    name: str
    count: int
    share: int
    """How many there are for each player, or 0 if all take from one supply."""


@frozen
class Standing:
    """How one player stands."""

    player: str
    is_to_act: bool
    has_won: bool
    heading: Phrase
    holdings: tuple[Phrase, ...]
    brief_holdings: tuple[Phrase, ...]
    """The same, for where room is short."""
    notes: tuple[Argument, ...] = ()
    """What the heading adds to the name."""
    facts: tuple[Phrase, ...] = ()
    """The holdings without items and decks, for a front end that draws those."""
    items: tuple[HeldItem, ...] = ()
    reserve: tuple[PieceFace, ...] = ()
    """The pieces that wait off the board, by kind."""


@frozen
class ShownDie:
    face: Phrase
    pips: int
    """From 1 to 6, or 0 for a die with other faces."""
    is_kept: bool
    """Whether it stayed as it lay while others were rolled."""


@frozen
class Tray:
    """A handful of dice, side by side."""

    name: str
    label: Phrase
    dice: tuple[ShownDie, ...]
    """There are none under a cup that the seat cannot lift."""
    owner: str | None = None
    """Whose cup it is."""


@frozen
class ShownDeck:
    owner: str | None
    cards: tuple[Phrase, ...]
    """Those that are left, if they are few and short."""
    sentence: Phrase


@frozen
class Throw:
    """The roll or the draw that is awaited."""

    die: str
    count: int
    has_pips: bool
    is_draw: bool


@frozen
class PiledPiece:
    """A piece in a pile."""

    face: PieceFace
    description: Phrase
    """In words, with its variables."""


@frozen
class ShownPile:
    name: str
    """As in `stock` or `red.hand`."""
    label: Phrase
    full_label: Phrase
    """The same with its owner, for where it does not stand beside them."""
    owner: str | None
    facing: str
    """`face up`, `face down` or `hand`. Only in the first does the order mean anything."""
    cards: tuple[PiledPiece, ...]
    """All of them, from the bottom up. Those that the seat does not see are backs."""


@frozen
class SheetRow:
    key: str
    label: Phrase
    cells: tuple[Phrase | None, ...]
    """By seat."""


@frozen
class Sheet:
    """A variable that each player has for each value of an enum or a range."""

    name: str
    label: Phrase
    rows: tuple[SheetRow, ...]
    totals: tuple[SheetRow, ...]
    """The figures that stand beside the players."""


Spot = tuple[str, str]
"""A tray and the number of one of its dice, a sheet and the key of one of its rows, or a pile and
the number of one of its cards. A pile or a die with an empty text is the thing itself."""


@frozen
class LegalAction:
    text: str
    move: str
    origin: str | None
    tile: str | None
    choices: tuple[tuple[str, str], ...]
    words: Phrase | None = None
    """What it is called, where its text is not for people."""
    gives: Phrase | None = None
    """What it would write on a score sheet."""
    card: PieceFace | None = None
    """The face that its text names."""
    is_entry: bool = False
    """Whether it brings a piece onto the board from the reserve."""


@frozen
class Button:
    """What is picked by its name, and not on the board."""

    does: Literal["play", "tick", "add", "confirm", "begin", "card"]
    """Plays an action; ticks or unticks an element of a list; adds a real die to a handful; takes
    the list as it is ticked; turns to another list, or to the rest of a move's choices; or picks a
    card of a pile.

    A card is played at once if nothing is left to choose, and is ticked while something is. One
    that is not open can be pressed to learn why.
    """
    label: Phrase
    action: LegalAction | None = None
    """What it would play at once, unless it ticks or adds."""
    key: str = ""
    """What may be typed for it: `y`, `n`, or its values."""
    is_open: bool = True
    is_ticked: bool = False
    spot: Spot | None = None
    """Where else it is shown."""


@frozen
class Prompt:
    """What the seat is asked, and how far it has come in picking its answer."""

    heading: Phrase
    actions: tuple[LegalAction, ...]
    """All of them, for a seat that types."""
    instruction: Phrase
    asides: tuple[Phrase, ...]
    reminder: str
    """The ruleset's sentences for what is awaited."""
    open: Mapping[str, int]
    """The tiles that can be picked now, each with how much more it costs to land there."""
    buttons: tuple[Button, ...]
    """Ticks come first. Of actions, the first is the cheapest."""
    moves_pieces: bool
    origin: str | None
    """The tile of the piece that is picked."""
    tile: str | None
    """Where it is to land, while there is still something to choose."""
    ticked: tuple[str, ...]
    """The tiles that are ticked."""
    typing_aids: Mapping[str, Phrase]
    """By move, how to type a list."""
    can_go_back: bool
    """Whether a pick can be taken back. Each front end says how."""


@frozen
class Outcome:
    is_won: bool
    line: Phrase
    """Such as `red wins`. Scripts read it."""
    sentence: Phrase
    places: Phrase | None = None
    seed: Phrase | None = None
    """Of a game with secrets, where it is not shown before."""


@frozen
class UndoRequest:
    """In a game with secrets, nothing is taken back unless the other people agree."""

    player: str
    waits_for: tuple[str, ...]
    question: Phrase
    """For the seat that is shown it, if that is one of them, and otherwise for the first."""


@frozen
class Curtain:
    """It comes between two people who share a screen."""

    player: str
    """Who is to have the screen next."""
    sentence: Phrase
    is_down: bool
    """Until it is, the person who acted last is still looking at something new."""


@frozen
class Scene:
    backdrop: Backdrop
    moment: int
    last_moment: int
    """Both count actions from the start. They differ only in looking back."""
    player: str
    is_roll: bool
    """Who is to act, and how."""
    board: BoardFace
    descriptions: Mapping[str, Phrase]
    """Each tile in words."""
    legend: tuple[LegendEntry, ...]
    standings: tuple[Standing, ...]
    counters: tuple[Phrase, ...]
    """The dice of this turn, and what else is nobody's."""
    trays: tuple[Tray, ...]
    sheets: tuple[Sheet, ...]
    passage: Passage
    log: tuple[tuple[Phrase, ...], ...]
    """A paragraph for each of the latest turns."""
    question: Prompt | None
    outcome: Outcome | None
    seat: str | None = None
    """Whose side is shown in a game with secrets. None is an onlooker's."""
    piles: tuple[ShownPile, ...] = ()
    is_deal: bool = False
    """Whether the roll that is awaited is the deal of a card."""
    missed: int = 0
    """In a game with secrets, how many of the log's last paragraphs came after this seat's last
    decision. A person who gets the screen back should read them."""
    glimpsed: tuple[str, ...] = ()
    """Tiles whose top piece has just been turned down or won. Only this scene shows its face."""
    dice: tuple[Roll, ...] = ()
    facts: tuple[Phrase, ...] = ()
    decks: tuple[ShownDeck, ...] = ()
    """These three are the counters and the players' decks, for a front end that draws them."""
    throw: Throw | None = None


@frozen
class Reply:
    """An answer for this seat alone."""

    sentence: Phrase
    is_refusal: bool = False


@frozen
class Advice:
    action: LegalAction
    number: int
    """Its place among all the legal actions, from 1."""

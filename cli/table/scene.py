"""All that a seat is shown, as plain data that `attrs.asdict` makes ready for JSON."""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen

from rulelang.cli.drawing.faces import BoardFace, PieceFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.table.phrases import Phrase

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


@frozen
class LegendEntry:
    sign: Literal["pieces", "stack", "tile", "item", "owner", "area", "last-move"]
    label: Phrase
    name: str = ""
    """The owner, the area, or the kind of tile."""
    glyph: str = ""
    pieces: tuple[PieceFace, ...] = ()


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


@frozen
class LegalAction:
    text: str
    move: str
    origin: str | None
    tile: str | None
    choices: tuple[tuple[str, str], ...]


@frozen
class NamedPick:
    """An action that is picked by its name, and not on the board."""

    label: Phrase
    action: LegalAction


@frozen
class Question:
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
    buttons: tuple[NamedPick, ...]
    """The first is the cheapest."""
    moves_pieces: bool
    origin: str | None
    """The tile of the piece that is picked."""
    tile: str | None
    """Where it is to land, while there is still something to choose."""


@frozen
class Outcome:
    is_won: bool
    line: Phrase
    """Such as `red wins`. Scripts read it."""
    sentence: Phrase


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
    passage: Passage
    log: tuple[tuple[Phrase, ...], ...]
    """A paragraph for each of the latest turns."""
    question: Question | None
    outcome: Outcome | None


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

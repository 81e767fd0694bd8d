"""The parts of a position, as expressions read them and statements write them."""

from enum import Enum, StrEnum, auto

from attrs import frozen


class Part(Enum):
    PLACES = auto()
    """Where each piece is, and the order of each stack."""
    GONE = auto()
    """Which pieces have been discarded."""
    FACING = auto()
    """Which pieces have been turned face down."""
    SHOWN = auto()
    """What has been revealed, and to whom."""
    PLAYERS = auto()
    """Who is still in."""
    NEXT_TURN = auto()
    SKIPS = auto()
    """How many turns each player has yet to miss."""
    RANKS = auto()
    """Who has finished, and in which place."""
    OUTCOME = auto()
    DICE = auto()
    ITEMS = auto()
    LAYOUT = auto()
    """Which layout lies on the board. Every field of a tile depends on it."""
    LEGALITY = auto()
    """Whatever the rules of a move look at."""


class Per(StrEnum):
    """What a variable belongs to."""

    GAME = ""
    PLAYER = "player"
    PIECE = "piece"
    TILE = "tile"
    TURN = "turn"

    @property
    def has_subject(self) -> bool:
        """Whether there is a value for each of several things, written after a dot."""
        return self in (Per.PLAYER, Per.PIECE, Per.TILE)


@frozen(cache_hash=True)
class Field:
    """A variable, the kind or owner of a tile or piece, or a face. `=` changes all but faces."""

    name: str
    per: Per
    is_variable: bool = True


KIND_OF_TILE = Field("kind", Per.TILE, is_variable=False)
OWNER_OF_TILE = Field("owner", Per.TILE, is_variable=False)
KIND_OF_PIECE = Field("kind", Per.PIECE, is_variable=False)
OWNER_OF_PIECE = Field("owner", Per.PIECE, is_variable=False)


def face(name: str) -> Field:
    return Field(name, Per.PIECE, is_variable=False)


Access = Part | Field

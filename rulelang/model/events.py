"""What can happen in a game, as a report of one step tells it."""

from enum import IntEnum, auto


class EventKind(IntEnum):
    TURN = auto()
    """player"""
    NO_ACTION = auto()
    AGAIN = auto()
    OUT = auto()
    LANDED = auto()
    """piece, from, to"""
    CARRIED = auto()
    PUT = auto()
    PUSHED = auto()
    DISCARDED = auto()
    GAINED = auto()
    """player, item, amount (negative if it was spent)"""
    CHANGED = auto()
    """field, subject, value"""
    LAID = auto()
    """layout"""
    CUT_SHORT = auto()
    """player"""
    ENDED = auto()

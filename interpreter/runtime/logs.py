"""A seat's log, which is all that it knows, as numbers for a bot."""

from collections.abc import Mapping

from attrs import field, frozen

from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import Game


@frozen
class LogStep:
    """An action `a` can be this step if `a & mask == number`, and is if it gives the digest."""

    actor: int
    is_chance: bool
    number: int
    mask: int
    digest: int
    marks: tuple[int, ...] = field(eq=False, default=())
    """A digest of each of the first things that were told, to show how near a guess has come."""


@frozen
class SeatLog:
    """It holds no state and no seed."""

    game: Game
    seat: str | None
    opening: int
    """The digest of the setup."""
    steps: tuple[LogStep, ...]
    turns: int
    actions: Mapping[Action, int] = field(hash=False)
    """If the seat decides now, its legal actions, each with the bits that make its text."""

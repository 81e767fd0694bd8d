"""One entry of a game's history."""

from attrs import frozen

from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.stepper import Report


@frozen
class Moment:
    """A state, with how the game came to it."""

    state: State
    action: Action | None
    """None at the start."""
    report: Report
    turns: int = 0
    rolls: int = 0
    decisions: int = 0
    """These three count from the start of the game."""
    idle: int = 0
    """How many states in a row, up to this one, have waited for a roll."""

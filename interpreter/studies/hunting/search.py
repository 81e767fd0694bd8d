"""Searches one game: lists all its positions if that looks possible, and climbs if not."""

from collections.abc import Callable
from contextlib import suppress

from attrs import Factory, define

from rulelang.interpreter.compiler.loops.hunting.stepping import tried
from rulelang.interpreter.compiler.lowering.state.coverage import END, marks
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.counterexamples import FaultKey
from rulelang.interpreter.studies.hunting.climbs import Climber
from rulelang.interpreter.studies.hunting.ground import Catch, Exhausted, Ground
from rulelang.interpreter.studies.hunting.surveys import Surveyor

_SURVEY_SHARES = 25
"""A survey goes on by one of so many shares of the work at a time."""
_AFTER_A_FAULT = 8
"""Other faults are looked for with what is left of the work, divided by this."""


@define
class Hunt:
    catches: dict[FaultKey, Catch] = Factory(dict)
    fired: set[str] = Factory(set)
    """The rules that fired, and the moves that were made."""
    has_ended: bool = False
    actions: int = 0
    """Those tried in climbing."""
    positions: int = 0
    """How many there are, if all were listed and found sound."""


def hunt(game: Game, seed: int, work: int, stopped: Callable[[], bool]) -> Hunt:
    """Raises `RulesetError` if the game cannot be set up."""
    ground, found = Ground(game, work), Hunt()
    with suppress(Exhausted):
        if catch := ground.replay(()):
            catch.keep_in(found.catches)
            return found
        _survey(ground, found, work, stopped)
        if not found.positions:
            _climb(ground, found, seed, stopped)
    found.fired, found.actions = ground.fired, ground[tried(game.unit)]
    found.has_ended = END in marks(game.unit) and ground.has_reached(END)
    return found


def _survey(ground: Ground, found: Hunt, work: int, stopped: Callable[[], bool]) -> None:
    """While most of the positions that are known are still open, there are too many."""
    surveyor, shares = Surveyor(ground), 0
    while surveyor.can_go_on and not (found.catches or stopped()):
        for catch in surveyor.go_on(work // _SURVEY_SHARES):
            catch.keep_in(found.catches)
        shares += 1
        if surveyor.open > surveyor.positions * 0.55 * (1 - shares / (0.7 * _SURVEY_SHARES)):
            break
    found.positions = surveyor.positions if surveyor.is_whole else 0


def _climb(ground: Ground, found: Hunt, seed: int, stopped: Callable[[], bool]) -> None:
    is_first = True
    for catch in Climber(ground, seed).hunt():
        if catch:
            catch.keep_in(found.catches)
        if found.catches and is_first:
            is_first = False
            ground.allow(ground.left // _AFTER_A_FAULT)
        if stopped():
            return

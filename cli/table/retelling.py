"""A history whose states have the words of one language, so that all who read them say those."""

from collections.abc import Sequence

from attrs import evolve

from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.moment import Moment


class Retelling:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._originals: list[Moment] = []
        self._moments: list[Moment] = []

    def of(self, history: Sequence[Moment]) -> Sequence[Moment]:
        """A moment stays the same object until it is undone."""
        if history[0].state.game is self._game:
            return history
        kept = min(len(history), len(self._originals))
        while kept and self._originals[kept - 1] is not history[kept - 1]:
            kept -= 1
        self._originals[kept:] = new = history[kept:]
        self._moments[kept:] = [evolve(one, state=one.state.within(self._game)) for one in new]
        return self._moments

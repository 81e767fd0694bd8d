"""Makes twins short, and as alike as they can be while they still show their leak."""

from collections import Counter
from collections.abc import Callable, Iterator

from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.studies.leaks.twins import Replayer, Steps, Twins

_EFFORT = 600_000
"""A number of actions times the size of a state, which is what an action costs."""
_LEAST_SIZE = 250
_TRIAL_EFFORT = 3
_RECALLED = 50
"""So many steps that the replayer knows already cost as much as one that it does not."""
_SHORT = 8
"""Up to this length, every stretch is tried, since a round of turns may be of any."""


def shrink(twins: Twins, leaks: Callable[[Twins], bool]) -> Twins:
    shrinker = _Shrinker(twins, leaks)
    before = None
    while shrinker.best is not before:
        before = shrinker.best
        shrinker.improve(_shorter)
        shrinker.improve(_more_alike)
    return shrinker.best


class _Shrinker:
    def __init__(self, twins: Twins, leaks: Callable[[Twins], bool]) -> None:
        self.best = twins
        self._leaks = leaks
        self._replayer = Replayer(twins.first.game, twins.seat)
        self._share = _EFFORT // max(len(twins.first.cells), _LEAST_SIZE)
        self._spent = Counter[object]()

    def improve(self, changes: Callable[["_Shrinker"], Iterator[Steps]]) -> None:
        """Each kind of change has effort of its own, so that neither crowds the other out."""
        for steps in changes(self):
            if self._spent[changes] > self._share:
                return
            before = self._replayer.effort
            found = self._replayer.twins(steps)
            self._spent[changes] += self._replayer.effort - before
            self._spent[changes] += _TRIAL_EFFORT + len(steps) // _RECALLED
            if _size(found) < _size(self.best) and self._leaks(found):
                self.best = found


def _size(twins: Twins) -> tuple[int, int]:
    return len(twins.steps), sum(first != second for first, second in twins.steps)


def _shorter(shrinker: _Shrinker) -> Iterator[Steps]:
    """Leaves out stretches, from the end backwards."""
    size = len(shrinker.best.steps) // 2
    while size:
        end = len(shrinker.best.steps)
        while end >= size:
            steps = shrinker.best.steps
            yield steps[: end - size] + steps[end:]
            end = min(end - (size if size > _SHORT else 1), len(shrinker.best.steps))
        size = max(size // 2, _SHORT) if size > _SHORT else size - 1


def _more_alike(shrinker: _Shrinker) -> Iterator[Steps]:
    """Gives one game the other's action. A card that it takes may be missed later, hence swaps."""
    for index in reversed(range(len(shrinker.best.steps))):
        for side, swaps in ((0, False), (1, False), (0, True), (1, True)):
            steps = shrinker.best.steps
            if index < len(steps) and steps[index][0] != steps[index][1]:
                games = list(shrinker.best.games)
                games[side] = _with(games[side], index, steps[index][1 - side], swaps)
                yield list(zip(games[0], games[1], strict=True))


def _with(actions: list[Action], index: int, new: Action, swaps: bool) -> list[Action]:
    changed = [*actions[:index], new, *actions[index + 1 :]]
    others = [n for n, action in enumerate(actions) if action == new] if swaps else []
    if others:
        changed[min(others, key=lambda n: abs(n - index))] = actions[index]
    return changed

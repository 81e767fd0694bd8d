"""Lists positions breadth first: for a proof if they can all be listed, or for a shortest way."""

from array import array
from collections.abc import Iterator

from rulelang.diagnostics import Diagnostic
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.loops.hunting.surveying import LISTING
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.studies.counterexamples import key_of
from rulelang.interpreter.studies.hunting.budgets import COSTLY_ACTION, for_single_steps
from rulelang.interpreter.studies.hunting.ground import Catch, Ground, Way

_MOST_FAULTS = 2_000


class Surveyor:
    """From the start, or from the end of a way whose last position is sound. A ground has one."""

    def __init__(self, ground: Ground, way: Way = ()) -> None:
        self._ground, self._survey, self._way = ground, ground.survey, way
        self._faults = 0
        self._known = set[object]()
        self._is_full = False
        ground.replay(way)
        self._first, self._began = tuple(ground.run.state), ground[METER]
        ground.run.heap[self._survey.atlas.origin.span] = array("q", self._first)
        ground.call(self._survey.number)

    @property
    def positions(self) -> int:
        return self._ground[self._survey.atlas.found]

    @property
    def open(self) -> int:
        """How many of those have yet to be gone on from."""
        return self.positions - self._ground[self._survey.atlas.done]

    @property
    def can_go_on(self) -> bool:
        return self.open > 0 and not self._is_full and self._faults < _MOST_FAULTS

    @property
    def is_whole(self) -> bool:
        return not (self.open or self._is_full or self._faults)

    def go_on(self, work: int) -> Iterator[Catch]:
        """Each fault that is new."""
        ground = self._ground
        stop = ground[METER] + work
        while self.can_go_on and ground[METER] <= stop:
            self._is_full = True  # Should the work run out, a position is left half done.
            found = ground.call(self._survey.function, stop)
            self._is_full = found == 1
            if isinstance(found, Diagnostic):
                self._faults += 1
                if key_of(found) not in self._known:
                    self._known.add(key_of(found))
                    yield Catch(found, self._way + self._last_way())

    def _last_way(self) -> Way:
        """The survey plays on canonical positions, whose pieces may have other numbers."""
        survey, ground, heap = self._survey, self._ground, self._ground.run.heap
        position, tried = ground[survey.atlas.done] - 1, ground[survey.tried]
        numbers = [] if tried == LISTING else [tried]
        while position:
            numbers.append(heap[survey.actions.start + position])
            position = heap[survey.parents.start + position]
        is_costly = ground[METER] - self._began > COSTLY_ACTION * ground[survey.atlas.done]
        game, way = for_single_steps(ground.game, is_costly), list[int]()
        state = State(game, self._first)
        for number in reversed(numbers):
            if way:
                state = State(game, game.stepper.advance(state.cells, way[-1]))
            action = State(game, game.stepper.canonical(state.cells)).numbered(number)
            way.append(state.numbers()[action])
        return tuple(way)

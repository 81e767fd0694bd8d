"""Finds a short way to a fault, given some way."""

from contextlib import suppress

from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.counterexamples import is_in_hint, key_of
from rulelang.interpreter.studies.hunting.climbs import Climber
from rulelang.interpreter.studies.hunting.ground import Catch, Exhausted, Ground, Way
from rulelang.interpreter.studies.hunting.surveys import Surveyor


def completed(game: Game, catch: Catch, work: int) -> Catch:
    """A player who looks ahead meets a fault a few actions past those that were played.

    Another fault may lie before it, and is then given instead.
    """
    found = []
    with suppress(Exhausted):
        ground = Ground(game, work)
        if met := ground.replay(catch.way, asks_hint=is_in_hint(catch.problem)):
            return met
        for met in Surveyor(ground, catch.way).go_on(work):
            if key_of(met.problem) == key_of(catch.problem):
                return met
            found.append(met)
    return found[0] if found else catch


def shortened(game: Game, catch: Catch, seed: int, work: int) -> Catch:
    """The shortest if a survey gets so far. Otherwise the best of some climbs, each cut down."""
    if not catch.way:
        return catch
    with suppress(Exhausted):
        for found in Surveyor(Ground(game, work // 4)).go_on(work):
            if key_of(found.problem) == key_of(catch.problem):
                return found
    cutter = _Cutter(Ground(game, work // 4), catch)
    with suppress(Exhausted):
        cutter.cut(catch.way)
    ground = cutter.ground
    ground.allow(work // 2)
    climber, span = Climber(ground, seed), catch.problem.span
    near = [q for q in climber.quarries if q.goal and span and q.goal.span.holds(span)]
    with suppress(Exhausted):
        while near and len(cutter.best.way) > 1:
            for quarry in near:
                if met := climber.climb(quarry, longest=len(cutter.best.way) * 5 // 4):
                    cutter.cut(met.way)
    return cutter.best


class _Cutter:
    """Delta debugging. It takes out stretches that begin and end at the same pause and seat."""

    def __init__(self, ground: Ground, catch: Catch) -> None:
        self.ground, self.best = ground, catch

    def cut(self, way: Way) -> None:
        if not (found := self._try(way)):
            return
        way, waits, size = found.way, self.ground.waits(), len(found.way) // 2
        while size:
            start, before = 0, len(way)
            while start + size < len(way):
                ends = (n for n in range(start + size, len(way)) if waits[n] == waits[start])
                end = next(ends, None)
                if end and (found := self._try(way[:start] + way[end:])):
                    way, waits = found.way, self.ground.waits()
                else:
                    start += 1 + size // 2
            size = size // 2 if size > 1 else int(len(way) < before)

    def _try(self, way: Way) -> Catch | None:
        self.ground.spend(self.ground.call_cost)
        found = self.ground.replay(way, asks_hint=is_in_hint(self.best.problem))
        if found is None or key_of(found.problem) != key_of(self.best.problem):
            return None
        self.best = min(self.best, found, key=lambda catch: len(catch.way))
        return found

"""The best way so far to each target, for later climbs to set out from."""

from collections.abc import Sequence

from rulelang.interpreter.compiler.loops.hunting.gauges import UNMEASURED
from rulelang.interpreter.compiler.loops.hunting.records import MOST_WATCHED, records
from rulelang.interpreter.studies.hunting.ground import Ground, Way


class Archive:
    """Every climb keeps the records of the quantities that are `watched`."""

    def __init__(self, ground: Ground, watched: Sequence[int]) -> None:
        self._news: list[int] = []
        self._ground, self._records = ground, records(ground.game.unit)
        self._watched = watched[:MOST_WATCHED]
        self._ways: dict[int, Way] = {}
        self._bests: dict[int, int] = {}
        ground[self._records.count] = len(self._watched)
        ground.fill(self._records.quantities, self._watched)
        ground.fill(self._records.bests, [UNMEASURED] * len(self._watched))

    def set_out_from(self, target: int, longest: int, share: float) -> None:
        """Along that share of the way to it, or from the start if there is none."""
        ground, way = self._ground, self._ways.get(target, ())
        way = way[: min(int(len(way) * share), longest)]
        ground.fill(ground.climb.way, way)
        ground[ground.climb.length] = len(way)

    def offer(self, target: int, distance: int) -> None:
        """The way of the last climb."""
        ground = self._ground
        if distance <= self._bests.get(target, distance) and target not in self._watched:
            self._bests[target] = distance
            self._ways[target] = ground.read(ground.climb.way, ground[ground.climb.length])

    def take_news(self, quantities: Sequence[int]) -> int | None:
        """Of these, the one with the latest record that nothing has gone on from."""
        found = next(
            (quantity for quantity in reversed(self._news) if quantity in quantities), None
        )
        self._news = [quantity for quantity in self._news if quantity != found]
        return found

    def take_records(self) -> None:
        ground, kept = self._ground, self._records
        for number, length in enumerate(ground.read(kept.lengths, len(self._watched))):
            if length:
                quantity = self._watched[number]
                self._ways[quantity] = ground.read(kept.way(number), length)
                self._news = [*(other for other in self._news if other != quantity), quantity]
                ground[kept.lengths[number]] = 0

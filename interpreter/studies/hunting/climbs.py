"""Shares the work out among the quarries, and draws the orders of each climb.

No one manner suits every goal, so each climb draws its own. The odds below were tried out on the
first half of the planted faults, and none of them is critical.
"""

import heapq
from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

from rulelang.analysis.approaches import Purpose
from rulelang.diagnostics import Diagnostic
from rulelang.interpreter.compiler.ir.expressions import Expr
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.loops.hunting.orders import HELPERS, NO_TARGET, order
from rulelang.interpreter.compiler.loops.hunting.replaying import LONGEST
from rulelang.interpreter.compiler.loops.hunting.stepping import tried
from rulelang.interpreter.compiler.lowering.state.coverage import marks
from rulelang.interpreter.studies.hunting.archive import Archive
from rulelang.interpreter.studies.hunting.ground import Catch, Ground
from rulelang.interpreter.studies.hunting.quarries import Quarry, quarries

T = TypeVar("T")
_LEAST_PATIENCE = 75
"""In actions. Each further climb towards a goal may have twice the patience, up to a point."""
_DOUBLINGS = 7
_ONCE_MET = 0.3
"""What is left of a goal's worth once play has been there, or has often met it with no fault."""
_OFTEN = 6
_MINOR = 4
"""A place that is worth less, and that play has reached by itself, waits for its first climb."""
_WEIGHTS = (1, 4, 16, 64)
_CROWDS = (2, 3, 3, 4, 4, 5, 6, 8, 1_000)
_WANDERED = NO_TARGET - 1
"""In place of a target, for the way of the last climb that was after nothing."""
_CALLS = 8
"""Drawing the orders takes about as long as so many calls."""


class Climber:
    def __init__(self, ground: Ground, seed: int) -> None:
        self._ground, self._random, self._order = ground, Random(seed), order(ground.game.unit)
        self.quarries = quarries(ground.gauges.targets, ground.game.ruleset)
        watched = [n for quarry in self.quarries if quarry.is_watched for n in quarry.targets]
        self._archive = Archive(ground, watched)
        self._costs: dict[int, int] = {}
        """By target, the work of measuring a position."""
        self._each_action, self._spent = 1_000, 0

    def hunt(self) -> Iterator[Catch | None]:
        """Goes on until the ground is `Exhausted`. What comes nearer gets more of the work."""
        queue = [(0.0, number) for number in range(len(self.quarries))]
        while queue:
            _, number = heapq.heappop(queue)
            quarry = self.quarries[number]
            if self._is_reached(quarry) and not quarry.spent and quarry.worth < _MINOR:
                quarry.spent = quarry.in_vain = _LEAST_PATIENCE * self._each_action
            else:
                yield self.climb(quarry)
            worth = quarry.worth * (_ONCE_MET if self._is_met(quarry) else 1)
            heapq.heappush(queue, ((quarry.in_vain + quarry.spent / 2) / worth, number))

    def climb(self, quarry: Quarry, longest: int = LONGEST) -> Catch | None:
        ground, given, before = self._ground, self._order, self._ground.left
        ground.spend(ground.call_cost * _CALLS)
        target, seat = self._pick(quarry.targets), self._seat()
        helpers = [self._helper(quarry) for _ in range(HELPERS)]
        seats = [0 if quarry.wanders else self._pick([seat, self._seat()]) for _ in helpers]
        lead = self._pick([NO_TARGET, target] * 3 + [_WANDERED] + helpers[:2])
        if (
            record := self._archive.take_news(quarry.targets if quarry.is_watched else ())
        ) is not None:
            lead, target = record, self._pick([record, target])
        self._archive.set_out_from(lead, longest, self._random.random() if lead == _WANDERED else 1)
        self._weigh(plainly=not quarry.climbs or self._chance(0.25))
        ground.fill(given.helpers, [n for pair in zip(helpers, seats, strict=True) for n in pair])
        is_met = self._is_met(quarry)
        has_second = (
            (quarry.goal or quarry.is_watched)
            and quarry.climbs
            and self._chance(0.8 if is_met else 0.3)
        )
        aims = {given.target: target, given.seat: seat, given.second_seat: seats[0]}
        aims[given.second] = helpers[0] if has_second else NO_TARGET
        for slot, value in (aims | self._manner(quarry, longest)).items():
            ground[slot] = value
        failure = ground.call(ground.climb.function)
        self._account(quarry, before - ground.left)
        if isinstance(failure, Diagnostic):
            return ground.caught(failure)
        self._take_stock(quarry, target, seat)
        return None

    def _manner(self, quarry: Quarry, longest: int) -> dict[Expr, int]:
        ground, given, goal = self._ground, self._order, quarry.goal
        doublings = self._below(
            1 + min(quarry.climbs if goal or quarry.is_watched else 3, _DOUBLINGS)
        )
        site, is_loop = self._site(quarry), goal and goal.purpose is Purpose.LOOP
        is_crowded = site is not None and self._chance(0.8 if is_loop else 0.15)
        manner = {
            given.site: 0 if site is None else address(site),
            given.crowds: self._pick(_CROWDS) if is_crowded else 0,
            given.seed: self._below(2**53),
            given.patience: min(_LEAST_PATIENCE * self._each_action << doublings, ground.left // 8),
            given.stop: ground[METER] + max(ground.left // 3, 20 * self._each_action),
            given.longest: longest,
            given.drift: self._pick([6, 12, 30, 200] if longest == LONGEST else [0, 2, 6]),
            given.restless: self._pick([1, 4, 12, 24, 24, 40] if site is None else [12, 40, 90]),
            given.careful: self._chance(0.4),
            given.asks_hint: bool(goal and goal.in_hint),
        }
        # With no site to crowd, all positions are equally good.
        wandering = {given.crowds: 1, given.drift: LONGEST, given.restless: 4, given.careful: 0}
        return manner | wandering if quarry.wanders else manner

    def _site(self, quarry: Quarry) -> Expr | None:
        """Now and then the last that play has passed on the way. A place is its own."""
        goal, known = quarry.goal, marks(self._ground.game.unit)
        sites = [span for span in (goal.sites if goal else ()) if span in known]
        passed = [known[span] for span in sites if self._ground.has_reached(span)]
        if (
            passed
            and quarry.climbs
            and self._chance(0.7 if goal and goal.purpose is Purpose.LOOP else 0.3)
        ):
            return passed[-1]
        return known[goal.span] if goal and not goal.is_fault and goal.span in sites else None

    def _take_stock(self, quarry: Quarry, target: int, seat: int) -> None:
        ground = self._ground
        self._archive.take_records()
        self._weigh(plainly=True)
        before, distance = ground.left, ground.call(ground.gauges.function, target, seat)
        assert isinstance(distance, int), "A gauge keeps its faults to itself."
        self._costs[target] = before - ground.left
        is_as_good = quarry.wanders or self._is_reached(quarry)
        self._archive.offer(_WANDERED if quarry.wanders else target, 0 if is_as_good else distance)
        if quarry.goal and distance < quarry.nearest:
            quarry.nearest, quarry.in_vain = distance, quarry.in_vain * (quarry.climbs == 1)

    def _account(self, quarry: Quarry, work: int) -> None:
        quarry.climbs += 1
        quarry.spent += work
        quarry.in_vain += work
        self._spent += work
        actions = self._ground[tried(self._ground.game.unit)]
        self._each_action = max(self._spent // (actions + 100), 100)

    def _is_reached(self, quarry: Quarry) -> bool:
        goal = quarry.goal
        return bool(goal and not goal.is_fault and self._ground.has_reached(goal.span))

    def _is_met(self, quarry: Quarry) -> bool:
        """There is no end to making a loop longer."""
        is_loop = quarry.goal and quarry.goal.purpose is Purpose.LOOP
        is_often = quarry.nearest == 0 and quarry.climbs > _OFTEN and not is_loop
        return is_often or self._is_reached(quarry)

    def _helper(self, quarry: Quarry) -> int:
        everything, hint = range(len(self._ground.gauges.targets)), self.quarries[0].targets
        related = self._pick(quarry.related) if quarry.related else ()
        found = self._pick(self._pick([related, related, related, hint, everything]) or everything)
        is_dear = self._chance(1 - 2 * self._each_action / (self._costs.get(found, 0) + 1))
        return self._pick(self._pick([related, everything]) or everything) if is_dear else found

    def _weigh(self, *, plainly: bool) -> None:
        ground, gauges = self._ground, self._ground.gauges
        is_even = plainly or self._chance(2 / 3)
        for region, is_plain in ((gauges.weights, plainly), (gauges.handicaps, is_even)):
            drawn = (self._pick(_WEIGHTS) for _ in range(region.size))
            ground.fill(region, [1] * region.size if is_plain else list(drawn))
        dice = ground.game.unit.slots.dice.values()
        ground.fill(gauges.faces, [d.faces[-1] if plainly else self._pick(d.faces) for d in dice])

    def _seat(self) -> int:
        return 0 if self._chance(0.15) else 1 + self._below(len(self._ground.game.players))

    def _chance(self, probability: float) -> bool:
        """Of Python's generator, only `random` is promised to stay the same."""
        return self._random.random() < probability

    def _below(self, count: int) -> int:
        return int(self._random.random() * count)

    def _pick(self, options: Sequence[T]) -> T:
        return options[self._below(len(options))]

"""What a round of a search is worth to each seat, by the result or else by the `hint`."""

from functools import reduce

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    absolute,
    between,
    both,
    const,
    greatest,
    least,
    select,
)
from rulelang.interpreter.compiler.ir.memory import Allocator, Region
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.loops.results import ONE, grade, seats_ahead, top_grade, worth
from rulelang.interpreter.compiler.lowering.state.unit import Unit

_FAR = 2**36
"""A lead as large as this is that of a player who is out, and says nothing of the scale."""


@frozen
class Rewards:
    """On the heap. The caller sets the first, and wipes the next two for each search."""

    haste: Expr
    """What each step takes from the reward for a win."""
    lead_sum: Expr
    leads: Expr
    scores: Region
    """By seat, at the root."""
    by_seat: Region

    @classmethod
    def allocate(cls, unit: Unit, heap: Allocator) -> "Rewards":
        haste, leads = heap.slot(between(0, 2**40)), heap.slot(between(0, 2**40))
        scores, by_seat = heap.region(unit.players + 1), heap.region(unit.players + 1)
        return cls(haste, heap.slot(between(0, WIDE // 4)), leads, scores, by_seat)

    def begin(self, unit: Unit, code: Builder) -> None:
        """At the root."""
        with code.count(1, unit.players + 1) as seat:
            code.set(self.scores[seat], code.call(greedy.score(unit), seat))

    def judge(self, unit: Unit, code: Builder, result: Expr, steps: Expr) -> None:
        """`result` is 0 if the game is not decided, after so many steps from the root."""

        def by_result() -> None:
            late = code.hold(least(steps * self.haste, ONE // 4))
            with code.count(1, unit.players + 1) as seat:
                reward = code.hold(worth(unit, result, seat))
                hurried = select(reward.eq(ONE), late, 0)
                if unit.slots.ranks:  # A late place must still be worth more than the next.
                    hurried = select(reward > 0, late * 2 // top_grade(unit), 0)
                code.set(self.by_seat[seat], reward - hurried)

        code.if_else(result.ne(0), by_result, lambda: _by_hint(unit, code, self))


def _by_hint(unit: Unit, code: Builder, rewards: Rewards) -> None:
    """An unfinished game is worth how far a player has gained on the best rival since the root.

    Their own gain counts for a little more, so that holding everybody up does not pay. A hint has
    no unit, so a lead is squeezed to between 0 and 1 against those that this search has seen.
    With places, that is the share of the best place that is still to be had.
    """
    seats = range(1, unit.players + 1)
    scores = {seat: code.call(greedy.score(unit), seat) for seat in seats}
    ranks, top = unit.slots.ranks, top_grade(unit)

    def best(of: Region | dict[int, Expr], rivals: list[int]) -> Expr:
        """Those who have finished are no longer in the race."""
        racing = (select(ranks[n], -greedy.WIN, of[n]) if ranks else of[n] for n in rivals)
        return reduce(greatest, racing)

    for seat in seats:
        lead = code.variable(scores[seat] - rewards.scores[seat])
        if rivals := [other for other in seats if other != seat]:
            code.increase(lead, (best(rewards.scores, rivals) - best(scores, rivals)) * 3 // 4)
        lead = code.hold(least(greatest(lead, -_FAR), _FAR))
        with code.when(both(absolute(lead) < _FAR, ranks[seat].eq(0) if ranks else 1)):
            code.increase(rewards.lead_sum, absolute(lead))
            code.increase(rewards.leads)
        usual = rewards.lead_sum * 2 // greatest(rewards.leads, 1) + 1
        reward = lead * (ONE * 3 // 8) // (absolute(lead) + usual) + ONE * 7 // 16
        if ranks:
            still_open = reward * (top - seats_ahead(unit, const(seat)) * 2)
            reward = select(ranks[seat], grade(unit, const(seat)) * ONE, still_open) // top
        code.set(rewards.by_seat[seat], reward)

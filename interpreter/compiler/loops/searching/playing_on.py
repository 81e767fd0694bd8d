"""Plays on from a leaf, up to the horizon."""

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, below, binary, both, either, negate
from rulelang.interpreter.compiler.loops import greedy
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.loops.meter import charge
from rulelang.interpreter.compiler.loops.searching.growing import key
from rulelang.interpreter.compiler.loops.searching.tree import (
    COUNTS,
    has_chance,
    is_guided,
    layout,
    only_places,
    uses_rave,
)
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.model.events import Trigger


@frozen
class _Playout:
    """A `Pilot`."""

    seed: Expr
    steps: Expr
    """Counted from the root."""
    last: Expr
    ready: Expr
    """The next decision's number. It is made a step early, so that no branch has to wait for it."""

    def goes_on(self, unit: Unit) -> Expr:
        return self.steps < self.last

    def luck(self, unit: Unit, *, is_roll: bool) -> Expr:
        seat = unit.slots.actor
        return (
            binary("mix", self.seed, layout(unit).rolls[seat] * 8 + seat) if is_roll else self.ready
        )

    def took(self, unit: Unit, code: Builder, action: Expr, *, is_roll: bool) -> None:
        tree, seat = layout(unit), unit.slots.actor
        if is_roll:
            code.increase(tree.rolls[seat])
        with code.when(uses_rave(unit)):
            code.set(tree.played[key(unit, code, action, seat)], tree.round)
        charge(unit, code, limits.STEPS - BUDGET)
        self.reach(code, self.steps + 1)

    def reach(self, code: Builder, steps: Expr) -> None:
        code.set(self.steps, steps)
        code.set(self.ready, binary("mix", self.seed, -1 - self.steps))


@memoised
def _playout(unit: Unit) -> _Playout:
    slot = unit.module.work.slot
    return _Playout(slot(RANDOM), slot(COUNTS), slot(COUNTS), slot(RANDOM))


def play_on(unit: Unit, code: Builder, depth: Expr) -> Expr:
    """Gives the steps from the root to where it stops."""
    tree, pilot = layout(unit), _playout(unit)
    # Without rolls to share, the same numbers would only make the rounds more alike.
    counted = tree.node(tree.path[1] if has_chance(unit) else 0).visits
    code.set(pilot.seed, binary("mix", tree.seed, counted))
    code.set(pilot.last, depth + tree.horizon)
    pilot.reach(code, depth)
    code.set(action_list(unit).eager, 1)
    code.set(BUDGET, limits.STEPS)
    if _is_worth_fusing(unit):
        code.if_else(
            is_guided(unit),
            lambda: _step_by_step(unit, code, pilot),
            lambda: code.call(fusing.play_on(unit, pilot)),
        )
    else:
        _step_by_step(unit, code, pilot)
    charge(unit, code, limits.STEPS - BUDGET)
    return pilot.steps


def _is_worth_fusing(unit: Unit) -> bool:
    """It takes time to compile, and gains little with chance, and nothing if playouts are greedy.

    They mostly are where pieces move and actions must be tried before they are allowed.
    """
    is_tried = any(unit.ruleset.blocks(Trigger.AFTERWARDS, move) for move in unit.ruleset.moves)
    return fusing.is_fused(unit) and not has_chance(unit) and (only_places(unit) or not is_tried)


def _step_by_step(unit: Unit, code: Builder, pilot: _Playout) -> None:
    listed, action = action_list(unit), code.register()

    def roll() -> None:
        code.set(action, code.call(game_loop.roll(unit), pilot.luck(unit, is_roll=True)))
        pilot.took(unit, code, action, is_roll=True)

    def decide() -> None:
        random = code.hold(pilot.ready)
        code.set(action, listed.actions[below(random, listed.count)])
        pilot.took(unit, code, action, is_roll=False)
        if unit.ruleset.hint:
            # One step in 32 is random, or a greedy player with no dice could go round for ever.
            with code.when(both(is_guided(unit), (random & 31).ne(0))):
                code.set(action, code.call(greedy.choose_greedily(unit), random))

    with code.when(negate(game_loop.is_chance(unit))):
        code.call(game_loop.list_actions(unit))
    with code.loop() as ended:
        code.leave(ended, either(unit.slots.waiting < 0, negate(pilot.goes_on(unit))))
        code.if_else(game_loop.is_chance(unit), roll, decide)
        code.set(BUDGET, limits.STEPS)
        code.call(game_loop.state_machine(unit).advance, action)

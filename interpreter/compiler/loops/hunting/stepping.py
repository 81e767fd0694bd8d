"""One step of a climb: tries a few of the legal actions, and plays the best."""

from collections.abc import Sequence

from rulelang.interpreter.compiler.ir.expressions import (
    Expr,
    Memory,
    below,
    between,
    binary,
    both,
    either,
    least,
    load,
    negate,
    select,
)
from rulelang.interpreter.compiler.ir.metering import METER
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import RANDOM
from rulelang.interpreter.compiler.loops.hunting.gauges import UNMEASURED, Gauges
from rulelang.interpreter.compiler.loops.hunting.judging import judge
from rulelang.interpreter.compiler.loops.hunting.orders import HELPERS, order
from rulelang.interpreter.compiler.loops.hunting.preferences import draw_action
from rulelang.interpreter.compiler.loops.hunting.records import records
from rulelang.interpreter.compiler.loops.hunting.replaying import trail
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

NO_ACTION = -1
_DECISIONS_TRIED = (1, 2, 4, 4, 8, 8, 16, 48)
_ROLLS_TRIED = (1, 1, 1, 1, 3, 3, 8, 24)
_CARE = 12
"""A careful climb tries so many times as many."""
_TARGET_ALONE, _TARGET_THEN_HELPER, _HELPER_ALONE = range(3)
_HINT_EVERY = 16
_STRIDE = 50_021
"""A prime above the most actions that there can be."""


@memoised
def tried(unit: Unit) -> Expr:
    """How many actions all climbs have played."""
    return unit.module.work.slot()


def drawn(unit: Unit, values: Sequence[int], random: Expr, stream: int) -> Expr:
    return unit.module.tables.add(values)[below(binary("mix", random, stream), len(values))]


def step(unit: Unit, gauges: Gauges, measure: Function) -> Function:
    """Takes a random number for the whole burst and one of its own, the best measure so far and the
    present one, and an action to play if it is legal. Gives the measure afterwards."""
    code, given, walk, listed = unit.emitter(), order(unit), trail(unit), action_list(unit)
    style, random = code.parameter(RANDOM), code.parameter(RANDOM)
    best, here, suggested = (code.parameter() for _ in range(3))
    game, state, work = game_loop.state_machine(unit), load(Memory.STATE, 0), unit.module.work
    before, after, options = map(work.region, (game.size, game.size, listed.actions.size))
    began = code.variable(METER)
    count = code.variable(code.call(game_loop.list_actions(unit)), between(1, options.size))
    # Where listing the actions is what takes the time, trying more of them comes cheap.
    is_paid_for = code.hold(METER + (METER - began) * (style & 3)) > METER
    code.copy(options[0], listed.actions[0], count)
    with code.when(suggested.ne(NO_ACTION)), code.count(0, count) as index:  # noqa: SIM117
        with code.when(listed.actions[index].eq(suggested)):
            code.set(options[0], suggested)
            code.set(count, 1)
    rolling, actor = code.hold(game_loop.is_chance(unit)), code.hold(unit.slots.actor)
    widths = drawn(unit, _ROLLS_TRIED, style, 0), drawn(unit, _DECISIONS_TRIED, style, 1)
    width = code.hold(least(select(rolling, *widths) * select(given.careful, _CARE, 1), count))
    guide = code.hold(below(binary("mix", style, 2), 3))
    helper = code.hold(below(binary("mix", style, 3), HELPERS) * 2)
    action = walk.actions[code.variable(walk.length, walk.length.range)]
    code.increase(walk.length)
    code.copy(before[0], state, game.size)
    # Of the best action so far: itself, its measure, and what it was chosen by.
    kept = [code.variable(UNMEASURED + 1) for _ in range(4)]
    with code.block() as settled, code.count(0, count) as index:
        code.leave(settled, both(index >= width, negate(is_paid_for)))
        with code.when(index > 0):
            code.copy(state, before[0], game.size)
        # Those that are not drawn are taken in turn, so that none comes twice.
        code.if_else(
            either(index >= width, both(width.eq(count), index > 0)),
            lambda: code.set(action, options[(index * _STRIDE + (random >> 8)) % count]),
            lambda: code.set(
                action,
                code.call(draw_action(unit, options), count, style, binary("mix", random, index)),
            ),
        )
        visits = code.variable(0)
        with code.when(given.site):
            code.set(visits, given.visits)
        code.call(game.advance, action)
        code.increase(tried(unit))
        with code.when(given.site):
            code.set(visits, given.visits - visits)
        own, helped = code.call(measure, visits), code.variable(UNMEASURED)
        with code.when(
            both(
                count > 1,
                either(width > 1, is_paid_for),
                guide.ne(_TARGET_ALONE),
                unit.slots.waiting > 0,
            )
        ):
            aim = given.helpers[helper], given.helpers[helper + 1]
            code.set(helped, code.call(gauges.function, *aim))
        gains = either(own < best, both(own < here, guide.eq(_TARGET_ALONE)))
        is_enough = code.hold(both(gains, negate(given.careful)))
        by_helper = code.hold(both(guide.eq(_HELPER_ALONE), own >= best))
        first = code.hold(select(by_helper, helped, select(own < best, own - UNMEASURED, own)))
        second = code.hold(select(by_helper, own, helped))
        with code.when(
            either(is_enough, first < kept[2], both(first.eq(kept[2]), second < kept[3]))
        ):
            for register, value in zip(kept, (action, own, first, second), strict=True):
                code.set(register, value)
            code.copy(after[0], state, game.size)
        code.leave(settled, is_enough)
    code.copy(state, after[0], game.size)
    code.set(action, kept[0])
    asks = both(negate(rolling), either(given.asks_hint, (random % _HINT_EVERY).eq(0)))
    code.call(judge(unit), select(asks, actor, 0))
    code.call(records(unit).function)
    code.return_(kept[1])
    return code.function()

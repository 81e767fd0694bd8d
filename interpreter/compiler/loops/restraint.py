"""Counts the decisions at which a rule refuses what the player would otherwise have chosen.

The actions are listed again with the rule waived, and those that it refuses are scored as a greedy
choice scores them. One must be better than every legal action. A game without a `hint` has no way
to tell, so there an equal one counts as often as a choice at random would have fallen on it.
"""

from rulelang.interpreter.compiler.ir.expressions import (
    WIDE,
    Expr,
    Memory,
    below,
    both,
    either,
    greatest,
    load,
)
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops.greedy import RANDOM, each_successor, worth_of_decision
from rulelang.interpreter.compiler.loops.meter import metered
from rulelang.interpreter.compiler.lowering.effects import game_loop, requirements
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.moves.waiving import FAILED
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.happenings import happenings
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

_UNKNOWN = WIDE
"""As a score, it is above all others."""


@memoised
def weigh_refusals(unit: Unit) -> Function:
    """Takes a random number, at a decision. It leaves the position and the list as they are."""
    code, kept, listed = unit.emitter(), happenings(unit), action_list(unit)
    random, work, state = code.parameter(RANDOM), unit.module.work, load(Memory.STATE, 0)
    rules = sorted({unit.config.reason_numbers[c.rule] for c in unit.ruleset.refusals})
    saved, legal = work.region(game_loop.state_machine(unit).size), work.region(listed.actions.size)
    held = {slot: code.hold(slot) for slot in (listed.count, listed.eager, event_log(unit).turns)}
    count, best = held[listed.count], code.variable(_UNKNOWN)

    def restore() -> None:
        code.copy(state, saved[0], saved.size)
        code.copy(listed.actions[0], legal[0], count)
        for slot, value in held.items():
            code.set(slot, value)
        if unit.ruleset.requirements:
            code.set(requirements.looking(unit), 0)

    code.copy(saved[0], state, saved.size)
    code.copy(legal[0], listed.actions[0], count)
    with code.count(0, len(rules)) as index:
        rule = code.hold(unit.module.tables.add(rules)[index])
        code.set(kept.waived, rule)
        refused = code.call(_list_refused(unit, legal), count, on_fault=FAILED)
        code.set(kept.waived, 0)
        with code.when(refused > 0):
            score = code.call(_best_score(unit), on_fault=-WIDE)
            with code.when(best.eq(_UNKNOWN)):
                restore()
                code.set(best, code.call(_best_score(unit), on_fault=_UNKNOWN))
            by_chance = 0 if unit.ruleset.hint else below(random, refused + count) < refused
            code.increase(
                kept.held_back[rule], either(score > best, both(score.eq(best), by_chance))
            )
        restore()
    return code.function()


def _list_refused(unit: Unit, legal: Region) -> Function:
    """Takes the number of legal actions. They come in the same order among the others."""
    code, listed = unit.emitter(), action_list(unit)
    count = code.parameter(listed.count.range)
    found, passed = metered(unit, code, game_loop.list_actions(unit)), code.variable(0)
    code.set(listed.count, 0)
    with code.count(0, found) as index:
        action = code.hold(listed.actions[index])

        def keep(action: Expr = action) -> None:
            code.set(listed.actions[listed.count], action)
            code.increase(listed.count)

        is_legal = both(passed < count, legal[passed].eq(action))
        code.if_else(is_legal, lambda: code.increase(passed), keep)
    code.return_(listed.count)
    return code.function()


@memoised
def _best_score(unit: Unit) -> Function:
    code = unit.emitter()
    me, best = code.hold(unit.slots.actor), code.variable(-WIDE)
    code.set(action_list(unit).eager, 0)
    with each_successor(unit, code, to_score=True):
        code.set(best, greatest(best, worth_of_decision(unit, code, me)))
    code.return_(best)
    return code.function()

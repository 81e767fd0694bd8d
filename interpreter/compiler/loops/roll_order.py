"""Finds that no roll follows a decision in its turn, so that a greedy bot need look for none."""

from rulelang.interpreter.compiler.ir.statements import Loop, Set, walk, with_callees
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@memoised
def rolls_come_first(unit: Unit) -> bool:
    """Pauses come in the order of their numbers, if no other loop or function holds one."""
    if not unit.switches.short_looks:
        return False
    game, waiting = game_loop.state_machine(unit), unit.slots.waiting
    are_rolls = [bool(wait.die) for _, wait in sorted(game.waits.items())]
    if not any(are_rolls):
        return True
    if are_rolls != sorted(are_rolls, reverse=True):
        return False
    loops = (s for f in with_callees([game.advance]) for s in walk(f.body) if isinstance(s, Loop))
    for loop in loops:
        written = {s.target for s in walk(loop.body) if isinstance(s, Set) and s.value.hi > 0}
        if waiting in written and unit.slots.turn not in written:
            return False
    return game.frames.keys() == game.waits.keys()

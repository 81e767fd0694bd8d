"""Sorts the action list. As it is made, its order may depend on what the player cannot see."""

from rulelang.interpreter.compiler.ir.expressions import either
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@memoised
def sort_actions(unit: Unit) -> Function:
    """Shell's sort, which is quick on a list that is nearly in order."""
    code, listed = unit.emitter(), action_list(unit)
    count = code.hold(listed.count)
    gap = code.variable(count // 6 + 1, count.range)
    with code.loop() as done:
        with code.count(gap, count) as index:
            action, hole = code.hold(listed.actions[index]), code.variable(index, count.range)
            with code.loop() as placed:
                code.leave(placed, either(hole < gap, listed.actions[hole - gap] < action))
                code.set(listed.actions[hole], listed.actions[hole - gap])
                code.set(hole, hole - gap)
            code.set(listed.actions[hole], action)
        code.leave(done, gap.eq(1))
        code.set(gap, gap // 4 + 1)
    return code.function()

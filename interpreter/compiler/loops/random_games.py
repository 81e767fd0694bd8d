"""The loop of playouts.py for seats that are all random. It plays the very same games, sooner."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, binary, both, either, least
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import playouts
from rulelang.interpreter.compiler.loops.playouts import (
    BOT_STREAM,
    DICE_STREAM,
    STEPS_A_TURN,
    Progress,
    layout,
)
from rulelang.interpreter.compiler.loops.watching import Watch
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.compiler.optimising import drawing, fusing

_STINT = 256
"""Steps. The caller hears Ctrl-C between two stints."""
_FIRST_AUDITED, _AUDITED_EVERY = 10, 500
"""In these games every action is tried for `block afterwards`, and not only the one drawn."""


@frozen
class _Streams:
    """A `Pilot`."""

    def goes_on(self, unit: Unit) -> Expr:
        return both(layout(unit).stint > 0, event_log(unit).turns < layout(unit).max_turns)

    def luck(self, unit: Unit, *, is_roll: bool) -> Expr:
        kept = layout(unit)
        return binary("mix", *((kept.dice, kept.rolls) if is_roll else (kept.bots, kept.decisions)))

    def took(self, unit: Unit, code: Builder, action: Expr, *, is_roll: bool) -> None:
        kept = layout(unit)
        code.increase(kept.rolls if is_roll else kept.decisions)
        code.increase(kept.stint, -1)


@memoised
def play_at_random(unit: Unit, watch: Watch) -> Function:
    """Takes the most stints to play, and a number that it does not use."""
    code, kept, pilot = unit.emitter(), layout(unit), _Streams()
    stints, _ = code.parameter(), code.parameter()
    code.set(action_list(unit).eager, 1)

    def allow_a_stint() -> None:
        left = kept.max_turns * STEPS_A_TURN - kept.rolls - kept.decisions
        code.set(kept.stint, least(left, _STINT))

    def play() -> None:
        allow_a_stint()
        with watch.step(unit, code):
            code.call(fusing.play_on(unit, pilot))

    with code.block() as done, code.count(0, stints):
        with code.when(kept.progress.eq(Progress.NEW_GAME)):
            with code.when(kept.game >= kept.stop):
                code.set(kept.progress, Progress.DONE)
                code.leave(done)
            playouts.begin(unit, code)
            code.set(kept.dice, playouts.stream(kept, DICE_STREAM))
            code.set(kept.bots, playouts.stream(kept, BOT_STREAM))
            is_due = either(kept.game < _FIRST_AUDITED, (kept.game % _AUDITED_EVERY).eq(0))
            code.set(drawing.auditing(unit), is_due)
            if watch.rules:
                allow_a_stint()
                watch.set_up(unit, code, kept.game, fusing.fused(unit, pilot))
        code.if_else(playouts.is_finished(unit), lambda: playouts.tally(unit, code, watch), play)
    return code.function()

"""The loop of playouts.py for seats that are all random. It plays the very same games, sooner."""

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, binary, both, either, least
from rulelang.interpreter.compiler.ir.memory import Region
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
from rulelang.interpreter.compiler.optimising.drawing import RANDOM

_STINT = 256
"""Steps. The caller hears Ctrl-C between two stints."""
_FIRST_AUDITED, _AUDITED_EVERY = 10, 500
"""In these games every action is tried for `block afterwards`, and not only the one drawn."""


@frozen
class _Streams:
    """A `Pilot`. Each number is made a step early, so that no branch has to wait for it."""

    seeds: Region
    ready: Region
    """Both are by stream."""
    stint: Expr
    """The steps that are left of it."""

    def goes_on(self, unit: Unit) -> Expr:
        return both(self.stint > 0, event_log(unit).turns < layout(unit).max_turns)

    def luck(self, unit: Unit, *, is_roll: bool) -> Expr:
        return self.ready[DICE_STREAM if is_roll else BOT_STREAM]

    def took(self, unit: Unit, code: Builder, action: Expr, *, is_roll: bool) -> None:
        kept = layout(unit)
        stream, count = (DICE_STREAM, kept.rolls) if is_roll else (BOT_STREAM, kept.decisions)
        code.increase(count)
        code.set(self.ready[stream], binary("mix", self.seeds[stream], count))
        code.increase(self.stint, -1)

    def begin(self, unit: Unit, code: Builder) -> None:
        for stream in (DICE_STREAM, BOT_STREAM):
            code.set(self.seeds[stream], playouts.stream(layout(unit), stream))
            code.set(self.ready[stream], binary("mix", self.seeds[stream], 0))


@memoised
def _streams(unit: Unit) -> _Streams:
    work = unit.module.work
    return _Streams(work.region(2, RANDOM), work.region(2, RANDOM), work.slot())


@memoised
def play_at_random(unit: Unit, watch: Watch) -> Function:
    """Takes the most stints to play, and a number that it does not use."""
    code, kept, pilot = unit.emitter(), layout(unit), _streams(unit)
    stints, _ = code.parameter(), code.parameter()
    code.set(action_list(unit).eager, 1)

    def allow_a_stint() -> None:
        left = kept.max_turns * STEPS_A_TURN - kept.rolls - kept.decisions
        code.set(pilot.stint, least(left, _STINT))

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
            pilot.begin(unit, code)
            is_due = either(kept.game < _FIRST_AUDITED, (kept.game % _AUDITED_EVERY).eq(0))
            code.set(drawing.auditing(unit), is_due)
            if watch.rules:
                allow_a_stint()
                watch.set_up(unit, code, kept.game, fusing.fused(unit, pilot))
        code.if_else(playouts.is_finished(unit), lambda: playouts.tally(unit, code, watch), play)
    return code.function()

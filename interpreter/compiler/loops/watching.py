"""What a study notes beside the results, as playouts.py plays its games. It changes no game."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import frozen

from rulelang.interpreter.compiler.ir.builder import Builder
from rulelang.interpreter.compiler.ir.expressions import Expr, both, greatest
from rulelang.interpreter.compiler.ir.memory import Region
from rulelang.interpreter.compiler.ir.statements import Function
from rulelang.interpreter.compiler.loops import leads
from rulelang.interpreter.compiler.loops.restraint import weigh_refusals
from rulelang.interpreter.compiler.lowering.state.happenings import happenings
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised


@frozen
class Watch:
    """What is noted. The loop must be compiled with `Detail.HAPPENINGS`, unless it is nothing."""

    rules: bool = False
    refusals: bool = False
    leads: bool = False

    def set_up(self, unit: Unit, code: Builder, game: Expr, advance: Function) -> None:
        """Where rules are counted, a game starts before its setup, so that this counts too."""
        kept, counted = notes(unit), happenings(unit)
        if self.refusals:
            is_due = (game % greatest(kept.every, 1)).eq(0)
            code.set(counted.weighing, both(game < kept.below, is_due))
            code.increase(kept.weighed, counted.weighing)
        code.increase(counted.turn)
        with self._counting(unit, code):
            code.call(advance, 0)
        if self.leads:
            leads.begin(unit, code)

    def deciding(self, unit: Unit, code: Builder, random: Expr) -> None:
        if self.refusals:
            with code.when(happenings(unit).weighing):
                code.call(weigh_refusals(unit), random)

    @contextmanager
    def step(self, unit: Unit, code: Builder) -> Iterator[None]:
        with self._counting(unit, code):
            yield
        if self.leads:
            leads.after_step(unit, code)

    def end(self, unit: Unit, code: Builder, is_finished: Expr) -> None:
        if self.rules:
            kept, counts = notes(unit), happenings(unit).counts
            with code.count(1, counts.size) as reason:
                count = code.hold(counts[reason])
                code.increase(kept.sums[reason], count)
                code.increase(kept.squares[reason], count * count)
                code.set(counts[reason], 0)
        if self.leads:
            with code.when(is_finished):
                leads.finish(unit, code)

    @contextmanager
    def _counting(self, unit: Unit, code: Builder) -> Iterator[None]:
        if self.rules:
            code.set(happenings(unit).counting, 1)
        yield
        if self.rules:
            code.set(happenings(unit).counting, 0)


UNWATCHED = Watch()


@frozen
class WatchNotes:
    """In working memory. The caller sets the first two."""

    below: Expr
    every: Expr
    """Refusals are weighed if a game's number is below the one and a multiple of the other."""
    weighed: Expr
    sums: Region
    squares: Region
    """By reason, of the happenings in each game."""


@memoised
def notes(unit: Unit) -> WatchNotes:
    work, reasons = unit.module.work, len(unit.config.reasons)
    return WatchNotes(
        below=work.slot(),
        every=work.slot(),
        weighed=work.slot(),
        sums=work.region(reasons),
        squares=work.region(reasons),
    )

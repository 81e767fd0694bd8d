"""One game with the loops of the search compiled, and memory to run them in."""

from array import array
from collections.abc import Sequence

from attrs import frozen

from rulelang import limits
from rulelang.analysis.goals import goals
from rulelang.diagnostics import Diagnostic, RulesetError, Span
from rulelang.interpreter.compiler.ir.expressions import Expr, Memory
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.ir.metering import FULL, METER
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.loops.hunting.climbing import Climb, climb
from rulelang.interpreter.compiler.loops.hunting.gauges import Gauges, gauges
from rulelang.interpreter.compiler.loops.hunting.judging import judge
from rulelang.interpreter.compiler.loops.hunting.replaying import replay, trail
from rulelang.interpreter.compiler.loops.hunting.surveying import survey
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.coverage import marks
from rulelang.interpreter.compiler.lowering.state.event_log import event_log
from rulelang.interpreter.compiler.lowering.state.module import EXHAUSTED
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.studies.counterexamples import FaultKey, key_of
from rulelang.interpreter.studies.hunting.quarries import with_room

Way = tuple[int, ...]
"""Actions from the start, by their numbers."""
_CALLS = {True: 30_000, False: 300}
"""The work that takes as long as preparing a call does, by whether the back end is native."""


@frozen
class Catch:
    problem: Diagnostic
    way: Way

    def keep_in(self, catches: dict[FaultKey, "Catch"]) -> None:
        """Unless a way to the same fault is there already, and no longer."""
        known = catches.setdefault(key_of(self.problem), self)
        if len(self.way) < len(known.way):
            catches[key_of(self.problem)] = self


class Exhausted(Exception):
    """All the work that was allowed is done."""


@memoised
def climbing(unit: Unit) -> tuple[Gauges, Climb]:
    judge(unit)  # Lowering the invariants and the hint shows how they can fail.
    risks = {(site.code, site.span) for site in unit.module.faults if site.span}
    found = goals(unit.ruleset, {risk for risk in risks if risk[0] != "too-large"})
    measured = gauges(unit, with_room(found))
    with unit.module.apart(limits.CODE):
        return measured, climb(unit, measured)


class Ground:
    """The game must be instrumented. Raises `RulesetError` if it cannot be set up."""

    def __init__(self, game: Game, allowance: int) -> None:
        self.game, unit = game, game.unit
        self.call_cost = _CALLS[game.engine.bulk_is_native]
        (self.gauges, self.climb), self.survey = climbing(unit), survey(unit)
        self._trail, self._replay, advance = trail(unit), replay(unit), state_machine(unit).advance
        functions = [advance, self._replay, self.climb.function, self.gauges.function]
        functions += [self.survey.number, self.survey.function]
        self.run = game.engine.bulk(functions, Detail.RULES, self.survey.heap)
        self.run.put(game.stepper.initial)
        self.run.call(advance, 0)
        self.fill(self._trail.start, tuple(self.run.state))
        self.allow(allowance)

    def allow(self, work: int) -> None:
        """From here on. Past it, any call raises `Exhausted`."""
        self[METER] = FULL - work

    def spend(self, work: int) -> None:
        self[METER] += work
        if self.left < 0:
            raise Exhausted

    @property
    def left(self) -> int:
        return FULL - self[METER]

    def __getitem__(self, slot: Expr) -> int:
        memory = self.run.heap if slot.number == Memory.HEAP else self.run.work
        return int(memory[address(slot)])

    def __setitem__(self, slot: Expr, value: int) -> None:
        self.run.work[address(slot)] = value

    def fill(self, region: Region, values: Sequence[int]) -> None:
        self.run.work[region.start : region.start + len(values)] = array("q", values)

    def read(self, region: Region, count: int) -> Way:
        return tuple(self.run.work[region.start : region.start + count])

    def call(self, function: Function, *args: int) -> int | Diagnostic:
        try:
            return self.run.call(function, *args)
        except RulesetError as failure:
            if failure.diagnostics[0].code == EXHAUSTED:
                raise Exhausted from None
            return failure.diagnostics[0]

    def caught(self, problem: Diagnostic) -> Catch:
        """Right after a climb or a replay has failed."""
        return Catch(problem, self.read(self._trail.actions, self[self._trail.length]))

    def replay(self, way: Sequence[int], *, asks_hint: bool = False) -> Catch | None:
        """An action that is not legal is replaced by the one most like it."""
        self.fill(self._trail.actions, way)
        found = self.call(self._replay, len(way), asks_hint)
        return self.caught(found) if isinstance(found, Diagnostic) else None

    def waits(self) -> Way:
        """For each action of the last replay, a number for the pause and the seat."""
        return self.read(self._trail.waits, self[self._trail.length])

    def has_reached(self, place: Span | None) -> bool:
        """A place that the compiler has left out counts too, since nothing can get there."""
        mark = marks(self.game.unit).get(place)
        return mark is None or bool(self[mark])

    @property
    def fired(self) -> set[str]:
        unit = self.game.unit
        flags = self.read(event_log(unit).fired, len(unit.config.reasons))
        rules = (name for name, flag in zip(unit.config.reasons, flags, strict=True) if flag)
        made = (
            n
            for n, move in unit.ruleset.moves.items()
            if move.span in marks(unit) and self.has_reached(move.span)
        )
        return {*(name for name in rules if name in unit.ruleset.rules), *made}

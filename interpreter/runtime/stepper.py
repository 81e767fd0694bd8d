"""Runs the rules on one position at a time. A position here is just its numbers."""

from collections.abc import Sequence

from attrs import frozen

from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.lowering.effects import game_loop
from rulelang.interpreter.compiler.lowering.effects.waiting import Wait
from rulelang.interpreter.compiler.lowering.expressions import queries
from rulelang.interpreter.compiler.lowering.moves.legal_actions import action_list
from rulelang.interpreter.compiler.lowering.secrets.glimpses import all_glimpses
from rulelang.interpreter.compiler.lowering.secrets.hearing import hearing
from rulelang.interpreter.compiler.lowering.secrets.values import all_audiences
from rulelang.interpreter.compiler.lowering.state.event_log import WIDTH, event_log
from rulelang.interpreter.compiler.optimising.canonical import canonical
from rulelang.interpreter.runtime.engine import Engine, Run
from rulelang.interpreter.runtime.events import Event, read_events
from rulelang.interpreter.runtime.position import Reader
from rulelang.interpreter.runtime.told import Told
from rulelang.interpreter.runtime.views import SeatReader
from rulelang.model.expressions import Expression
from rulelang.model.looks import Show

Cells = tuple[int, ...]


@frozen
class Report:
    events: tuple[Event, ...]
    fired: tuple[str, ...]
    """The moves and rules that did something, or refused an action at the next decision."""
    turns: int
    """How many turns ended."""


class Stepper:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._unit = unit = engine.unit
        self._machine = game_loop.state_machine(unit)
        self._functions = (
            self._machine.advance,
            game_loop.list_actions(unit),
            game_loop.roll(unit),
        )
        self._list = action_list(unit)
        self._log = event_log(unit)
        self._waiting, self._actor = address(unit.slots.waiting), address(unit.slots.actor)
        self.initial = self._machine.initial

    def waiting(self, cells: Cells) -> int:
        return cells[self._waiting]

    def actor(self, cells: Cells) -> int:
        return cells[self._actor]

    def wait(self, cells: Cells) -> Wait | None:
        return self._machine.waits.get(cells[self._waiting])

    def unsorted_actions(self, cells: Cells) -> list[int]:
        run, start = self._loaded(cells, self._functions), self._list.actions.start
        return list(run.work[start : start + run.call(self._functions[1])])

    def roll(self, cells: Cells, random: int) -> int:
        return self._loaded(cells, self._functions).call(self._functions[2], random)

    def advance(self, cells: Cells, action: int) -> Cells:
        run = self._loaded(cells, self._functions)
        run.call(self._machine.advance, action)
        return tuple(run.state)

    def narrate(self, cells: Cells, action: int) -> tuple[Cells, Report]:
        run, log = self._loaded(cells, self._functions[:1], Detail.EVENTS), self._log
        for slot in (
            address(log.turns),
            address(log.count),
            *range(log.fired.start, log.fired.span.stop),
        ):
            run.work[slot] = 0
        run.work[address(self._list.eager)] = 1
        run.call(self._machine.advance, action)
        after = tuple(run.state)
        flags = zip(self._unit.config.reasons, run.work[log.fired.span], strict=True)
        return after, Report(
            read_events(Reader(self._unit, after), self._event_numbers(run)),
            tuple(name for name, flag in flags if name and flag),
            run.work[address(log.turns)],
        )

    def tell(self, cells: Cells, action: int, seat: int) -> Told:
        """What a seat is told of a step, in a game with secrets. Seat 0 is an onlooker."""
        run, log = self._loaded(cells, self._functions[:1], Detail.EVENTS), self._log
        ears, work = hearing(self._unit), run.work
        digest, mask = address(ears.digests[seat]), address(ears.masks[seat])
        for slot in (*map(address, (log.count, self._list.eager, ears.marked)), digest, mask):
            work[slot] = 0
        work[address(ears.listeners)] = 1 << seat
        try:
            run.call(self._machine.advance, action)
        finally:
            work[address(ears.listeners)] = 0
        marks = work[ears.marks.start : ears.marks.start + work[address(ears.marked)]]
        return Told(work[mask], work[digest], tuple(marks), self._event_numbers(run))

    def reader(self, cells: Cells, seat: int) -> SeatReader:
        (glimpse, pieces), (look, others) = all_glimpses(self._unit), all_audiences(self._unit)
        run = self._loaded(cells, [glimpse, look])
        run.call(glimpse, seat)
        run.call(look)
        seen = {
            name: tuple(bool(audience >> seat & 1) for audience in run.work[region.span])
            for name, region in others.items()
        }
        return SeatReader(self._unit, cells, tuple(run.work[pieces.span]), seen)

    def canonical(self, cells: Cells) -> Cells:
        form = canonical(self._unit)
        run = self._loaded(cells, [form.function])
        run.call(form.function)
        return tuple(run.work[form.result.span])

    def ask(self, cells: Cells, expression: Expression, name: str, me: int = 0) -> int:
        """The value of an expression. Unless `me` is given, it is the player who acts."""
        function = queries.question(self._unit, expression, name)
        return self._loaded(cells, [function]).call(function, me or self.actor(cells))

    def figure(self, cells: Cells, show: Show, me: int, tile: int) -> Sequence[int]:
        """A length, and then so many values."""
        function, result = queries.figure(self._unit, show)
        run = self._loaded(cells, [function])
        run.call(function, me, tile)
        return list(run.work[result.span])

    def broken_invariant(self, cells: Cells) -> tuple[str, Expression] | None:
        function = queries.broken_invariant(self._unit)
        number = self._loaded(cells, [function]).call(function)
        return queries.conditions(self._unit)[number - 1] if number else None

    def _event_numbers(self, run: Run) -> Sequence[int]:
        start = self._log.events.start
        return tuple(run.work[start : start + WIDTH * run.work[address(self._log.count)]])

    def _loaded(
        self,
        cells: Cells,
        functions: tuple[Function, ...] | list[Function],
        detail: Detail = Detail.NOTHING,
    ) -> Run:
        run = self._engine.shared(functions, detail)
        run.put(cells)
        return run

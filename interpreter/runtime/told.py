"""One step of a game with secrets, as one seat was told it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import evolve

from rulelang.interpreter.compiler.lowering.moves.encoding import MOVE_SHIFT, numbered
from rulelang.interpreter.compiler.lowering.secrets.actions import NAME, OUTCOME, written
from rulelang.interpreter.compiler.lowering.secrets.glimpses import digits
from rulelang.interpreter.compiler.lowering.secrets.hearing import UNSEEN
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.runtime import actions
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.events import Event, Record, read_event, records
from rulelang.interpreter.runtime.position import HIDDEN, Piece, Reader
from rulelang.interpreter.runtime.views import glimpsed
from rulelang.model.events import EventKind, Payload
from rulelang.model.parts import Field


class Told(NamedTuple):
    """Only numbers, since a bot needs no more."""

    mask: int
    """The bits of the action that were told."""
    digest: int
    marks: tuple[int, ...]
    """A digest of each of the first things that were told."""
    numbers: Sequence[int]
    """Those of the events."""


def events(unit: Unit, told: Told) -> tuple[Event, ...]:
    return tuple(_event(unit, record) for record in records(told.numbers))


def decision(unit: Unit, number: int, mask: int) -> Action:
    if not mask:
        return Action("?", "", is_hidden=True)
    layout = numbered(unit, number >> MOVE_SHIFT)
    name = layout.move.name
    if mask == written(layout):
        return actions.decision(unit, number & mask)
    if layout.number >= len(unit.ruleset.moves):
        return _unknown_answer(name)
    if mask == NAME:
        return Action(f"{name} ?", name, is_hidden=True)
    faceless = actions.decision(unit, number & mask)
    return evolve(faceless, text=f"{name} ?{str(faceless).removeprefix(name)}", is_hidden=True)


def result(unit: Unit, cells: Sequence[int], action: Action, number: int, mask: int) -> Action:
    """Without its probability, which would tell what else could have come."""
    if not mask:
        return _unknown_answer(action.move)
    if mask == OUTCOME:
        return evolve(action, probability=None)
    return actions.dealt(unit, Reader(unit, cells).slot(unit.slots.dealing), number & mask)


def as_written(unit: Unit, number: int) -> int:
    """Without the number of the piece, and all else that is no part of the text."""
    return number & written(numbered(unit, number >> MOVE_SHIFT))


def _unknown_answer(name: str) -> Action:
    return Action(f"{name}=?", name, is_hidden=True)


def _event(unit: Unit, record: Record) -> Event:
    reader = _RecordReader(unit, record.values.get(0) or ())
    event = evolve(read_event(reader, record), covered=tuple(reader.covered))
    if event.kind is EventKind.PLAYED:
        return evolve(event, value=decision(unit, *record.payload[1:3]))
    payload = dict(zip(event.kind.payload, record.payload, strict=False))
    return evolve(event, value=HIDDEN) if payload.get(Payload.VALUE) == UNSEEN else event


class _RecordReader(Reader):
    """It has no position to read: a piece is a glimpse, and a list was told before its event."""

    def __init__(self, unit: Unit, elements: Sequence[int]) -> None:
        super().__init__(unit, ())
        self._list = [len(elements), *elements]
        self.covered: list[int] = []

    def value(self, of: Any, number: int) -> Any:
        return None if number == UNSEEN else super().value(of, number)

    def piece(self, number: int, *, plain: bool = False) -> Piece:
        if not plain:
            self.covered.append(digits(self.unit).read(number).covered)
        return glimpsed(self, number)

    def variable(self, field: Field, subject: int = 0, key: int | None = None) -> Any:
        return self.listed(self.unit.ruleset.type_of(field), self._list, 0)

    def showing(self, name: str) -> Any:
        return self.listed(self.unit.ruleset.dice[name].type, self._list, 0)

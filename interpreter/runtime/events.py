"""What happened in one step of a game, for whoever narrates or counts it."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, assert_never

from attrs import frozen

from rulelang.interpreter.compiler.lowering.effects.saying import sayings
from rulelang.interpreter.compiler.lowering.state.event_log import FAILURE, VALUE, WIDTH
from rulelang.interpreter.runtime.actions import decision
from rulelang.interpreter.runtime.position import Piece, Reader
from rulelang.model import types
from rulelang.model.events import EventKind, Payload
from rulelang.model.parts import Per
from rulelang.model.types import Type

_KINDS = {int(kind): kind for kind in EventKind}
_SUBJECTS = {Per.PLAYER: Payload.PLAYER, Per.PIECE: Payload.PIECE, Per.TILE: Payload.TILE}


class Unknown(Enum):
    VALUE = auto()


UNKNOWN = Unknown.VALUE
"""A value of a `say` that could not be worked out."""


@frozen
class Saying:
    texts: tuple[str, ...]
    """What stands before, between and after the values."""
    values: tuple[tuple[Type, Any], ...]


@frozen
class Event:
    kind: EventKind
    rule: str
    """The rule or move that caused it, if any."""
    player: str | None = None
    piece: Piece | None = None
    """As it is at the end of the step. A seat is told it as it was at the time."""
    origin: str | None = None
    tile: str | None = None
    name: str = ""
    """The item, the layout laid, or what changed: `kind`, `owner`, a variable or a die."""
    value: Any = None
    """The amount gained or given (negative if spent or taken), how far the layout is turned, the
    place, a `Saying`, an `Action`, or the new value. A list is as of the same time as a piece."""
    key: Any = None
    other: Piece | str | None = None
    """The second piece of a swap, or the player who is given items or has them taken."""
    audience: tuple[str, ...] | None = None
    """To whom something is revealed, unless it is to everybody."""
    covered: tuple[int, ...] = ()
    """As a seat is told it: how many pieces lay on each of its pieces."""


class Record(NamedTuple):
    kind: EventKind
    reason: int
    payload: Sequence[int]
    values: Mapping[int, list[int] | None]
    """The elements that were written down before it, by the number of their value."""


def read_events(after: Reader, numbers: Sequence[int]) -> tuple[Event, ...]:
    return tuple(read_event(after, record) for record in records(numbers))


def records(numbers: Sequence[int]) -> Iterator[Record]:
    told: dict[int, list[int] | None] = {}
    for kind, first, *rest in (numbers[n : n + WIDTH] for n in range(0, len(numbers), WIDTH)):
        if kind in (VALUE, FAILURE):
            told[first] = [*(told.get(first) or ()), rest[0]] if kind == VALUE else None
        else:
            yield Record(_KINDS[kind], first, rest, told)
            told = {}


def read_event(after: Reader, record: Record) -> Event:
    payload = dict(zip(record.kind.payload, record.payload, strict=False))
    found: dict[str, Any] = {}
    for role, number in payload.items():
        found |= _members(after, role, number, payload)
    if record.kind is EventKind.SAID:
        found["value"] = _saying(after, record.payload[0], record.values)
    return Event(record.kind, after.unit.config.reasons[record.reason], **found)


def _saying(after: Reader, number: int, told: Mapping[int, list[int] | None]) -> Saying:
    def read(of: Type, numbers: list[int] | None) -> Any:
        values = tuple(after.value(of.innermost, n) for n in numbers or ())
        return UNKNOWN if numbers is None else values if of.depth else values[0]

    line = list(sayings(after.unit))[number]
    values = (
        (value.type, read(value.type, told.get(n, []))) for n, value in enumerate(line.values)
    )
    return Saying(line.texts, tuple(values))


def _members(
    after: Reader, role: Payload, number: int, payload: Mapping[Payload, int]
) -> dict[str, Any]:
    match role:
        case Payload.PLAYER:
            return {"player": after.value(types.PLAYER, number)}
        case Payload.PIECE:
            return {"piece": after.piece(number)}
        case Payload.ORIGIN:
            return {"origin": after.value(types.TILE, max(number, 0))}
        case Payload.TILE:
            return {"tile": after.value(types.TILE, max(number, 0))}
        case Payload.ITEM:
            return {"name": after.value(types.ITEM, number)}
        case Payload.LAYOUT:
            return {"name": after.value(types.LAYOUT, number)}
        case Payload.NUMBER:
            return {"value": number}
        case Payload.FIELD:
            field = list(after.slots.fields)[number]
            of, subject = after.unit.ruleset.type_of(field), payload[Payload.SUBJECT]
            key, value = payload[Payload.KEY], payload[Payload.VALUE]
            value = after.variable(field, subject, key) if of.depth else after.value(of, value)
            found = {"name": field.name, "key": after.key(field, key), "value": value}
            if field.per in _SUBJECTS:
                found |= _members(after, _SUBJECTS[field.per], subject, payload)
            return found
        case Payload.DIE:
            die = list(after.unit.ruleset.dice.values())[number]
            value = payload[Payload.VALUE]
            value = after.showing(die.name) if die.at_once else after.value(die.type, value)
            return {"name": die.name, "value": value}
        case Payload.AUDIENCE:
            seats = (seat for n, seat in enumerate(after.seats, 1) if number >> n & 1)
            return {"audience": None if number & 1 else tuple(seats)}
        case Payload.ACTION:
            return {"value": decision(after.unit, number)}
        case Payload.OTHER_PLAYER:
            return {"other": after.value(types.PLAYER, number)}
        case Payload.OTHER_PIECE:
            return {"other": after.piece(number)}
        case Payload.SUBJECT | Payload.KEY | Payload.VALUE | Payload.SAYING:
            return {}
        case _:
            assert_never(role)

"""What happened in one step of a game, for whoever narrates or counts it."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, assert_never

from attrs import frozen

from rulelang.interpreter.compiler.lowering.effects.saying import sayings
from rulelang.interpreter.compiler.lowering.state.event_log import FAILURE, VALUE, WIDTH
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
    """As it is at the end of the step."""
    origin: str | None = None
    tile: str | None = None
    name: str = ""
    """The item, the layout laid, or what changed: `kind`, `owner`, a variable or a die."""
    value: Any = None
    """The amount gained or given (negative if spent or taken), how far the layout is turned, the
    place, a `Saying`, or the new value. A list is as it is at the end of the step."""
    key: Any = None
    other: Piece | str | None = None
    """The second piece of a swap, or the player who is given items or has them taken."""


def read_events(after: Reader, numbers: Sequence[int]) -> tuple[Event, ...]:
    events = []
    told: dict[int, list[int] | None] = {}
    for kind, first, *rest in (numbers[n : n + WIDTH] for n in range(0, len(numbers), WIDTH)):
        if kind in (VALUE, FAILURE):
            told[first] = [*(told.get(first) or ()), rest[0]] if kind == VALUE else None
        elif kind == EventKind.SAID:
            saying, told = _saying(after, rest[0], told), {}
            events.append(Event(EventKind.SAID, after.unit.config.reasons[first], value=saying))
        else:
            events.append(_event(after, kind, first, *rest))
    return tuple(events)


def _saying(after: Reader, number: int, told: Mapping[int, list[int] | None]) -> Saying:
    def read(of: Type, numbers: list[int] | None) -> Any:
        values = tuple(after.value(of.innermost, n) for n in numbers or ())
        return UNKNOWN if numbers is None else values if of.depth else values[0]

    line = list(sayings(after.unit))[number]
    values = (
        (value.type, read(value.type, told.get(n, []))) for n, value in enumerate(line.values)
    )
    return Saying(line.texts, tuple(values))


def _event(after: Reader, kind_number: int, reason: int, *numbers: int) -> Event:
    kind = _KINDS[kind_number]
    payload = dict(zip(kind.payload, numbers, strict=False))
    found: dict[str, Any] = {}
    for role, number in payload.items():
        found |= _members(after, role, number, payload)
    return Event(kind, after.unit.config.reasons[reason], **found)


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
            return {"name": die.name, "value": after.value(die.type, payload[Payload.VALUE])}
        case Payload.OTHER_PLAYER:
            return {"other": after.value(types.PLAYER, number)}
        case Payload.OTHER_PIECE:
            return {"other": after.piece(number)}
        case Payload.SUBJECT | Payload.KEY | Payload.VALUE | Payload.SAYING:
            return {}
        case _:
            assert_never(role)

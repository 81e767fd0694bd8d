"""What happened in one step of a game, for whoever narrates or counts it."""

from collections.abc import Mapping, Sequence
from typing import Any, assert_never

from attrs import frozen

from rulelang.interpreter.compiler.lowering.state.event_log import WIDTH
from rulelang.interpreter.runtime.position import Piece, Reader
from rulelang.model import types
from rulelang.model.events import EventKind, Payload
from rulelang.model.parts import Per

_KINDS = {int(kind): kind for kind in EventKind}
_SUBJECTS = {Per.PLAYER: Payload.PLAYER, Per.PIECE: Payload.PIECE, Per.TILE: Payload.TILE}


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
    """The item gained, the layout laid, or what changed: `kind`, `owner` or a variable."""
    value: Any = None
    """The amount gained (negative if spent), how far the layout is turned, or the new value."""


def read_events(after: Reader, numbers: Sequence[int]) -> tuple[Event, ...]:
    return tuple(_event(after, *numbers[n : n + WIDTH]) for n in range(0, len(numbers), WIDTH))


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
            of = after.unit.ruleset.type_of(field)
            found = {"name": field.name, "value": after.value(of, payload[Payload.VALUE])}
            if field.per in _SUBJECTS:
                found |= _members(after, _SUBJECTS[field.per], payload[Payload.SUBJECT], payload)
            return found
        case Payload.SUBJECT | Payload.KEY | Payload.VALUE:
            return {}
        case _:
            assert_never(role)

"""What happened in one step of a game, for whoever narrates or counts it."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from rulelang.checking import builtins
from rulelang.interpreter.compiler.lowering.notes import WIDTH
from rulelang.interpreter.runtime.position import Piece, Reader
from rulelang.model import types
from rulelang.model.events import EventKind

_MOVES = (EventKind.LANDED, EventKind.CARRIED, EventKind.PUT, EventKind.PUSHED, EventKind.DISCARDED)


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


def _event(after: Reader, number: int, reason: int, a: int, b: int, c: int) -> Event:
    kind, rule, value = EventKind(number), after.program.reasons[reason], after.value
    if kind in _MOVES:
        origin, tile = (value(types.TILE, max(place, 0)) for place in (b, c))
        return Event(kind, rule, piece=after.piece(a), origin=origin, tile=tile)
    if kind == EventKind.CHANGED:
        return _change(after, rule, list(after.slots.fields)[a], b, c)
    if kind == EventKind.LAID:
        return Event(kind, rule, name=value(types.LAYOUT, a), value=b)
    if kind == EventKind.GAINED:
        return Event(kind, rule, value(types.PLAYER, a), name=value(types.ITEM, b), value=c)
    return Event(kind, rule, value(types.PLAYER, a))


def _change(after: Reader, rule: str, field: str, subject: int, number: int) -> Event:
    of, name = field.split(" ", 1)
    if of == "var":
        var = after.program.ruleset.vars[name]
        of, type = var.per, var.type
    else:
        type = builtins.FIELDS[types.WRITTEN[of]][name].type
    return Event(
        EventKind.CHANGED,
        rule,
        player=after.value(types.PLAYER, subject) if of == "player" else None,
        piece=after.piece(subject) if of == "piece" else None,
        tile=after.value(types.TILE, subject) if of == "tile" else None,
        name=name,
        value=after.value(type, number),
    )

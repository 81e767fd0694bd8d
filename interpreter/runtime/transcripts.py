"""The moments that a seat was told, as lines of text that leave out nothing."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulelang.interpreter.compiler.lowering.secrets.noticing import watched_dice, watched_variables
from rulelang.interpreter.runtime import components
from rulelang.interpreter.runtime.events import UNKNOWN, Event, Saying
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.moment import Moment
from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.model.parts import Per


def text(moments: Iterable[Moment]) -> str:
    return "\n".join(map(line, moments))


def line(moment: Moment) -> str:
    """The action, the events, what was noticed besides, and what comes next."""
    told = (str(moment.action or "start"), *map(_event, moment.report.events))
    return "; ".join((*told, *_noticed(moment.state), _next(moment.state)))


def _event(event: Event) -> str:
    parts = {
        "": event.player or event.piece,
        "with ": event.other,
        "under ": event.covered if any(event.covered) else None,
        "from ": event.origin,
        "at ": event.tile,
        "of ": event.name or None,
        "for ": event.key,
        "= ": event.value,
        "to ": event.audience,
        "by ": event.rule or None,
    }
    told = (word + _value(part) for word, part in parts.items() if part is not None)
    return " ".join((event.kind.name.lower(), *told))


def _value(value: Any) -> str:
    match value:
        case Piece():
            what = (value.owner, value.kind or "?", *value.face.values())
            named = "/".join(_value(part) for part in what if part is not None)
            where = value.tile or value.pile
            return named + "/down" * value.face_down + (f"@{where}" if where else "")
        case Saying():
            values = (*(_value(told) for _, told in value.values), "")
            return repr("".join(map("".join, zip(value.texts, values, strict=True))))
        case tuple():
            return f"[{','.join(map(_value, value))}]"
        case Mapping():
            return f"[{','.join(f'{_value(k)}:{_value(v)}' for k, v in value.items())}]"
    return "?" if value in (HIDDEN, UNKNOWN) else "none" if value is None else str(value)


def _noticed(state: State) -> Iterator[str]:
    unit = state.game.unit
    for var in watched_variables(unit):
        name, seen = var.name, state.position
        if var.per is Per.PIECE:
            found: Any = tuple((p, p.variables[name]) for p in seen.pieces if not p.is_hidden)
        elif var.per is Per.TILE:
            found = tuple(tile.variables[name] for tile in seen.tiles.values())
        else:
            found = seen.variables[name]
        yield f"{name} is {_value(found)}"
    for name in watched_dice(unit):
        yield f"{name} shows {_value(state.reader().showing(name))}"


def _next(state: State) -> str:
    awaited = components.awaited(state)
    if awaited is None:
        ending = "stalled" if state.is_stalled else "tie" if state.is_tie else "won by"
        return " ".join((ending, *state.winners))
    asked = awaited.question
    parts = (
        *("next", state.player, awaited.pile or awaited.die, str(awaited.due or "")),
        *(*awaited.moves, "together" * awaited.together),
        *((asked.name, repr(asked.sentence)) if asked else ()),
        awaited.rule and f"by {awaited.rule}",
    )
    return " ".join(filter(None, parts))

"""Which device holds each seat of a table. It is kept on disk, so that it outlasts the server."""

import json
from collections.abc import Iterable, Set
from contextlib import suppress
from pathlib import Path

from attrs import asdict, define, field

from rulelang.cli.table.autosave import folder
from rulelang.cli.table.family import Evening
from rulelang.interpreter.runtime.files import replace_whole

_DAMAGE = OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError


@define
class Seating:
    """A device is known by the digest of its token."""

    opener: str = ""
    """The device that set the table up, if one has."""
    holders: dict[str, str] = field(factory=dict)
    rematch: str = ""
    """The table that these players went on to."""
    evening: Evening = field(factory=Evening)
    """Of the games before this one."""

    def seats_of(self, device: str, people: Iterable[str]) -> tuple[str, ...]:
        return tuple(seat for seat in people if self.holders.get(seat) == device)

    def write(self, table: str) -> None:
        """Without it, the seats are only forgotten when the server stops."""
        with suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
            replace_whole(_folder() / f"{table}.json", json.dumps(asdict(self)))


def read_seating(table: str) -> Seating:
    """`table` must be the name of an autosave, and not what a request says."""
    try:
        found = json.loads((_folder() / f"{table}.json").read_bytes())
        holders = {seat: str(device) for seat, device in found["holders"].items() if device}
        wins = tuple((str(who), int(won)) for who, won in found["evening"]["wins"])
        evening = Evening(int(found["evening"]["games"]), wins)
        return Seating(str(found["opener"]), holders, str(found["rematch"]), evening)
    except _DAMAGE:
        return Seating()


def forget_all_but(tables: Set[str]) -> None:
    with suppress(OSError):
        for path in _folder().glob("*.json"):
            if path.stem not in tables:
                path.unlink()


def _folder() -> Path:
    return folder().with_name("seats")

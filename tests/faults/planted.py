"""The benchmark of planted faults: variants of bundled games, each with one error.

`first/` is there to tune the search of `validate` on, and `second/` to judge it by. Beside each
`NAME.rules` lies a `NAME.way`, which was found without `validate` and shows that the fault can be
reached. It is a head, an empty line, and then one action a line:

    code out-of-range
    players 2
    set goal = 25

    roll
    pips=6

An option's value is written as in JSON. With no actions, the fault shows at the start.
"""

import json
from pathlib import Path

from attrs import frozen

HALVES = ("first", "second")


@frozen
class PlantedFault:
    path: Path
    half: str
    code: str
    players: int
    options: dict[str, object]
    actions: tuple[str, ...]

    @property
    def name(self):
        return f"{self.half}/{self.path.stem}"


def _read(path):
    head, _, way = path.with_suffix(".way").read_text(encoding="utf-8").partition("\n\n")
    lines = [line.split(" ", 1) for line in head.splitlines()]
    settings = [rest.split(" = ") for word, rest in lines if word == "set"]
    return PlantedFault(
        path,
        path.parent.name,
        dict(lines)["code"],
        int(dict(lines)["players"]),
        {option: json.loads(value) for option, value in settings},
        tuple(way.splitlines()),
    )


FAULTS = [
    _read(path)
    for half in HALVES
    for path in sorted(Path(__file__).with_name(half).glob("*.rules"))
]

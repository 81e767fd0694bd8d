"""What a hunt goes after, and how much of the work each is worth."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto

from attrs import define

from rulelang.analysis.approaches import Goal, Purpose
from rulelang.diagnostics import Span
from rulelang.interpreter.compiler.loops.hunting.gauges import UNMEASURED, Target
from rulelang.interpreter.compiler.loops.hunting.quantities import Quantity
from rulelang.model.parts import Access
from rulelang.model.ruleset import Ruleset
from rulelang.variants.sources import bundled


class _Origin(Enum):
    OWN = auto()
    """Not in a bundled ruleset. Such lines have had the least play."""
    INVARIANT = auto()
    INHERITED = auto()


_SHARES = {_Origin.OWN: 64, _Origin.INVARIANT: 10, _Origin.INHERITED: 10}
_OWN_VARIABLES, _QUANTITIES, _HINT, _WANDERING = 12, 6, 2, 8
"""The shares of what is no goal."""
_WEIGHTS = {
    Purpose.INVARIANT: 6,
    Purpose.RANGE: 4,
    Purpose.LOOP: 4,
    Purpose.FAILURE: 3,
    Purpose.PLACE: 2,
}
_ROOM, _INHERITED_ROOM = 10_000, 2_500


@define
class Quarry:
    """A goal, the hint, the quantities of one variable, or all the other quantities."""

    targets: Sequence[int]
    worth: float
    related: Sequence[Sequence[int]] = ()
    """Sets of targets that may help."""
    goal: Goal | None = None
    is_watched: bool = False
    """Whether every climb keeps its records."""
    wanders: bool = False
    """Whether it is after nothing, and only plays whole games in ever other manners."""
    climbs: int = 0
    spent: int = 0
    in_vain: int = 0
    """The work since it last came nearer."""
    nearest: int = UNMEASURED


def with_room(goals: Iterable[Goal]) -> dict[Goal, int]:
    """Those that matter most first, each with the statements that may go before it."""
    rooms = {g: _INHERITED_ROOM if _origin(g) is _Origin.INHERITED else _ROOM for g in goals}
    return dict(sorted(rooms.items(), key=lambda pair: (-pair[1], -_WEIGHTS[pair[0].purpose])))


def quarries(targets: Sequence[Target], ruleset: Ruleset) -> list[Quarry]:
    """The hint and the quantities come first, as they soon show what play gets to by itself."""
    own: set[Access] = {var.field for var in ruleset.vars.values() if is_own(var.span)}
    goals = {n: goal for n, goal in enumerate(targets) if isinstance(goal, Goal)}
    hint = [n for n, target in enumerate(targets) if not isinstance(target, Goal | Quantity)]
    quantities, writers = defaultdict[Access, list[int]](list), defaultdict[Access, list[int]](list)
    for number, target in enumerate(targets):
        if isinstance(target, Quantity):
            quantities[target.of].append(number)
        for part in target.writes if isinstance(target, Goal) else ():
            writers[part].append(number)

    def related(parts: Collection[Access]) -> Iterator[list[int]]:
        for part in sorted(parts, key=str):
            some = [quantities.get(part), writers.get(part), writers.get(part)]
            yield from filter(None, some * (3 if part in own else 1))

    watched = [part for part in quantities if part in own]
    found = [
        Quarry(hint, _HINT),
        Quarry(
            [n for part, some in quantities.items() if part not in own for n in some], _QUANTITIES
        ),
        Quarry(range(len(targets)), _WANDERING, [hint], wanders=True),
        *(
            Quarry(quantities[part], _OWN_VARIABLES / len(watched), [*related([part])], None, True)
            for part in watched
        ),
    ]
    # Most places are soon reached, and then leave their share to the faults.
    wholes = Counter[_Origin]()
    for goal in goals.values():
        wholes[_origin(goal)] += _WEIGHTS[goal.purpose] * goal.is_fault
    for number, goal in goals.items():
        weight, origin = _WEIGHTS[goal.purpose], _origin(goal)
        worth = _SHARES[origin] * weight / max(wholes[origin], weight * (2 - goal.is_fault))
        found.append(Quarry([number], worth, [*related(goal.reads)], goal))
    return [quarry for quarry in found if quarry.targets]


def is_own(span: Span) -> bool:
    return span.source.name not in bundled()


def _origin(goal: Goal) -> _Origin:
    if is_own(goal.span):
        return _Origin.OWN
    return _Origin.INVARIANT if goal.purpose is Purpose.INVARIANT else _Origin.INHERITED

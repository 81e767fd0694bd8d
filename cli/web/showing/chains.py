"""Lays dominoes end to end, from the order in which they were played."""

from collections.abc import Collection, Sequence

Halves = tuple[str, str]
Chain = tuple[tuple[int, bool], ...]
"""From the left, each domino's number, and whether its second half comes first."""


def chain(played: Sequence[Halves], shown: Collection[Sequence[str]]) -> Chain | None:
    """None unless each matches an end, and it is certain which ends are open.

    One that fits both ends leaves that in doubt. Then two values that are `shown` may settle it.
    """
    ways: dict[Halves, Chain] = {played[0]: ((0, False),)}
    for number, (one, other) in enumerate(played[1:], 1):
        before, ways = ways, {}
        for (left, right), laid in before.items():
            if right in (one, other):
                end = other if right == one else one
                ways.setdefault((left, end), (*laid, (number, right != one)))
            if left in (one, other):
                end = one if left == other else other
                ways.setdefault((end, right), ((number, left != other), *laid))
    if len({frozenset(ends) for ends in ways}) > 1:
        ways = {ends: laid for ends, laid in ways.items() if sorted(ends) in map(sorted, shown)}
    return next(iter(ways.values()), None)

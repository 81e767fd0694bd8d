"""A sequence in which any member can be moved next to another at once."""

from collections.abc import Iterator
from itertools import pairwise


class Order:
    """Names in a ring that is linked both ways. The empty name marks its two ends."""

    def __init__(self) -> None:
        self._next = {"": ""}
        self._previous = {"": ""}

    def __iter__(self) -> Iterator[str]:
        name = ""
        while name := self._next[name]:
            yield name

    def append(self, name: str) -> None:
        self._link(self._previous[""], name, "")

    def move(self, name: str, anchor: str, *, after: bool) -> None:
        self._link(self._previous[name], self._next[name])
        if after:
            self._link(anchor, name, self._next[anchor])
        else:
            self._link(self._previous[anchor], name, anchor)

    def _link(self, *names: str) -> None:
        for first, second in pairwise(names):
            self._next[first], self._previous[second] = second, first

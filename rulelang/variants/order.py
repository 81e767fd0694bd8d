"""A sequence in which any member can be moved next to another at once."""

from collections.abc import Iterator
from itertools import pairwise


class Order:
    """Names in a ring that is linked both ways. The empty name marks its two ends."""

    def __init__(self) -> None:
        self._next = {"": ""}
        self._previous = {"": ""}
        self._follows: dict[str, str] = {}

    def __iter__(self) -> Iterator[str]:
        name = ""
        while name := self._next[name]:
            yield name

    def append(self, name: str) -> None:
        self._link(self._previous[""], name, "")

    def move(self, name: str, anchor: str, *, after: bool) -> None:
        """Those that are put after one anchor stay in the order in which they came."""
        self._link(self._previous[name], self._next[name])
        self._follows.pop(name, None)
        if after:
            last, train = anchor, {anchor}
            while self._follows.get(self._next[last]) in train:
                last = self._next[last]
                train.add(last)
            self._link(last, name, self._next[last])
            self._follows[name] = anchor
        else:
            self._link(self._previous[anchor], name, anchor)
            if anchor in self._follows:
                self._follows[name] = self._follows[anchor]

    def _link(self, *names: str) -> None:
        for first, second in pairwise(names):
            self._next[first], self._previous[second] = second, first

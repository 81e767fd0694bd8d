"""Positions and the steps between them, as arrays."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components

Array = NDArray[Any]
Progress = Callable[[int], None]


@frozen(eq=False)
class Graph:
    """The steps of position `n` are those from `first[n]` to `first[n + 1]`. An end has none."""

    first: Array
    actors: Array
    """By position, the seat that decides, or 0."""
    targets: Array
    chances: Array
    """By step, its probability, or 1 for a decision."""
    turns: Array

    @property
    def size(self) -> int:
        return len(self.actors)

    @cached_property
    def counts(self) -> Array:
        return np.diff(self.first)

    @cached_property
    def sources(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), self.counts)

    @property
    def in_play(self) -> int:
        return int(np.count_nonzero(self.counts))

    @cached_property
    def choices(self) -> Array:
        """By position, whether its actions differ in where they lead or how long they take."""
        leading = self.first[self.sources]
        differs = (self.targets != self.targets[leading]) | (self.turns != self.turns[leading])
        return (self.actors > 0) & marked(self.size, self.sources[differs])

    def links(self) -> Any:
        return matrix(self.size, self.sources, self.targets, np.ones(len(self.targets)))

    def keeping(self, steps: Array) -> "Graph":
        """With only the steps that are marked."""
        first = starts(np.bincount(self.sources[steps], minlength=self.size))
        return Graph(
            first, self.actors, self.targets[steps], self.chances[steps], self.turns[steps]
        )

    def reached_from(self, start: int) -> "Graph":
        """Without the steps that play never comes to."""
        reached = breadth_first_order(self.links(), start, return_predecessors=False)
        return self.keeping(marked(self.size, reached)[self.sources])

    def layers(self) -> Iterator["Layer"]:
        """The positions that have steps, in groups. None leads to a later group."""
        count, circles = connected_components(self.links(), connection="strong")
        above, below = circles[self.sources], circles[self.targets]
        crossing = above != below
        parents = matrix(count, below[crossing], above[crossing], np.ones(crossing.sum(), bool))
        del above, below, crossing
        waiting = np.bincount(parents.indices, minlength=count)
        sizes, members = np.bincount(circles), np.argsort(circles, kind="stable")
        first, places = starts(sizes), np.full(self.size, -1, np.int32)
        ready = np.flatnonzero(waiting == 0)
        while len(ready):
            positions = members[spans(first, ready)]
            positions = np.sort(positions[self.counts[positions] > 0])
            if len(positions):
                steps = spans(self.first, positions)
                places[positions] = np.arange(len(positions))
                inside = places[self.targets[steps]]
                places[positions] = -1
                yield Layer(positions, steps, self.counts[positions], inside, sizes[ready].max())
            freed, times = np.unique(
                parents.indices[spans(parents.indptr, ready)], return_counts=True
            )
            waiting[freed] -= times
            ready = freed[waiting[freed] == 0]


@frozen(eq=False)
class Layer:
    """Some positions of a graph, and their steps. Within it, both are numbered from 0."""

    positions: Array
    steps: Array
    counts: Array
    targets: Array
    """-1 for a step that leaves the layer."""
    widest: int
    """The most positions that can all lead to each other."""

    @property
    def size(self) -> int:
        return len(self.positions)

    @cached_property
    def first(self) -> Array:
        return starts(self.counts)[:-1]

    @cached_property
    def sources(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), self.counts)

    def first_of(self, steps: Array) -> Array:
        """By position, the first of its steps that is marked, or -1."""
        found = np.minimum.reduceat(np.where(steps, np.arange(len(steps)), len(steps)), self.first)
        return np.where(found < len(steps), found, -1)


def counting(layers: Iterable[Layer], progress: Progress) -> Iterator[Layer]:
    done = 0
    for layer in layers:
        yield layer
        done += layer.size
        progress(done)


def towards(goals: Array, sources: Array, targets: Array) -> Array:
    """By position, the next on a shortest way to a goal. Past all for a goal, negative for none."""
    size, ends = len(goals), np.flatnonzero(goals)
    rows, columns = np.append(targets, np.full(len(ends), size)), np.append(sources, ends)
    following: Array = breadth_first_order(
        matrix(size + 1, rows, columns, np.ones(len(rows))), size
    )[1]
    return following[:size]


def matrix(size: int, rows: Array, columns: Array, values: Array) -> Any:
    """Values that share a place are added."""
    places = (rows.astype(np.int32, copy=False), columns.astype(np.int32, copy=False))
    return csr_array((values, places), shape=(size, size))


def marked(size: int, which: Array) -> Array:
    marks = np.zeros(size, bool)
    marks[which] = True
    return marks


def starts(counts: Array) -> Array:
    return np.concatenate([[0], np.cumsum(counts)])


def spans(first: Array, which: Array) -> Array:
    """The numbers from `first[n]` up to `first[n + 1]`, for each `n` in turn."""
    counts = first[which + 1] - first[which]
    ends = np.cumsum(counts)
    numbers: Array = np.repeat(first[which] - ends + counts, counts) + np.arange(counts.sum())
    return numbers

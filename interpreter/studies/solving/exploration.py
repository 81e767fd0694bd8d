"""Builds a game's state graph, as far as there is room."""

from array import array
from collections.abc import Callable

import numpy as np
from attrs import evolve

from rulelang.diagnostics import counted
from rulelang.interpreter.compiler.ir.memory import Region, address
from rulelang.interpreter.compiler.loops import explore as loop
from rulelang.interpreter.compiler.lowering.moves.encoding import WEIGHT_BITS
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.pacing import portions
from rulelang.interpreter.studies.solving.graph import Array, Graph, Progress

_FIRST_ROOM = 3_000_000
"""Positions. They reserve 700 MB of addresses, of which a small game touches next to none."""
_SMALL_ROOM = 30_000
"""The first room instead, where so many addresses are not to be had."""
_GROWTH = 3
Inspect = Callable[[Graph], None] | None


class OutOfRoom(Exception):
    """Says which limit the game is past."""


def explore_states(
    game: Game, most: int, progress: Progress, inspect: Inspect = None
) -> tuple[Graph, int, int]:
    """Every position, the number of the first, and the turns that go by before it.

    Memory is reserved in advance, so a high limit is reached in steps, each starting afresh.
    `inspect` sees the graph so far now and then, and last when it is whole or a limit is passed.
    """
    room = first = min(most, _FIRST_ROOM)
    while True:
        try:
            return _explore(game, room, progress, inspect)
        except MemoryError:
            if room != first or first <= _SMALL_ROOM:
                raise
            room = first = _SMALL_ROOM
        except OutOfRoom:
            if room == most:
                raise
            room = min(most, _GROWTH * room)


def _explore(game: Game, most: int, progress: Progress, inspect: Inspect) -> tuple[Graph, int, int]:
    unit, (state, report) = game.unit, game.begin()
    atlas = loop.layout(unit, most)
    number, explore = loop.number(unit, most), loop.explore(unit, most)
    run = game.engine.bulk([number, explore], heap=atlas.heap)
    run.put(state.cells)
    run.heap[atlas.origin.span] = array("q", game.stepper.canonical(state.cells))
    start, sizes = run.call(number), portions()
    found, done = address(atlas.found), address(atlas.done)

    def read(region: Region, count: int) -> Array:
        return np.asarray(run.heap[region.start : region.start + count], np.int64)

    def so_far() -> Graph:
        first = read(atlas.first_steps, run.heap[done] + 1)
        graph = _graph(first, read(atlas.actors, run.heap[done]), read(atlas.steps, first[-1]))
        return _padded(graph, run.heap[found] - run.heap[done])

    inspected = 0
    while run.heap[done] < run.heap[found]:
        is_full = run.call(explore, next(sizes))
        if inspect and (is_full or run.heap[done] >= min(_GROWTH * inspected, run.heap[found])):
            inspect(so_far())
            inspected = run.heap[done]
        if is_full:
            if run.heap[found] > most:
                raise OutOfRoom(f"it has more than {counted(most, 'position')}")
            if run.heap[atlas.first_steps.start + run.heap[done]] > most * loop.STEPS_EACH:
                raise OutOfRoom(f"it has more than {most * loop.STEPS_EACH:,} actions and rolls")
            raise OutOfRoom(f"its positions take more than {most * loop.WORDS_EACH * 8:,} bytes")
        progress(run.heap[found])
    return so_far(), start, report.turns


def _padded(graph: Graph, positions: int) -> Graph:
    """With so many more, which have no steps yet."""
    first, actors = (
        np.pad(graph.first, (0, positions), "edge"),
        np.pad(graph.actors, (0, positions)),
    )
    return evolve(graph, first=first, actors=actors)


def _graph(first: Array, actors: Array, steps: Array) -> Graph:
    chances = (steps & (2**WEIGHT_BITS - 1)).astype(float)
    if len(steps):
        totals = np.where(actors == 0, np.add.reduceat(chances, first[:-1]), 1)
        chances /= np.repeat(totals, np.diff(first))
    return Graph(
        np.pad(first, (loop.ENDINGS, 0)),
        np.pad(actors.astype(np.int8), (loop.ENDINGS, 0)),
        (steps >> (WEIGHT_BITS + loop.TURN_BITS)).astype(np.int32),
        chances,
        ((steps >> WEIGHT_BITS) & (2**loop.TURN_BITS - 1)).astype(np.int16),
    )

"""Builds a game's state graph, or refuses it as too large."""

from array import array

import numpy as np

from rulelang.diagnostics import RulesetError, counted, error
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


class _OutOfRoom(Exception):
    pass


def explore_states(game: Game, most: int, progress: Progress) -> tuple[Graph, int, int]:
    """Every position, the number of the first, and the turns that go by before it.

    Memory is reserved in advance, so a high limit is reached in steps, each starting afresh.
    """
    room = first = min(most, _FIRST_ROOM)
    while True:
        try:
            return _explore(game, room, progress)
        except MemoryError:
            if room != first or first <= _SMALL_ROOM:
                raise
            room = first = _SMALL_ROOM
        except _OutOfRoom as reason:
            if room == most:
                raise _too_large(game, str(reason)) from None
            room = min(most, _GROWTH * room)


def _explore(game: Game, most: int, progress: Progress) -> tuple[Graph, int, int]:
    unit, (state, report) = game.unit, game.begin()
    atlas = loop.layout(unit, most)
    number, explore = loop.number(unit, most), loop.explore(unit, most)
    run = game.engine.bulk([number, explore], heap=atlas.heap)
    run.put(state.cells)
    run.heap[atlas.origin.span] = array("q", game.stepper.canonical(state.cells))
    start, sizes = run.call(number), portions()
    found, done = address(atlas.found), address(atlas.done)
    while run.heap[done] < run.heap[found]:
        if run.call(explore, next(sizes)):
            if run.heap[found] > most:
                raise _OutOfRoom(f"it has more than {counted(most, 'position')}")
            if run.heap[atlas.first_steps.start + run.heap[done]] > most * loop.STEPS_EACH:
                raise _OutOfRoom(f"it has more than {most * loop.STEPS_EACH:,} actions and rolls")
            raise _OutOfRoom(f"its positions take more than {most * loop.WORDS_EACH * 8:,} bytes")
        progress(run.heap[found])

    def read(region: Region, count: int) -> Array:
        return np.asarray(run.heap[region.start : region.start + count], np.int64)

    first = read(atlas.first_steps, run.heap[found] + 1)
    graph = _graph(first, read(atlas.actors, run.heap[found]), read(atlas.steps, first[-1]))
    return graph, start, report.turns


def _too_large(game: Game, reason: str) -> RulesetError:
    hint = "Try smaller options, raise `--max-positions`, or estimate with `simulate`."
    message = f"`{game.ruleset.name}` is too large to solve: {reason}, which is the limit."
    return error("too-large", message, None, hint)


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

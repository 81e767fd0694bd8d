"""The number of ways to play some whole turns."""

from array import array
from collections.abc import Callable

from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.loops import perft as loop
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.pacing import portions


def perft(game: Game, depth: int, progress: Callable[[int], None] = lambda _: None) -> int:
    """A game that ends completes its turn, and is not counted deeper. Each roll is a branch."""
    start, report = game.begin()
    if report.turns >= depth or start.is_stalled:
        return 1
    if start.is_over:
        return 0
    function, kept = loop.count_ways(game.unit), loop.layout(game.unit)
    run = game.engine.bulk([function], heap=kept.heap)
    first = array("q", [depth - report.turns, 0, *start.cells])
    run.heap[kept.stack.start : kept.stack.start + len(first)] = first
    run.heap[address(kept.height)] = len(first)
    sizes = portions()
    while run.heap[address(kept.height)]:
        run.call(function, next(sizes))
        progress(run.heap[address(kept.total)])
    return int(run.heap[address(kept.total)])

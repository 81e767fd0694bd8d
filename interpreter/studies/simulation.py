"""Many games between bots, shared out in batches."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from time import perf_counter

from attrs import evolve

from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.workers import Workers

_BATCH_SECONDS = 0.5


def simulate(
    study: Batch, workers: Workers, progress: Callable[[int], None] = lambda _: None
) -> Tally:
    """Only a few batches exist at a time, so memory does not grow with the number of games."""
    total, left, size = Tally(), study.numbers, 1
    running: dict[Future[Tally], float] = {}
    while left or running:
        while left and len(running) < 2 * workers.count:
            size = min(size, len(left) // workers.count + 1)
            running[workers.submit(evolve(study, numbers=left[:size]))] = perf_counter()
            left = left[size:]
        # Without a timeout, Windows would not hear Ctrl-C here.
        for done in wait(running, 0.2, FIRST_COMPLETED).done:
            tally = workers.result(done)
            total.add(tally)
            if perf_counter() - running.pop(done) < _BATCH_SECONDS:
                size = max(size, 2 * tally.games)
            progress(total.games)
        workers.check()
    return total

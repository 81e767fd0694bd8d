"""Many games between bots, shared out in batches."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from time import perf_counter

from attrs import evolve

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.workers import Workers

_BATCH_SECONDS = 0.5


def simulate(
    study: Batch, workers: Workers, progress: Callable[[int], None] = lambda _: None
) -> Tally:
    [found] = simulate_all([study], workers, progress)
    if isinstance(found, RulesetError):
        raise found
    return found


def simulate_all(
    studies: Sequence[Batch], workers: Workers, progress: Callable[[int], None] = lambda _: None
) -> list[Tally | RulesetError]:
    """For each study its tally, or else the error of the first of its games that fails.

    Only a few batches exist at a time, so memory does not grow with the number of games.
    """
    studies = list(map(_started_soon, studies))
    totals, played, size = [Tally() for _ in studies], 0, 1
    left = {n: study.numbers for n, study in enumerate(studies) if study.numbers}
    running: dict[Future[Tally], tuple[int, int, float]] = {}
    failures: dict[tuple[int, int], RulesetError] = {}
    while left or running:
        while left and len(running) < 2 * workers.count:
            size = min(size, sum(map(len, left.values())) // workers.count + 1)
            n, numbers = next(iter(left.items()))
            batch = evolve(studies[n], numbers=numbers[:size])
            running[workers.submit(batch)] = n, numbers.start, perf_counter()
            left[n] = numbers[size:]
            if not left[n]:
                del left[n]
        # Without a timeout, Windows would not hear Ctrl-C here.
        for done in wait(running, 0.2, FIRST_COMPLETED).done:
            n, start, began = running.pop(done)
            try:
                tally = workers.result(done)
            except RulesetError as failure:
                failures[n, start] = failure
                left.pop(n, None)
                continue
            totals[n].add(tally)
            if perf_counter() - began < _BATCH_SECONDS:
                size = max(size, 2 * tally.games)
            played += tally.games
            progress(played)
        workers.check()
    first = {n: failures[n, start] for n, start in sorted(failures, reverse=True)}
    return [first.get(n, total) for n, total in enumerate(totals)]


def _started_soon(study: Batch) -> Batch:
    """LLVM takes long over many moves, so it optimises them only once that is repaid."""
    game = study.game
    if game.engine.hasty or not game.unit.is_crowded:
        return study
    return evolve(study, game=game.on(game.engine.backend, hasty=True))

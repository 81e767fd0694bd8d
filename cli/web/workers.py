"""Other processes, for all that is slow, so that a tap never waits for Python's lock."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from typing import TypeVar

from rulelang.diagnostics import error
from rulelang.interpreter.runtime.processes import interrupts_held, process_pool

T = TypeVar("T")

_NICENESS = 5


class _Worker:
    """It is started by its first job, and again if it has died."""

    def __init__(self) -> None:
        self.jobs = 0
        self._process = process_pool(1, _NICENESS)

    async def run(self, job: Callable[[], T]) -> T:
        self.jobs += 1
        try:
            for _ in range(2):
                process = self._process
                with suppress(BrokenExecutor):
                    with interrupts_held():
                        answer = process.submit(job)
                    return await asyncio.wrap_future(answer)
                if process is self._process:
                    self._process = process_pool(1, _NICENESS)
            raise error("too-large", "A worker process died twice over this. It may lack memory.")
        finally:
            self.jobs -= 1


class WorkerPool:
    def __init__(self, size: int) -> None:
        self._workers = [_Worker() for _ in range(size)]

    async def run(self, job: Callable[[], T]) -> T:
        """`job` is pickled. The first idle worker is taken, as it is likeliest to have compiled."""
        return await min(self._workers, key=lambda worker: worker.jobs).run(job)


def stop_workers() -> None:
    """Python would wait for their jobs before it exits."""
    for child in multiprocessing.active_children():
        child.kill()

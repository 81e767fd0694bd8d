"""Other processes, for all that is slow, so that a tap never waits for Python's lock."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from rulelang.diagnostics import error

T = TypeVar("T")


class _Worker:
    """It is started by its first job, and again if it has died."""

    def __init__(self) -> None:
        self.jobs = 0
        self._process = _new_process()

    async def run(self, job: Callable[[], T]) -> T:
        self.jobs += 1
        try:
            for _ in range(2):
                process = self._process
                with suppress(BrokenExecutor):
                    with _interrupts_held():
                        answer = process.submit(job)
                    return await asyncio.wrap_future(answer)
                if process is self._process:
                    self._process = _new_process()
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


def _new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process that is started meanwhile is deaf to Ctrl-C even while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)

"""Runs the jobs of one `validate` side by side."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

T = TypeVar("T")


class Jobs:
    """Threads do, since native code and LLVM run outside Python's lock."""

    def __init__(self, count: int, progress: Callable[[int], object]) -> None:
        self._pool, self._progress = ThreadPoolExecutor(count), progress
        self._started: list[Future[Any]] = []
        self._stop = threading.Event()
        self.stopped = self._stop.is_set
        self._interval = sys.getswitchinterval()

    def __enter__(self) -> "Jobs":
        # A climb is over in a millisecond, and would then wait five for a thread that is lowering.
        sys.setswitchinterval(min(self._interval, 0.0002))
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._pool.shutdown(cancel_futures=True)
        sys.setswitchinterval(self._interval)

    def start(self, job: Callable[..., T], *args: object) -> "Future[T]":
        future = self._pool.submit(job, *args)
        self._started.append(future)
        return future

    def result(self, job: "Future[T]") -> T:
        # Without a timeout, Windows would not hear Ctrl-C here.
        while not wait([job], 0.2).done:
            self._progress(100 * sum(each.done() for each in self._started) // len(self._started))
        return job.result()

"""Where batches of games are played: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

from attrs import frozen

from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.batches import play_batch

_RETRIES = 3
_CONNECT_SECONDS = 10


class WorkersFailed(Exception):
    """The workers cannot be reached, or have died. No ruleset is at fault."""


@frozen
class Workers:
    submit: Callable[[Batch], "Future[Tally]"]
    count: int


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int | None, *, native: bool) -> Iterator[Workers]:
    """Native code runs outside Python's lock, so threads do, and share one compilation."""
    count, stop = jobs or cores(), threading.Event()
    executor: Executor
    if native or count == 1:
        executor = ThreadPoolExecutor(count)
        workers = Workers(lambda batch: executor.submit(play_batch, batch, stop.is_set), count)
    else:
        count = min(count, 61)  # Windows allows no more.
        spawn = multiprocessing.get_context("spawn")
        executor = ProcessPoolExecutor(count, spawn, _leave_interrupts_to_parent)
        workers = Workers(lambda batch: executor.submit(play_batch, batch), count)
    earlier = set(multiprocessing.active_children())
    try:
        with _interrupts_ignored() if isinstance(executor, ProcessPoolExecutor) else nullcontext():
            # The workers start now, so that they inherit deafness to Ctrl-C before they import.
            for _ in range(count):
                executor.submit(int)
        yield workers
    except BaseException:
        stop.set()
        for child in set(multiprocessing.active_children()) - earlier:
            child.terminate()
        raise
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask plays a batch again elsewhere if its worker dies, and the batch gives the same games."""
    try:
        from distributed import Client
    except ImportError:
        message = "A cluster needs Dask. Install rulelang with its extra: rulelang[cluster]."
        raise WorkersFailed(message) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as problem:
        raise WorkersFailed(f"No Dask scheduler answers at {address}: {problem}") from None
    with client:
        executor = client.get_executor(pure=False, retries=_RETRIES)  # type: ignore[no-untyped-call]
        threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
        if not threads:
            raise WorkersFailed(f"The Dask cluster at {address} has no workers.")
        yield Workers(lambda batch: executor.submit(play_batch, batch), threads)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)

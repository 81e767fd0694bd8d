"""Where batches of games are played, and how that is done on this machine's cores."""

import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from attrs import frozen

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.runtime.processes import interrupts_held, process_pool
from rulelang.interpreter.studies.batches import play_batch


class WorkersFailed(Exception):
    """The workers cannot be reached, or have died. No ruleset is at fault."""


class Workers(Protocol):
    """Each method may raise `WorkersFailed`."""

    @property
    def count(self) -> int:
        """How many batches are played at once."""

    def submit(self, batch: Batch) -> "Future[Tally]": ...

    def result(self, done: "Future[Tally]") -> Tally: ...

    def check(self) -> None:
        """Is called while waiting, and raises if no result can come any more."""


def tally_of(done: "Future[Tally]") -> Tally:
    try:
        return done.result()
    except (RulesetError, MemoryError):
        raise
    except Exception as problem:
        raise _failed(problem) from problem


def _failed(problem: Exception) -> WorkersFailed:
    cause = " ".join(str(problem).split())
    return WorkersFailed(f"A worker failed: {type(problem).__name__}: {cause}")


@frozen
class _LocalPool:
    executor: Executor
    play: Callable[[Batch], Tally]
    count: int

    def submit(self, batch: Batch) -> "Future[Tally]":
        try:
            return self.executor.submit(self.play, batch)
        except BrokenExecutor as problem:
            raise _failed(problem) from problem

    def result(self, done: "Future[Tally]") -> Tally:
        return tally_of(done)

    def check(self) -> None:
        """A pool fails its futures by itself when a process dies."""


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int | None, *, native: bool) -> Iterator[Workers]:
    """Native code runs outside Python's lock, so threads do, and share one compilation.

    There are never more workers than cores, as they would only take memory.
    """
    count, stop = min(jobs or cores(), cores()), threading.Event()
    executor: Executor
    if native or count == 1:
        executor = ThreadPoolExecutor(count)
        pool = _LocalPool(executor, partial(play_batch, stopped=stop.is_set), count)
    else:
        count = min(count, 61)  # Windows allows no more.
        executor = process_pool(count)
        pool = _LocalPool(executor, play_batch, count)
    earlier = set(multiprocessing.active_children())
    try:
        with interrupts_held():
            for _ in range(count):
                executor.submit(int)
        yield pool
    except BaseException:
        stop.set()
        for child in set(multiprocessing.active_children()) - earlier:
            child.terminate()
        raise
    finally:
        executor.shutdown(cancel_futures=True)

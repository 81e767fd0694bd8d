"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager


def process_pool(size: int, niceness: int = 0) -> ProcessPoolExecutor:
    """Its first jobs start the processes, so submit those with `interrupts_held`."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in, (niceness,))


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A process that is started meanwhile is deaf to Ctrl-C even while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(10_000, 3)  # Importing and compiling make many objects and few circles.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)

"""Cuts long work into calls short enough that Ctrl-C and progress reports get their turn."""

from collections.abc import Iterator
from time import perf_counter


def portions(first: int = 16, seconds: float = 0.05) -> Iterator[int]:
    """Sizes of work, each adjusted to how long the last one took. No result may depend on them."""
    size = first
    while True:
        began = perf_counter()
        yield size
        taken = perf_counter() - began
        size = max(1, min(size * 4, int(size * seconds / max(taken, 1e-6))))

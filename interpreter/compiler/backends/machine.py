"""What both back ends offer: compiled functions, and the memory that they run on."""

import mmap
import sys
from collections.abc import Sequence
from typing import Any, Protocol

from rulelang.interpreter.compiler.ir.statements import Function


class Fault(Exception):
    """A `check` or a `Fail` stopped the code."""

    def __init__(self, number: int, value: int) -> None:
        super().__init__(number, value)
        self.number = number
        self.value = value


class Machine(Protocol):
    """Compiled code with memory of its own. One thread uses it at a time."""

    state: Any
    work: Any
    heap: Any
    """Each is a sequence of 64-bit numbers that can be read and written by index."""

    def put(self, state: Sequence[int]) -> None:
        """Make this the position that the code works on."""

    def call(self, function: Function, *args: int) -> int:
        """Run one of the functions that were compiled. Raises `Fault`."""


class Compiled(Protocol):
    """Compiled code, which threads can share."""

    def machine(self, state: int, work: int, heap: int) -> Machine:
        """A machine with memories of these sizes, all zero."""


def zeros(size: int) -> memoryview:
    """64-bit numbers in mapped memory, which costs nothing until it is written."""
    try:
        if sys.platform == "win32":
            memory = mmap.mmap(-1, size * 8)
        else:
            # By default it would be shared with the children of a fork.
            memory = mmap.mmap(-1, size * 8, flags=mmap.MAP_PRIVATE)
    except OSError as problem:
        raise MemoryError from problem
    return memoryview(memory).cast("q")


def release(memory: object, start: int, size: int) -> None:
    """Gives the pages within a stretch of `zeros` back to the system. What they held is lost."""
    if isinstance(memory, memoryview) and sys.platform != "win32":
        first = -(-start * 8 // mmap.PAGESIZE) * mmap.PAGESIZE
        length = ((start + size) * 8 - first) // mmap.PAGESIZE * mmap.PAGESIZE
        if length > 0 and isinstance(memory.obj, mmap.mmap):
            memory.obj.madvise(mmap.MADV_DONTNEED, first, length)

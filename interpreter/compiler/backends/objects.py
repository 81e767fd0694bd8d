"""Machine code is kept from run to run, under all that it was made from."""

import ctypes
import hashlib
import struct
import sys
from time import perf_counter, thread_time

from attrs import frozen

from rulelang.caching import Cache
from rulelang.interpreter.compiler.backends import assembling
from rulelang.interpreter.compiler.locking import ASSEMBLING

_CACHE = Cache("native", 100_000_000)
_SECONDS = struct.Struct("d")


@frozen
class ObjectFile:
    code: bytes
    level: int
    seconds: float
    """How long LLVM took over it, perhaps in an earlier run."""


class Assembly:
    """One text of LLVM, which can be made into code at any level."""

    def __init__(self, source: str) -> None:
        self._source = source
        with ASSEMBLING:
            self._key = hashlib.sha256(source.encode()).digest() + assembling.toolchain()

    def kept(self, least: int, most: int) -> ObjectFile | None:
        """The best that the cache has of these levels."""
        for level in range(most, least - 1, -1):
            if entry := _CACHE.read(bytes([level]) + self._key):
                return ObjectFile(entry[_SECONDS.size :], level, *_SECONDS.unpack_from(entry))
        return None

    def made(self, level: int) -> ObjectFile:
        with ASSEMBLING:
            began = thread_time()
            code = assembling.assemble(self._source, level)
            _trim_heap()
        return self._keep(ObjectFile(code, level, thread_time() - began))

    def made_elsewhere(self, level: int) -> ObjectFile | None:
        """It calls no LLVM, so a thread that does this can be dropped at exit."""
        from rulelang.interpreter.compiler.backends.background import assemble_elsewhere

        began = perf_counter()
        code = assemble_elsewhere(self._source, level)
        return self._keep(ObjectFile(code, level, perf_counter() - began)) if code else None

    def _keep(self, made: ObjectFile) -> ObjectFile:
        _CACHE.write(bytes([made.level]) + self._key, _SECONDS.pack(made.seconds) + made.code)
        return made


def _trim_heap() -> None:
    """glibc would keep what LLVM has freed, once for each thread that has compiled."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(ctypes.c_size_t(0))

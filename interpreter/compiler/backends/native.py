"""The IR as machine code, by way of LLVM. This back end does the bulk work."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

from rulelang.interpreter.compiler.backends.assembling import link
from rulelang.interpreter.compiler.backends.improving import IMPROVER
from rulelang.interpreter.compiler.backends.llvm_text import FAULT, llvm_text
from rulelang.interpreter.compiler.backends.machine import Fault, zeros
from rulelang.interpreter.compiler.backends.objects import Assembly
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.locking import ASSEMBLING


class NativeCode:
    def __init__(
        self,
        roots: Sequence[Function],
        tables: list[int],
        detail: Detail,
        level: int = 2,
        best: int = 0,
        *,
        improving: bool = False,
    ) -> None:
        """LLVM optimises to `level` 1 in a third of the time of 2, and that runs a fifth longer.
        At 0 it takes a fifteenth of the time, and the code runs up to four times as long.

        Better code, up to the level `best`, is taken if the cache has it. If this is `improving`,
        it is also made in the background, and takes over between one call and the next.
        """
        assembly = Assembly(llvm_text(roots, tables, detail))
        self._roots = tuple(dict.fromkeys(roots))
        self._engines: list[Any] = []
        """Those that are outdone too, since a thread may still be running their code."""
        self._ready = assembly.kept(level, max(level, best)) or assembly.made(level)
        self.seconds, self.last_used = self._ready.seconds, perf_counter()
        self._link()
        if improving and self._ready.level < best:
            self._assembly, self._best = assembly, best
            IMPROVER.add(self)

    def machine(self, state: int, work: int, heap: int) -> "NativeMachine":
        return NativeMachine(self, state, work, heap)

    def _link(self) -> None:
        with ASSEMBLING:
            ready = self._ready
            entries: dict[Function, Callable[..., int]] = {}
            self._engines.append(engine := link(ready.code))
            for n, function in enumerate(self._roots):
                parameters = [ctypes.c_void_p] * 3 + [ctypes.c_int64] * function.parameters
                signature = ctypes.CFUNCTYPE(ctypes.c_int64, *parameters)
                entries[function] = signature(engine.get_function_address(f"f{n}"))
            self._entries, self._linked = entries, ready

    def entry(self, function: Function) -> Callable[..., int]:
        self.last_used = perf_counter()
        if self._linked is not self._ready:
            self._link()
        return self._entries[function]

    def improve(self) -> bool:
        assembly, level = self._assembly, self._ready.level + 1
        if better := assembly.kept(level, self._best) or assembly.made_elsewhere(level):
            self._ready = better
        return level <= self._ready.level < self._best


class NativeMachine:
    def __init__(self, code: NativeCode, state: int, work: int, heap: int) -> None:
        self._code = code
        self._fault = zeros(work + 2)
        self.state: Any = zeros(state)
        self.work: Any = self._fault[2:]
        self.heap: Any = zeros(max(heap, 1))
        views = (self.state, self.work, self.heap)
        self._addresses = [ctypes.addressof(ctypes.c_int64.from_buffer(view)) for view in views]

    def put(self, state: Sequence[int]) -> None:
        self.state[:] = array("q", state)

    def call(self, function: Function, *args: int) -> int:
        result = self._code.entry(function)(*self._addresses, *args)
        if result == FAULT:
            raise Fault(self._fault[0], self._fault[1])
        return result

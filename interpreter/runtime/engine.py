"""Compiles a game's functions when they are first needed, and runs them."""

import threading
from collections.abc import Sequence
from time import thread_time

from rulelang.diagnostics import RulesetError, error
from rulelang.interpreter.compiler.backends.availability import has_native, why_no_native
from rulelang.interpreter.compiler.backends.machine import Compiled, Fault, Machine
from rulelang.interpreter.compiler.backends.python import PythonCode
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.locking import ASSEMBLING, COMPILING
from rulelang.interpreter.compiler.lowering.effects.game_loop import state_machine
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised

BACKENDS = ("auto", "python", "native")
_WORTH_OPTIMISING = (4, 15)
"""From none to light, and from light to full: play must take so many times as long as compiling."""


class Run:
    """A machine whose faults are errors in the ruleset."""

    def __init__(self, unit: Unit, machine: Machine) -> None:
        self._unit = unit
        self.machine = machine
        self.put = machine.put
        self.state = machine.state
        self.work = machine.work
        self.heap = machine.heap

    def call(self, function: Function, *args: int) -> int:
        try:
            return self.machine.call(function, *args)
        except Fault as fault:
            failure = self._unit.module.placed(fault.number, self.work)
            raise RulesetError(failure.diagnostic(fault.value)) from None


class Engine:
    def __init__(self, unit: Unit, backend: str, *, hasty: bool = False) -> None:
        """A `hasty` engine optimises native code only once it has been `used` long enough."""
        if backend not in BACKENDS:
            raise ValueError(f"The back end must be one of {', '.join(BACKENDS)}, not {backend!r}.")
        if backend == "native" and (reason := why_no_native()):
            raise error("no-native", reason, None, "Use the back end `auto` or `python`.")
        self.unit = unit
        self.backend = backend
        self.hasty = hasty
        self._full_level = (1 if unit.switches.instrumented else 2) if unit.switches.llvm else 0
        self._level = 0 if hasty else self._full_level
        self._is_improving = False
        self._seconds_used = self._seconds_compiling = 0.0
        self._compiled: dict[tuple[object, ...], Compiled] = {}
        self._local = threading.local()

    @property
    def bulk_is_native(self) -> bool:
        return self.backend != "python" and has_native()

    @property
    def fallback_reason(self) -> str | None:
        """Why `auto` has to do bulk work in Python, if it has to."""
        return why_no_native() if self.backend == "auto" else None

    def never_wait(self) -> None:
        """From now on, new native code starts plain and is optimised in the background."""
        self._is_improving = True

    def used(self, seconds: float) -> None:
        """Says that play has taken so long. The code gives the same results either way."""
        self._seconds_used += seconds
        level = self._level
        if level < self._full_level and (
            self._seconds_used > _WORTH_OPTIMISING[level] * self._seconds_compiling
        ):
            self._level, self._seconds_used = level + 1, 0.0

    def bulk(
        self, functions: Sequence[Function], detail: Detail = Detail.NOTHING, heap: int = 0
    ) -> Run:
        """A machine of the caller's own, for a loop over many positions."""
        return self.new(functions, detail, heap, native=self.bulk_is_native)

    def shared(self, functions: Sequence[Function], detail: Detail = Detail.NOTHING) -> Run:
        """This thread's machine for work on single positions. `auto` does that in Python."""
        runs: dict[object, Run] = vars(self._local).setdefault("runs", {})
        key = (detail, *functions)
        if key not in runs:
            runs[key] = self.new(functions, detail, 0, native=self.backend == "native")
        return runs[key]

    def new(self, functions: Sequence[Function], detail: Detail, heap: int, *, native: bool) -> Run:
        unit, level = self.unit, self._level if native else 0
        size, key = state_machine(unit).size, (native, level, detail, *functions)
        with ASSEMBLING if native else COMPILING:
            if key not in self._compiled:
                self._compiled[key] = self._compile(functions, detail, native)
        return Run(unit, self._compiled[key].machine(size, unit.module.work.size, heap))

    def _compile(self, functions: Sequence[Function], detail: Detail, native: bool) -> Compiled:
        if not native:
            return _in_python(self.unit, tuple(functions), detail)
        from rulelang.interpreter.compiler.backends.native import NativeCode

        tables, improving = list(self.unit.module.tables.data), self._is_improving
        level, began = 0 if improving else self._level, thread_time()
        try:
            code = NativeCode(
                functions, tables, detail, level, self._full_level, improving=improving
            )
        except RecursionError:
            raise self.unit.module.too_deep() from None
        # Code from the cache is no sign that better code would come cheaply.
        self._seconds_compiling += max(thread_time() - began, code.seconds)
        return code


@memoised
def _in_python(unit: Unit, functions: tuple[Function, ...], detail: Detail) -> PythonCode:
    """All the engines of a game share it."""
    return PythonCode(functions, unit.module.tables.data, detail)

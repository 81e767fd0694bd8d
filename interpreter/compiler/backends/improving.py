"""One thread has code optimised in the background, first that which was used last.

A server opens games faster than they can be optimised. So to wait here keeps no code in memory.
"""

import threading
from contextlib import suppress
from typing import Protocol
from weakref import WeakSet

from rulelang.interpreter.compiler.locking import ASSEMBLING


class Improvable(Protocol):
    last_used: float

    def improve(self) -> bool:
        """By one level. Gives whether there is more to do."""


class Improver:
    def __init__(self) -> None:
        self._waiting = WeakSet[Improvable]()
        self.thread: threading.Thread | None = None

    def add(self, code: Improvable) -> None:
        with ASSEMBLING, suppress(RuntimeError):  # Without threads, the code stays as it is.
            self._waiting.add(code)
            if not (self.thread and self.thread.is_alive()):
                self.thread = threading.Thread(target=self._improve_all, daemon=True)
                self.thread.start()

    def _improve_all(self) -> None:
        while code := self._next():
            if code.improve():
                self.add(code)

    def _next(self) -> Improvable | None:
        with ASSEMBLING:
            if code := max(self._waiting, key=lambda each: each.last_used, default=None):
                self._waiting.remove(code)
            else:
                self.thread = None
            return code


IMPROVER = Improver()

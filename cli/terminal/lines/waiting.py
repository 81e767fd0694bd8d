"""Waits for a line in a thread, so that something else can be looked after meanwhile."""

import contextlib
import queue
import sys
import threading


class AwaitedLine:
    """No line is read before it is asked for, so the end of a game leaves the input alone."""

    def __init__(self) -> None:
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._is_asked = False

    def within(self, seconds: float) -> str | None:
        """None if there is none yet. It is empty at the end of the input."""
        if not self._is_asked:
            self._is_asked = True
            threading.Thread(target=lambda: self._lines.put(_read()), daemon=True).start()
        with contextlib.suppress(queue.Empty):
            line = self._lines.get(timeout=seconds)
            self._is_asked = False
            return line
        return None

    def put_back(self, line: str) -> None:
        self._is_asked = True
        self._lines.put(line)


def _read() -> str:
    """Past the buffer, whose lock a thread that is still waiting would hold when Python exits."""
    try:
        if raw := getattr(getattr(sys.stdin, "buffer", None), "raw", None):
            return bytes(raw.readline()).decode(sys.stdin.encoding, "replace")
        return sys.stdin.readline()
    except (OSError, ValueError):
        return ""

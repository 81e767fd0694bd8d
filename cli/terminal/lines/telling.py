"""Prints the log as it grows, and keeps each person's secrets from the next."""

import contextlib
import sys

from rich.console import Console

from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.position import ScenePrinter

_RECAP = 6
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
"""The screen, and then the lines that have scrolled off it."""
_BLANK_SCREENS = 3


class Teller:
    def __init__(
        self, out: Console, printer: ScenePrinter, table: Table, seat: HotSeat, *, is_shared: bool
    ) -> None:
        """`is_shared` is whether people take turns at the keyboard, and not a script."""
        self._out, self._printer, self._table, self._seat = out, printer, table, seat
        self._is_shared = is_shared
        self._public = seat.view if seat.has_curtain else None
        """A game with a curtain begins behind it."""
        self._start = self._printed = max(seat.view.last_moment + 1 - _RECAP, 0)
        self._told: dict[SeatView, int] = {}
        """Behind a curtain, each person has come to a moment of their own."""
        self._shows_secrets = False

    def tell(self) -> None:
        view = self._seat.view
        end, since = view.last_moment + 1, self._printed
        self._told = {one: min(told, end) for one, told in self._told.items()}
        self._start, self._printed = min(self._start, end), min(since, end)
        if self._public and view is not self._public:
            since, self._told[view] = self._told.get(view, self._start), end
            self._shows_secrets = True
        elif self._public and not self._table.is_over:
            if not (self._is_shared or self._table.is_finished):
                return  # The next person is about to be told.
            if self.wipe():
                since = max(self._table.last_entered + 1, end - _RECAP)
        for passage in view.passages(since):
            self._printer.passage(passage)
        self._printed = end

    def wipe(self) -> bool:
        """Takes somebody's secrets off a shared terminal. False if there was nothing to take."""
        out = self._out
        if not (self._shows_secrets and self._is_shared):
            return False
        if not out.is_terminal or out.is_dumb_terminal or out.legacy_windows:
            out.line(_BLANK_SCREENS * out.height)
        else:
            out.file.write(_CLEAR)
            out.file.flush()
        self._shows_secrets = False
        return True


def drop_typed_ahead() -> None:
    """An Enter too many must not lift the curtain before the screen has changed hands."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with contextlib.suppress(termios.error, OSError):
            termios.tcflush(sys.stdin.fileno(), termios.TCIFLUSH)

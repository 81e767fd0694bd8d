"""Lets a bot think in a thread, so that the screen stays alive."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from textual.dom import DOMNode

from rulelang.cli.table.table import Table
from rulelang.diagnostics import RulesetError

T = TypeVar("T")


class Thinker:
    """A game compiles as it goes, so nothing else may run its rules while this `is_busy`."""

    def __init__(
        self, host: DOMNode, table: Table, failed: Callable[[RulesetError], object]
    ) -> None:
        self.is_busy = False
        self._host = host
        self._failed = failed
        self._stopped = asyncio.Event()
        self._instead: list[Callable[[], None]] = []
        table.stopped = self._stopped.is_set

    def start(self, think: Callable[[], T], then: Callable[[T], None], pause: float = 0) -> None:
        """The answer comes no sooner than `pause` seconds, so that the eye can follow."""
        self.is_busy = True
        self._stopped.clear()
        self._host.run_worker(self._run(think, then, pause))

    def stop(self, then: Callable[[], None] = lambda: None) -> None:
        """Drops the answer, and calls `then` as soon as the thread has let go."""
        if self.is_busy:
            self._instead.append(then)
            self._stopped.set()
        else:
            then()

    async def _run(self, think: Callable[[], T], then: Callable[[T], None], pause: float) -> None:
        try:
            answer, _ = await asyncio.gather(asyncio.to_thread(think), self._wait(pause))
        except RulesetError as failure:
            finish: Callable[[], object] = partial(self._failed, failure)
        else:
            finish = partial(then, answer)
        instead, self._instead, self.is_busy = self._instead, [], False
        if not instead:
            finish()
        for call in instead:
            self.stop(call)

    async def _wait(self, seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)

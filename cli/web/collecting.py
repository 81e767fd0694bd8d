"""Keeps the pauses of Python's garbage collector short, since each stops every table."""

import asyncio
import gc

from rulelang.cli.web.hall import Hall

_MOST_UNCOLLECTED = 10


async def collect_gently(hall: Hall) -> None:
    """A compiled game is most of the heap, and lives as long as its table, so it is frozen.

    Those of tables that have gone are collected when nobody plays, or when they are too many.
    """
    gc.freeze()
    gc.set_threshold(10_000, 3)
    known, gone = set[str](), 0
    while True:
        await asyncio.sleep(0.2)
        before, known = known, {room.place for room in hall.rooms}
        gone += len(before - known)
        is_quiet = not any(room.viewers for room in hall.rooms)
        if is_due := gone >= (1 if is_quiet else _MOST_UNCOLLECTED):
            gc.unfreeze()
            gc.collect()
            gone = 0
        if is_due or known - before:
            gc.freeze()

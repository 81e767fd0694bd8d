"""The unit of work of a study: a batch of games between the bots that it names."""

from collections.abc import Callable
from time import thread_time

from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.selfplay import Batch, Tally, self_play


def play_batch(batch: Batch, stopped: Callable[[], bool] = lambda: False) -> Tally:
    """If `stopped` turns true, the tally is of the games so far."""
    began = thread_time()
    bots = [make_bot(seat, batch.game, stopped=stopped) for seat in batch.seats]
    tally = self_play(batch, bots, stopped)
    batch.game.engine.used(thread_time() - began)
    return tally

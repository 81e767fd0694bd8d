"""Plays batches on a Dask cluster, and sees that it stays fit for that."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

from attrs import frozen

from rulelang.interpreter.bots.selfplay import Batch, Tally
from rulelang.interpreter.studies.fingerprint import FINGERPRINT, matches, play_if_matching
from rulelang.interpreter.studies.workers import Workers, WorkersFailed, tally_of

_ANSWER_SECONDS = 10
_RESTART_SECONDS = 15
"""How long a cluster may be without workers, since Dask starts one that has died again."""
_POLL_SECONDS = 1
_UNKNOWN_NAME = (ImportError, AttributeError)
"""What unpickling raises where rulelang is missing, or keeps its functions elsewhere."""


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Dask plays a batch again elsewhere if its worker dies, and the batch gives the same games."""
    client = _connect(address)
    try:
        yield _Cluster(client, address)
    finally:
        with suppress(Exception):
            client.close()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = "A cluster needs Dask. Install rulelang with its extra: rulelang[cluster]."
        raise WorkersFailed(message) from None
    try:
        return Client(address, timeout=_ANSWER_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as problem:
        raise WorkersFailed(f"No Dask scheduler answers at {address}: {problem}") from None


@frozen
class _RemoteCall:
    """A call that is made by unpickling it.

    Dask is given `pickle.loads` and bytes, which any scheduler and worker can read. So a worker
    that lacks the function fails the task, and not its whole connection.
    """

    function: Callable[..., object]
    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._executor = client.get_executor(pure=False)
        self.count = self._threads()
        if not self.count:
            raise WorkersFailed(f"The Dask cluster at {address} has no workers.")
        with self._asking():
            question = pickle.dumps(_RemoteCall(matches, (FINGERPRINT,)))
            answers = client.run(pickle.loads, question, on_error="return")
        for worker, answer in answers.items():
            if answer is False or isinstance(answer, _UNKNOWN_NAME):
                raise _other_version(f"The worker at {worker}")
        self._polled = self._staffed = monotonic()

    def submit(self, batch: Batch) -> "Future[Tally]":
        """Each batch is checked by its worker, which may have joined since the start."""
        call = _RemoteCall(play_if_matching, (FINGERPRINT, pickle.dumps(batch)))
        with self._asking():
            future: Future[Tally] = self._executor.submit(pickle.loads, pickle.dumps(call))
        return future

    def result(self, done: "Future[Tally]") -> Tally:
        if done.cancelled() or isinstance(done.exception(), CancelledError | OSError):
            self._threads()
        elif isinstance(done.exception(), _UNKNOWN_NAME) or not (done.exception() or done.result()):
            raise _other_version("A worker that has joined the cluster")
        return tally_of(done)

    def check(self) -> None:
        if monotonic() - self._polled < _POLL_SECONDS:
            return
        threads, self._polled = self._threads(), monotonic()
        if threads:
            self._staffed = self._polled
        elif self._polled - self._staffed >= _RESTART_SECONDS:
            raise WorkersFailed(f"The Dask cluster at {self._address} has lost its last worker.")

    def _threads(self) -> int:
        with self._asking():
            return sum(self._client.nthreads(callback_timeout=6 * _ANSWER_SECONDS).values())

    @contextmanager
    def _asking(self) -> Iterator[None]:
        # What Dask raises for a lost scheduler depends on how far it has got with closing.
        try:
            yield
        except Exception as problem:
            message = f"The Dask scheduler at {self._address} no longer answers."
            raise WorkersFailed(message) from problem


def _other_version(worker: str) -> WorkersFailed:
    return WorkersFailed(
        f"{worker} has another version of rulelang, or none. Install this one there, "
        "and start the worker again."
    )

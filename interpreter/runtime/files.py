"""Writes a file without ever spoiling what is there, or what another process is writing.

A writer of `NAME` holds the system's lock on `.rulelang-NAME.lock`, which ends with its process
however that ends, and drafts in `.rulelang-NAME.tmp`. So a draft whose lock is free is litter.
"""

import contextlib
import errno
import hashlib
import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PREFIX = ".rulelang-"
_LONGEST_NAME = 200
_PATIENCE = 0.3
"""Seconds to wait for a lock, which another process may have only to clear away litter."""
_PAUSES = (0.01, 0.05, 0.2)
"""Between tries. On Windows, a virus scanner keeps each new file open for a moment."""


class FileInUse(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(errno.EBUSY, "Another rulelang is writing to it", os.fspath(path))


class Claim:
    """The sole right to write a file, until it is released. Raises `FileInUse`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._lock: BaseFileLock | None = None
        self._take()

    def write(self, text: str) -> None:
        """The old file is replaced in one step, once the new one is whole. Raises `OSError`."""
        real = self._real
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(self.path))
        self._take()
        draft = _beside(real if self._lock else real.with_name(os.urandom(6).hex()), ".tmp")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                file.write(text.encode("utf-8", "backslashreplace"))
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):
                shutil.copymode(real, draft)
            _persist(lambda: draft.replace(real))
        except OSError as problem:
            raise OSError(problem.errno, problem.strerror, os.fspath(self.path)) from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()

    def remove(self) -> None:
        _persist(lambda: self.path.unlink(missing_ok=True))

    def release(self) -> None:
        if self._lock:
            _drop(self._lock)
            self._lock = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def _take(self) -> None:
        """Where no lock can be made, the file can seldom be written either, and `write` says so."""
        if self._lock or not os.path.isdir(self._real.parent):  # noqa: PTH112, which can raise
            return
        try:
            self._lock = _locked(_beside(self._real, ".lock"), _PATIENCE)
        except TimeoutError:
            raise FileInUse(self.path) from None
        except OSError:
            return
        with contextlib.suppress(OSError):
            _beside(self._real, ".tmp").unlink()
        _clear_litter(self._real.parent)


def replace_whole(path: Path, text: str) -> None:
    with Claim(path) as claim:
        claim.write(text)


def _beside(path: Path, suffix: str) -> Path:
    name = os.fsencode(path.name)
    stem = path.name if len(name) <= _LONGEST_NAME else hashlib.sha256(name).hexdigest()
    return path.parent / f"{_PREFIX}{stem}{suffix}"


def _locked(path: Path, patience: float) -> "BaseFileLock":
    from filelock import FileLock  # It is slow to import, and no first board needs it.

    lock = FileLock(path, thread_local=False)
    lock.acquire(patience)
    return lock


def _drop(lock: "BaseFileLock") -> None:
    """The file goes while it is still held. filelock does not take a lock on one that is gone."""
    with contextlib.suppress(OSError):
        Path(lock.lock_file).unlink()
    with contextlib.suppress(OSError):
        lock.release()


def _clear_litter(folder: Path) -> None:
    with contextlib.suppress(OSError):
        found = (path for path in folder.glob(f"{_PREFIX}*") if path.suffix in (".tmp", ".lock"))
        for path in {path.with_suffix(".lock") for path in found}:
            with contextlib.suppress(OSError):
                lock = _locked(path, 0)
                try:
                    path.with_suffix(".tmp").unlink(missing_ok=True)
                finally:
                    _drop(lock)


def _persist(attempt: Callable[[], object]) -> None:
    for pause in _PAUSES:
        with contextlib.suppress(OSError):
            attempt()
            return
        time.sleep(pause)
    attempt()

"""Writes a file without ever spoiling what is there."""

import contextlib
import errno
import os
import shutil
from pathlib import Path


def replace_whole(path: Path, text: str) -> None:
    """The old file is replaced in one step, once the new one is whole. Raises `OSError`."""
    real = Path(os.path.realpath(path))
    if real.exists() and not os.access(real, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = real.with_name(f".rulelang-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()

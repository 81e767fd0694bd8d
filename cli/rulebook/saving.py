"""Writes the page to a file, without ever spoiling what is there."""

import os
import shutil
from pathlib import Path

from rulelang.variants.sources import SUFFIX


def objection(path: Path) -> str:
    """Why the page must not be written there, if it must not."""
    real = Path(os.path.realpath(path))
    # Windows ignores dots and spaces at the end of a name.
    if any(name.lower().rstrip(". ").endswith(SUFFIX) for name in (path.name, real.name)):
        return f"`{path}` names a {SUFFIX} file, which is never overwritten. Try `rules.html`."
    if real.exists() and not real.is_file():
        return f"`{path}` is not a plain file. Give the page a name, such as `rules.html`."
    if not real.parent.is_dir():
        return f"There is no folder `{path.parent}`."
    return ""


def save(path: Path, html: str) -> None:
    """The old file is replaced only once the new one is whole."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".rulelang-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(html.encode("utf-8", "replace"))
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as problem:
        raise OSError(problem.errno, problem.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)

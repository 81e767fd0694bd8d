"""Tells whether two machines run the same rulelang. The version number alone cannot."""

import hashlib
import pickle
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path

from rulelang.interpreter.bots.selfplay import Tally
from rulelang.interpreter.studies.batches import play_batch

_MAPPED = ("interpreter", "cli", "rulesets")
"""In a checkout these lie beside the package's own folder."""


def _sources(package: str, skipped: tuple[str, ...] = ()) -> Iterator[tuple[str, bytes]]:
    folder = Path(import_module(package).__path__[0])
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.suffix in (".py", ".lark", ".rules") and name.parts[0] not in skipped:
            yield f"{package}/{name.as_posix()}", path.read_bytes().replace(b"\r\n", b"\n")


def _fingerprint() -> str:
    """Of all that decides a figure. A batch brings its own rules."""
    sources = sorted([*_sources("rulelang", _MAPPED), *_sources("rulelang.interpreter")])
    return hashlib.sha256(ascii((metadata.version("rulelang"), sources)).encode()).hexdigest()


FINGERPRINT = _fingerprint()
"""Taken on import, since a worker keeps running the old code after an upgrade."""


def matches(fingerprint: str) -> bool:
    return fingerprint == FINGERPRINT


def play_if_matching(fingerprint: str, batch: bytes) -> Tally | None:
    """The batch comes pickled, since another version might not be able to read it."""
    return play_batch(pickle.loads(batch)) if matches(fingerprint) else None

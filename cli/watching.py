"""Notices when the files that a ruleset was read from change on disk."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rulelang.diagnostics import Source, Span
from rulelang.model.words import FORMS
from rulelang.translating.places import path_of
from rulelang.variants.sources import SUFFIX, Disk

POLL_SECONDS = 0.2


class WatchedDisk:
    """The disk, noting each file that is asked for, be it there or not, as it was then."""

    def __init__(self, disk: Disk | None = None) -> None:
        self._disk = disk or Disk()
        self._read: dict[Path, object] = {}
        self._polled: dict[Path, object] = {}

    @property
    def paths(self) -> list[Path]:
        """Those of the ruleset files. Their translations are watched too."""
        return [path for path in self._read if path.name.lower().endswith(SUFFIX)]

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        if reference.lower().endswith(SUFFIX):
            path = Path(beside).parent / reference.replace("\\", "/")
            beside_it = (path_of(str(path), language) for language in FORMS)
            self._read = _stamps([path, *beside_it]) | self._read
        return self._disk.find(reference, beside, span)

    def has_changed(self) -> bool:
        """An editor may save in several steps, so a change counts once two polls agree."""
        before, self._polled = self._polled, _stamps(self._read)
        return before == self._polled != self._read


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
    return stamps

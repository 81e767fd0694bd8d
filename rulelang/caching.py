"""What is slow to make is kept in the user's own cache folder. Nothing here raises.

An entry may be code that will run. So it is read only if nobody else could have written it, and
only if its checksum, which covers its key, holds.
"""

import hashlib
import os
import re
import stat
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
from attrs import frozen

_CHECKSUM_SIZE = hashlib.sha256().digest_size
_OWN_NAME = re.compile(r"[0-9a-f]{64}(\.[0-9a-f]+)?")
"""Of an entry, or of a draft. No other file is ever removed."""
_MOST_ENTRIES = 1_000
_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH


@frozen
class Cache:
    """One subfolder. When it is full, the entries that were used longest ago go."""

    name: str
    most_bytes: int

    def read(self, key: bytes) -> bytes | None:
        with suppress(OSError, RuntimeError):
            path = self._folder() / _name(key)
            with open(path, "rb", opener=_open_plainly) as file:
                found = os.fstat(file.fileno())
                if not (stat.S_ISREG(found.st_mode) and _is_private(found, _OTHERS_WRITE)):
                    return None
                checksum = file.read(_CHECKSUM_SIZE)
                content = file.read(min(found.st_size, self.most_bytes))
            if checksum == _checksum(path, content):
                with suppress(OSError):
                    os.utime(path)
                return content
        return None

    def write(self, key: bytes, content: bytes) -> None:
        """An entry appears in one step, so any number of processes may read and write at once."""
        if _CHECKSUM_SIZE + len(content) > self.most_bytes:
            return
        with suppress(OSError, RuntimeError):
            path = self._folder(create=True) / _name(key)
            self._make_room(path.parent, _CHECKSUM_SIZE + len(content))
            draft = path.with_suffix(f".{os.urandom(8).hex()}")
            try:
                with open(draft, "xb", opener=_open_plainly) as file:
                    file.write(_checksum(path, content) + content)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)

    def _folder(self, *, create: bool = False) -> Path:
        root = _root()
        # Many systems give each user a group, and let it write to all that they make.
        for folder, forbidden in ((root, stat.S_IWOTH), (root / self.name, _OTHERS_WRITE)):
            if create:
                folder.mkdir(0o700, parents=True, exist_ok=True)
            if not _is_private(folder.stat(), forbidden):
                raise PermissionError(folder)
        return folder

    def _make_room(self, folder: Path, size: int) -> None:
        entries = []
        for name in filter(_OWN_NAME.fullmatch, os.listdir(folder)):  # noqa: PTH208, thrice as slow
            with suppress(OSError):
                found = os.lstat(f"{folder}/{name}")
                entries.append((found.st_mtime, found.st_size, name))
        for count, (_, more, name) in enumerate(sorted(entries, reverse=True), 2):
            size += more
            if size > self.most_bytes or count > _MOST_ENTRIES:
                with suppress(OSError):
                    (folder / name).unlink()


def _root() -> Path:
    chosen = os.environ.get("RULELANG_CACHE")
    root = Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("rulelang")
    # That turns away `off`. For a user without a home, it would lie wherever they happen to be.
    if not root.is_absolute():
        raise FileNotFoundError(root)
    return root


def _is_private(found: os.stat_result, forbidden: int) -> bool:
    if sys.platform == "win32":
        return True  # A mode says nothing there, and a user's profile is closed to others.
    return found.st_uid == os.geteuid() and not found.st_mode & forbidden


def _open_plainly(path: str, flags: int) -> int:
    """It follows no link, and does not wait for a pipe."""
    if sys.platform != "win32":
        flags |= os.O_NOFOLLOW | os.O_NONBLOCK
    return os.open(path, flags, 0o600)


def _name(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()

"""Keeps a game on disk: always in the user's data folder, and in a file of their own too."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.saves import Save

_FINISHED_KEPT = 20


def folder(*, finished: bool = False) -> Path:
    return platformdirs.user_data_path("rulelang") / ("finished" if finished else "unfinished")


def autosaves(*, finished: bool = False) -> list[Path]:
    """The latest first."""
    dated = []
    with contextlib.suppress(OSError):
        for path in folder(finished=finished).glob("*.json"):
            with contextlib.suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def readable(paths: list[Path]) -> Iterator[tuple[Path, Save]]:
    for path in paths:
        with contextlib.suppress(RulesetError):
            yield path, saves.read(path)


class Keeper:
    """A failure to save never stops a game. It is told once, and each action tries again."""

    def __init__(self, file: Path | None = None, resumed: tuple[Path, Save] | None = None) -> None:
        self.autosave = _autosave_of(*resumed) if resumed else None
        self.file = None if file and self.autosave and same_file(file, self.autosave) else file
        self._failures: dict[bool, str] = {}
        """By whether it was the autosave that failed."""
        self._untold: list[str] = []

    @property
    def file_failure(self) -> str:
        return self._failures.get(False, "")

    @property
    def safe_in(self) -> Path | None:
        """A file that holds the game as it now stands."""
        if self.file and not self.file_failure:
            return self.file
        return None if True in self._failures else self.autosave

    def keep(self, save: Save, *, finished: bool) -> None:
        if self.file:
            with self._trying(self.file, is_autosave=False):
                saves.write(self.file, save)
        path = folder(finished=finished) / (self.autosave.name if self.autosave else _name(save))
        with self._trying(path, is_autosave=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            saves.write(path, save)
            earlier, self.autosave = self.autosave, path
            old = autosaves(finished=True)[_FINISHED_KEPT:] if finished else []
            for stale in {earlier or path, *old} - {path}:
                with contextlib.suppress(OSError):
                    stale.unlink()

    def warnings(self) -> list[str]:
        """Those that have not been told yet."""
        untold, self._untold = self._untold, []
        return untold

    @contextlib.contextmanager
    def _trying(self, path: Path, *, is_autosave: bool) -> Iterator[None]:
        try:
            yield
            self._failures.pop(is_autosave, None)
        except OSError as problem:
            verb = "autosaved" if is_autosave else "saved"
            failure = f"The game cannot be {verb} to {path}: {problem.strerror or problem}."
            if is_autosave not in self._failures:
                self._untold.append(f"{failure} Play goes on, and an earlier save is unharmed.")
            self._failures[is_autosave] = failure


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


def _autosave_of(path: Path, save: Save) -> Path | None:
    """The autosave that a resumed game already has, so that it does not get a second one."""
    known = autosaves() + autosaves(finished=True)
    itself = next((other for other in known if same_file(other, path)), None)
    return itself or next((other for other, kept in readable(known[:10]) if kept == save), None)


def _name(save: Save) -> str:
    game = re.sub(r"\W+", "-", save.bundle.name.removesuffix(".rules"), flags=re.ASCII)
    parts = (game[-30:].strip("-"), time.strftime("%Y%m%d-%H%M"), os.urandom(3).hex())
    return "-".join(filter(None, parts)) + ".json"

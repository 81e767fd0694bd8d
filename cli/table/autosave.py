"""Keeps a game on disk: always in the user's data folder, and in a file of their own too."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from attrs import evolve

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.runtime import saves
from rulelang.interpreter.runtime.files import Claim, FileInUse
from rulelang.interpreter.runtime.saves import Save

_FINISHED_KEPT = 20
_TWINS_TRIED = 10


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


def same_file(a: Path, b: Path) -> bool:
    try:
        return a.samefile(b)
    except OSError:
        return False


def autosave_at(path: Path) -> Path | None:
    """The autosave that this path leads to, under its own name."""
    known = autosaves() + autosaves(finished=True)
    return next((other for other in known if same_file(path, other)), None)


def claim_twin(save: Save) -> Claim | None:
    """The autosave that a game from a file already has, so that it does not get a second one.

    The file is written first, so a kill may have left the autosave one action behind.
    """
    twins = save, evolve(save, actions=save.actions[:-1])
    for path, kept in readable((autosaves() + autosaves(finished=True))[:_TWINS_TRIED]):
        if kept in twins:
            with contextlib.suppress(FileInUse):
                claim = Claim(path)
                # Its last player may have moved and left since it was read.
                if (path, kept) in readable([path]):
                    return claim
                claim.release()
    return None


class Saver:
    """A failure to save never stops a game. It is told once, and each save tries again."""

    def __init__(self, file: Claim | None = None, autosave: Claim | None = None) -> None:
        self.is_closed = False
        self.file = file
        self.name = autosave.path.stem if autosave else ""
        """That of the autosave, from the first `save` on."""
        self._autosave = autosave
        self._failures: dict[bool, Phrase] = {}
        """By whether it was the autosave that failed."""
        self._untold: list[tuple[Phrase, ...]] = []

    @property
    def is_behind(self) -> bool:
        return bool(self._failures)

    @property
    def file_failure(self) -> Phrase | None:
        return self._failures.get(False)

    @property
    def safe_in(self) -> Path | None:
        """A file that holds the game as it was last saved."""
        if self.file and not self.file_failure:
            return self.file.path
        return self._autosave.path if self._autosave and True not in self._failures else None

    def save(self, save: Save, *, finished: bool) -> None:
        text = saves.as_text(save)
        if self.file:
            with self._trying(self.file.path, is_auto=False):
                self.file.write(text)
        self.name = self.name or _name(save)
        path = folder(finished=finished) / f"{self.name}.json"
        with self._trying(path, is_auto=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            if self._autosave and same_file(self._autosave.path.parent, path.parent):
                self._autosave.write(text)
            else:
                self._move_autosave(path, text)
            if finished:
                _clear_old_games()

    def warnings(self) -> list[tuple[Phrase, ...]]:
        """Those that have not been told yet."""
        untold, self._untold = self._untold, []
        return untold

    def close(self) -> None:
        self.is_closed = True
        for claim in filter(None, (self.file, self._autosave)):
            claim.release()

    def _move_autosave(self, path: Path, text: str) -> None:
        with contextlib.ExitStack() as on_failure:
            claim = on_failure.enter_context(Claim(path))
            claim.write(text)
            on_failure.pop_all()
        earlier, self._autosave = self._autosave, claim
        if earlier:
            with earlier, contextlib.suppress(OSError):
                earlier.remove()

    @contextlib.contextmanager
    def _trying(self, path: Path, *, is_auto: bool) -> Iterator[None]:
        try:
            yield
            self._failures.pop(is_auto, None)
        except OSError as problem:
            where, cause = str(path), str(problem.strerror or problem)
            failure = say("cannot-autosave" if is_auto else "cannot-save", path=where, cause=cause)
            if is_auto not in self._failures:
                self._untold.append((failure, say("play-goes-on")))
            self._failures[is_auto] = failure


def _clear_old_games() -> None:
    """One that somebody has open stays."""
    for path in autosaves(finished=True)[_FINISHED_KEPT:]:
        with contextlib.suppress(OSError), Claim(path) as claim:
            claim.remove()


def _name(save: Save) -> str:
    game = re.sub(r"\W+", "-", save.bundle.name.removesuffix(".rules"), flags=re.ASCII)
    parts = (game[-30:].strip("-"), time.strftime("%Y%m%d-%H%M"), os.urandom(3).hex())
    return "-".join(filter(None, parts))

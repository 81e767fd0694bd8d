"""Finds the files that a ruleset's name stands for, and their ancestors."""

import os
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Protocol

from attrs import field, frozen

from rulelang import limits
from rulelang.diagnostics import (
    Diagnostic,
    Label,
    RulesetError,
    Source,
    Span,
    error,
    nearest,
    suggest,
)
from rulelang.syntax.decoding import clean, decode
from rulelang.syntax.parser import parse
from rulelang.syntax.tree import File, Line

SUFFIX = ".rules"
_SAVED_AS_TEXT = "It has been saved as `{}`. Take the `.txt` off its name."


class Shelf(Protocol):
    """Somewhere that ruleset files come from."""

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        """The file that the file named `beside`, or the user if that is empty, refers to."""


@frozen
class Bundle:
    """The text of every file of a ruleset, so that it loads again without the disk."""

    name: str
    texts: tuple[tuple[str, str], ...]
    """Each file's name and text."""
    links: tuple[tuple[str, str, str], ...]
    """Each referring file, the reference as written there, and the name of the file it means."""
    folder: str = field(default="", eq=False)
    """Where the names of the user's files start from, if that is known."""

    @property
    def parts(self) -> list[str]:
        """The parts of its name. Splitting that again would depend on the disk."""
        return [written for referrer, written, _ in self.links if not referrer]

    def on_disk(self, name: str) -> str:
        """One of its files, by a name that holds in the present folder."""
        if self.folder in ("", _present_folder()) or not name.lower().endswith(SUFFIX):
            return name
        there = Path(self.folder, name)
        return str(there) if os.path.isfile(there) else name  # noqa: PTH113 (It never raises.)

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        texts = dict(self.texts)
        for referrer, written, name in self.links:
            if (referrer, written) == (beside, reference) and name in texts:
                return clean(name, texts[name])
        raise error("missing-file", f"The text of `{reference}` is not included.", span)


@frozen
class Disk:
    """The bundled rulesets and the user's files."""

    unsaved: Mapping[Path, str] = field(factory=dict)
    """An editor's text for some files, by their resolved paths."""
    _names: dict[Path, str] = field(factory=dict, init=False)

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        if not reference.lower().endswith(SUFFIX):
            return _bundled(reference, Path(beside).parent, span)
        path = Path(beside).parent / reference.replace("\\", "/")
        try:
            path = as_spelt_on_disk(path)
            real = path.resolve()
            # A file counts once, by whatever ways it is reached.
            name = self._names.setdefault(real, os.path.normpath(path))
            if real in self.unsaved:
                return clean(name, self.unsaved[real])
            if real.exists() and not real.is_file():
                raise error("missing-file", f"`{path}` is not a plain file.", span)
            with real.open("rb") as file:
                return decode(name, file.read(limits.FILE_BYTES + 1))
        except FileNotFoundError:
            hint = _meant_file(reference, path)
            raise error("missing-file", f"There is no file `{path}`.", span, hint) from None
        except (OSError, RuntimeError, ValueError) as problem:
            cause = getattr(problem, "strerror", None) or problem
            raise error("missing-file", f"`{path}` cannot be read: {cause}.", span) from None


def _present_folder() -> str:
    """Empty if it is gone, or if its name could not be saved as text."""
    with suppress(OSError):
        if (folder := str(Path.cwd())).isprintable():
            return folder
    return ""


def as_spelt_on_disk(path: Path) -> Path:
    """A Mac may store `é` as two characters, where a keyboard and a ruleset's text have one."""
    if str(path).isascii() or path.exists():
        return path
    folder, name = as_spelt_on_disk(path.parent), unicodedata.normalize("NFC", path.name)
    others = sorted(folder.iterdir()) if folder.is_dir() else []
    alike = (other for other in others if unicodedata.normalize("NFC", other.name) == name)
    return next(alike, folder / path.name)


@cache
def bundled() -> dict[str, Traversable]:
    """The bundled rulesets by name, each game's base first."""
    found = {
        f"{folder.name}/{file.name.removesuffix(SUFFIX)}": file
        for folder in resources.files("rulelang.rulesets").iterdir()
        if folder.is_dir()
        for file in folder.iterdir()
        if file.name.endswith(SUFFIX)
    }
    return {name: found[name] for name in sorted(found, key=lambda n: n.replace("/base", "/"))}


def _bundled(reference: str, folder: Path, span: Span | None) -> Source:
    name = reference if "/" in reference else f"{reference}/base"
    if name not in bundled():
        message = f"There is no bundled ruleset `{reference}`."
        hint = _meant_ruleset(reference, folder, in_file=span is not None)
        raise error("unknown-ruleset", message, span, hint)
    return _as_bundled(name)


def _meant_file(reference: str, path: Path) -> str:
    names = sorted(other.name for other in path.parent.glob(f"*{SUFFIX}*"))
    if f"{path.name}.txt" in names:
        return _SAVED_AS_TEXT.format(f"{path.name}.txt")
    if stem := nearest(path.stem, (name.removesuffix(SUFFIX) for name in names)):
        return f"Did you mean `{reference.removesuffix(path.name)}{stem}{SUFFIX}`?"
    return "Check its name and its folder."


def _meant_ruleset(reference: str, folder: Path, *, in_file: bool) -> str:
    file = reference + SUFFIX
    if os.path.isfile(folder / file):  # noqa: PTH113 (Unlike Path's, it never raises.)
        return f'Did you mean `"{file}"`?' if in_file else f"Did you mean `{file}`?"
    for saved in (f"{file}.txt", reference):
        if saved.lower().endswith(f"{SUFFIX}.txt") and os.path.isfile(folder / saved):  # noqa: PTH113
            return _SAVED_AS_TEXT.format(saved)
    if variant := next((name for name in bundled() if name.endswith(f"/{reference}")), None):
        return f"Did you mean `{variant}`?"
    names = [*bundled(), *(known.split("/")[0] for known in bundled())]
    advice = f"`rulelang list` shows them. The name of a file of your own ends in {SUFFIX}"
    return suggest(reference, names, advice + (", and goes in quotes." if in_file else "."))


class Family:
    """The files of a ruleset, ancestors first, each once."""

    def __init__(self, name: str, shelf: Shelf, problems: list[Diagnostic]) -> None:
        self.files: list[File] = []
        self.ancestors: dict[str, set[str]] = {}
        self._shelf = shelf
        self._problems = problems
        self._links: list[tuple[str, str, str]] = []
        known = shelf.parts if isinstance(shelf, Bundle) else []
        parts = known if known and "+".join(known) == name else _stacked(name)
        self.tops = [self._visit(part, None, []) for part in parts]
        texts = tuple((file.source.name, file.source.text) for file in self.files)
        folder = shelf.folder if isinstance(shelf, Bundle) else _present_folder()
        has_own = any(file not in bundled() for file, _ in texts)
        self.bundle = Bundle(name, texts, tuple(self._links), folder if has_own else "")

    def _visit(self, reference: str, span: Span | None, chain: list[Span]) -> str:
        beside = span.source.name if span else ""
        chain = [*chain, span] if span else chain
        try:
            source = self._shelf.find(reference, beside, span)
        except RulesetError as failure:
            raise _with_chain(failure.diagnostics[0], chain) from None
        self._links.append((beside, reference, source.name))
        names = [link.source.name for link in chain]
        if source.name in names:
            circle = " → ".join([*names[names.index(source.name) :], source.name])
            message = f"These files extend each other in a circle: {circle}."
            hint = "Take one of the `extends` out."
            raise _with_chain(Diagnostic("circular-extends", message, span, hint), chain)
        if source.name not in self.ancestors:
            self._add(source, span, chain)
        return source.name

    def _add(self, source: Source, span: Span | None, chain: list[Span]) -> None:
        if len(self.ancestors) >= limits.FILES:
            raise error("too-large", f"A ruleset can stack at most {limits.FILES} files.", span)
        ancestors = self.ancestors[source.name] = set()
        file = _parsed(source, self._problems)
        for line in file.lines:
            for parent in line.all("parent"):
                name = self._visit(parent_name(parent), parent.span, chain)
                ancestors |= {name, *self.ancestors[name]}
        self.files.append(file)


def _parsed(source: Source, problems: list[Diagnostic]) -> File:
    """The bundled files are kept, since each variant reads its base again."""
    if source.name in bundled() and source == _as_bundled(source.name):
        return _parsed_as_bundled(source.name)
    return parse(source, problems)


@cache
def _as_bundled(name: str) -> Source:
    return decode(name, bundled()[name].read_bytes())


@cache
def _parsed_as_bundled(name: str) -> File:
    problems: list[Diagnostic] = []
    file = parse(_as_bundled(name), problems)
    if problems:
        raise RulesetError(*problems)
    return file


def parent_name(parent: Line) -> str:
    """The ruleset that one part of an `extends` line names."""
    return parent.said("file") or "/".join(word.text for word in parent.words)


def _stacked(name: str) -> list[str]:
    """The parts of `a+b`. A `+` in a file's own name or folder does not split it."""
    parts: list[str] = []
    pieces = name.split("+")
    while pieces:
        ends = [n for n, piece in enumerate(pieces, 1) if piece.lower().endswith(SUFFIX)]
        game = pieces[0].split("/")[0]
        known = any(other.startswith(f"{game}/") for other in bundled())
        whole = ends and (not known or os.path.exists("+".join(pieces[: ends[0]])))  # noqa: PTH110
        length = ends[0] if whole else 1
        parts.append("+".join(pieces[:length]))
        del pieces[:length]
    return parts


def _with_chain(problem: Diagnostic, chain: list[Span]) -> RulesetError:
    labels = tuple(Label(span, "reached from here") for span in chain if span != problem.span)
    return RulesetError(
        Diagnostic(problem.code, problem.message, problem.span, problem.hint, labels)
    )

"""Every use of a name, and what it takes to give it another."""

from collections.abc import Sequence

from rulelang.diagnostics import Span
from rulelang.editing.index import Index, Meaning
from rulelang.syntax.grammar import RESERVED
from rulelang.syntax.tokens import scan
from rulelang.variants.sources import SUFFIX


class CannotRename(Exception):
    """Its text says why, to the author."""


def references(indexes: Sequence[Index], meaning: Meaning) -> list[Span]:
    """The words that mean the same in these files, declarations included, each once."""
    found = (
        span
        for index in indexes
        for span, other in index.words()
        if (other.name, other.origin) == (meaning.name, meaning.origin)
        and (meaning.origin or other.kind == meaning.kind)
    )
    return list(dict.fromkeys(found))


def require_own(meaning: Meaning) -> None:
    """Raises `CannotRename` unless a file of the author's gave the name."""
    if meaning.origin is None or meaning.origin.text != meaning.name:
        raise CannotRename(f"`{meaning.name}` is not a name that a file of yours declares.")
    if not (file := meaning.origin.source.name).lower().endswith(SUFFIX):
        raise CannotRename(f"`{meaning.name}` comes from {file}, which cannot be changed.")


def renamed(indexes: Sequence[Index], meaning: Meaning, name: str) -> list[Span]:
    """The words to replace. Raises `CannotRename` if that could change what a file means."""
    require_own(meaning)
    if [(t.kind, t.text) for t in scan(name, 0, len(name))] != [("NAME", name)] or name in RESERVED:
        raise CannotRename(f"`{name}` cannot be a name.")
    spans = references(indexes, meaning)
    touched = [index for index in indexes if any(s.source.name in index.files for s in spans)]
    for index in touched:
        if index.file.guessed:
            raise CannotRename(f"First mend the mistake at {index.file.guessed[0]}.")
        if name != meaning.name and name in {*index.symbols, *(m.name for _, m in index.words())}:
            raise CannotRename(f"`{name}` is in use already.")
    return spans

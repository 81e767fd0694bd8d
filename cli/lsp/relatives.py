"""Finds the files that may use a name."""

from contextlib import suppress
from pathlib import Path

from rulelang.cli.lsp.documents import Documents
from rulelang.diagnostics import RulesetError, Span
from rulelang.editing.index import Index
from rulelang.variants.sources import SUFFIX


def relatives(documents: Documents, word: Span, name: str) -> list[Index]:
    """Of the open files, those beside the word's and all that these extend, each with the name."""
    beside = sorted(Path(word.source.name).parent.glob(f"*{SUFFIX}"))
    files = [word.source.name, *map(documents.name, documents.open), *map(str, beside)]
    found: dict[str, Index] = {}
    for file in files:
        with suppress(RulesetError):
            source = documents.shelf.find(file, "", None)
            if source.name not in found and name in source.text:
                found[source.name] = Index(file, documents.shelf)
                files += found[source.name].files
    return list(found.values())

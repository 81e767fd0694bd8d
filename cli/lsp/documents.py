"""Turns the editor's places into the language's, and back.

The language counts the characters of tidied text. An editor counts UTF-16 units, unless it asks
otherwise, of the text as it was typed.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import Workspace

from rulelang.checking.definitions import PRELUDE, PRELUDE_FILE
from rulelang.cli.watching import WatchedDisk
from rulelang.diagnostics import Source, Span
from rulelang.syntax.decoding import tidy
from rulelang.variants.sources import SUFFIX, Disk, bundled

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Document:
    def __init__(self, uri: str, text: str, encoding: str) -> None:
        self.uri = uri
        self.lines = re.split(r"\r\n|\r|\n", text)
        self._codec, self._unit = _CODECS[encoding]
        self._starts = [0, *accumulate(len(tidy(line + "\n")) for line in self.lines[:-1])]
        self._is_tidy = [tidy(line) == line for line in self.lines]

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._position(span.start), self._position(span.end))

    def offset(self, position: lsp.Position) -> int:
        number = min(position.line, len(self.lines) - 1)
        units = self._encoded(self.lines[number])[: position.character * self._unit]
        return self._starts[number] + len(tidy(units.decode(self._codec, "ignore")))

    def _position(self, offset: int) -> lsp.Position:
        number = bisect_right(self._starts, offset) - 1
        line, column = self.lines[number], offset - self._starts[number]
        if not self._is_tidy[number]:
            # Of the beginnings that tidy to this length, the longest has every accent in it.
            lengths = range(len(line) + 1)
            column = bisect_right(lengths, column, key=lambda n: len(tidy(line[:n]))) - 1
        return lsp.Position(number, len(self._encoded(line[:column])) // self._unit)

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._codec, "surrogatepass")


class Documents:
    """The editor's open files at one moment."""

    def __init__(self, workspace: Workspace) -> None:
        kind = workspace.position_encoding or "utf-16"
        self._encoding = kind.value if isinstance(kind, lsp.PositionEncodingKind) else kind
        self.open = {
            document.uri: Document(document.uri, document.source, self._encoding)
            for document in workspace.text_documents.values()
        }
        self._by_path = {_path(uri): document for uri, document in self.open.items()}
        unsaved = {path: "\n".join(d.lines) for path, d in self._by_path.items()}
        self.shelf = WatchedDisk(Disk(unsaved))

    @staticmethod
    def name(uri: str) -> str:
        """What the language calls an open file."""
        return str(_path(uri))

    def of(self, source: Source) -> Document:
        file = PRELUDE_FILE if source.name == PRELUDE else bundled().get(source.name)
        path = Path(str(file or source.name)).resolve()
        # A bundled ruleset is read from the disk even while it is open.
        if file is None and path in self._by_path:
            return self._by_path[path]
        return Document(from_fs_path(str(path)) or "", source.text, self._encoding)

    def is_exact(self, source: Source) -> bool:
        """Whether places in it can be edited. A closed file is known only as it was tidied."""
        path = Path(source.name).resolve()
        try:
            return path in self._by_path or path.read_text(encoding="utf-8-sig") == source.text
        except (OSError, UnicodeError):
            return False

    def location(self, span: Span) -> lsp.Location:
        document = self.of(span.source)
        return lsp.Location(document.uri, document.range(span))


def _path(uri: str) -> Path:
    """A file that has not been saved yet is taken to lie in the working folder."""
    name = to_fs_path(uri) if uri.startswith("file:") else None
    name = name or re.sub(r"\W", "_", uri)
    return Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX).resolve()

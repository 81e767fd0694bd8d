"""A file's outline: its declarations, with the cards and questions within them."""

from collections.abc import Iterator

from attrs import frozen

from rulelang.diagnostics import Span
from rulelang.syntax.tree import File, Line

_NAMELESS = ("game", "about", "extends", "kit")
_INNER = ("card", "layout", "with", "may", "pick")


@frozen
class Heading:
    name: str
    kind: str
    """Its verb."""
    sentence: str
    span: Span
    extent: Span
    inner: tuple["Heading", ...]


def contents(file: File) -> list[Heading]:
    return [_heading(line) for line in file.lines if line.verb not in _NAMELESS]


def _heading(line: Line) -> Heading:
    named = line.all("sentence")[0] if line.verb == "example" else line
    word = line.value.word if line.verb == "pick" else named.name
    sentence = line.sentence if named is line else ""
    kind = line.verb.removeprefix("amend_")
    return Heading(word.text.strip() or kind, kind, sentence, word.span, line.extent, (*_in(line),))


def _in(line: Line) -> Iterator[Heading]:
    for inner in line.body:
        yield from [_heading(inner)] if inner.verb in _INNER else _in(inner)

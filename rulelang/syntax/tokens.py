"""Splits text into words, numbers, tiles, quoted texts and signs."""

import re
from typing import NamedTuple

LINE = re.compile(r"^([ \t]*+)(.+)$", re.MULTILINE)
_CLOSERS = '"“”‟″»«'
_TOKEN = re.compile(
    rf"""
      (?P<comment>\#.*)
    | (?P<NUMBER>[0-9]+(?!\w))
    | (?P<NAME>[^\W\d][\w\u0300-\u036f\u0900-\u0dff]*)
    | (?P<PLACE>@\w+)
    | (?P<TEXT>"[^"\n]*"|[„{_CLOSERS}][^{_CLOSERS}\n]*[{_CLOSERS}])
    | (?P<unclosed>[„{_CLOSERS}].*)
    | (?P<sign>\.\.|//|[-+=!<>]=|[-+*/%=<>()\[\],:.])
    | (?P<stray>\w+|\S)
    """,
    re.VERBOSE,
)
_CELL = re.compile(r"(?P<comment>\#.*)|(?P<cell>[^\s\#]+)")


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


def scan(text: str, start: int, end: int) -> list[Token]:
    """The tokens of one line, its comment included. A line that begins with `|` is a map row."""
    row = text.startswith("|", start)
    found = (_CELL if row else _TOKEN).finditer(text, start + row, end)
    tokens = [Token(match.lastgroup or "", match[0], *match.span()) for match in found]
    return [Token("row", "|", start, start + 1), *tokens] if row else tokens


def words_of(text: str, start: int, end: int) -> list[Token]:
    """The same, without the comment."""
    return [token for token in scan(text, start, end) if token.kind != "comment"]

"""Finds the lines of a file, and which of them are indented under which.

Each line is then parsed by itself, so a mistake in one cannot hide a mistake in another.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import Factory, define

from rulelang import limits
from rulelang.diagnostics import Diagnostic, RulesetError, Source, Span, error
from rulelang.syntax.tables import table_after
from rulelang.syntax.tokens import LINE, Token, words_of

_GOES_ON = frozenset([",", "and", "or", "+", "-", "*", "=", "if", "else"])


class Row(NamedTuple):
    """A line of the file that holds more than a comment."""

    indent: str
    tokens: tuple[Token, ...]

    def span(self, source: Source) -> Span:
        return Span(source, self.tokens[0].start, self.tokens[-1].end)


@define
class Entry:
    """A line, with any lines that continue it, and the block under it."""

    indent: str
    tokens: list[Token]
    block: list["Entry"] = Factory(list)

    @property
    def end(self) -> int:
        return self.block[-1].end if self.block else self.tokens[-1].end

    def span(self, source: Source) -> Span:
        return Span(source, self.tokens[0].start, self.tokens[-1].end)


def read_rows(source: Source) -> list[Row]:
    rows, read = [], 0
    for line in LINE.finditer(source.text):
        if line.start() >= read and (tokens := words_of(source.text, *line.span(2))):
            if table := table_after(source.text, tokens, line[1]):
                tokens.append(table)
                read = table.end
            rows.append(Row(line[1], tuple(tokens)))
    return rows


def outline(source: Source, rows: Sequence[Row], problems: list[Diagnostic]) -> list[Entry]:
    top: list[Entry] = []
    above: list[Entry] = []
    for entry in _entries(rows):
        while above and not _deeper(entry.indent, above[-1].indent):
            above.pop()
        siblings = above[-1].block if above else top
        if siblings and entry.indent != siblings[-1].indent and above:
            problems.append(_misaligned(entry, siblings[-1], source))
        elif above and not entry.indent.startswith(above[-1].indent):
            problems.append(_misaligned(entry, above[-1], source))
        if len(above) >= limits.NESTING:
            raise too_deep(entry.span(source))
        siblings.append(entry)
        above.append(entry)
    return top


def _entries(rows: Sequence[Row]) -> Iterator[Entry]:
    entry = None
    brackets = 0
    for indent, tokens in rows:
        if entry and _continues(entry, brackets, indent, tokens[0]):
            entry.tokens += tokens
        else:
            if entry:
                yield entry
            entry, brackets = Entry(indent, list(tokens)), 0
        signs = [token.text for token in tokens if token.kind == "sign"]
        brackets += sum((sign in "([") - (sign in ")]") for sign in signs)
    if entry:
        yield entry


def _continues(entry: Entry, brackets: int, indent: str, first: Token) -> bool:
    last = entry.tokens[-1]
    if last.text == ":" or last.kind in ("cell", "unclosed"):
        return False
    if brackets > 0 and first.text in (")", "]"):
        return True
    return _deeper(indent, entry.indent) and (brackets > 0 or last.text in _GOES_ON)


def depth(indent: str) -> int:
    return len(indent.expandtabs(4))


def mixed(indent: str, other: str) -> bool:
    """Whether it depends on the width of a tab which of the two is deeper."""
    return not (indent.startswith(other) or other.startswith(indent))


def mixed_indent(span: Span) -> Diagnostic:
    message = "Tabs and spaces are mixed here, so the depth of this line is unclear."
    return Diagnostic("mixed-indent", message, span, "Indent with spaces only.")


def too_deep(span: Span) -> RulesetError:
    message = f"This line is nested more than {limits.NESTING} deep, which is the limit."
    return error("too-deep", message, span, "Move a part of it into a `do` of its own.")


def _deeper(indent: str, outer: str) -> bool:
    return depth(indent) > depth(outer)


def _misaligned(entry: Entry, other: Entry, source: Source) -> Diagnostic:
    span = entry.span(source)
    if mixed(entry.indent, other.indent):
        return mixed_indent(span)
    message = f"This line does not line up with line {other.span(source).line}."
    return Diagnostic("bad-indent", message, span, "Indent the lines of one block equally.")

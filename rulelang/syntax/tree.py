"""The syntax tree. Its kinds of line and of expression are named by grammar.lark."""

from collections.abc import Iterator

from attrs import frozen

from rulelang import limits
from rulelang.diagnostics import Source, Span


@frozen
class Word:
    """A name, a map cell, or a quoted text without its quotes."""

    text: str
    span: Span


@frozen
class ParsedExpr:
    op: str
    span: Span
    args: tuple["ParsedExpr", ...] = ()
    words: tuple[Word, ...] = ()

    @property
    def word(self) -> Word:
        return self.words[0]


@frozen
class Line:
    """A declaration, a clause or a statement, or a labelled part of one, such as `by walk`."""

    verb: str
    span: Span
    words: tuple[Word, ...] = ()
    values: tuple[ParsedExpr, ...] = ()
    parts: tuple["Line", ...] = ()
    body: tuple["Line", ...] = ()
    end: int = 0
    """Where the block under this line ends."""

    @property
    def name(self) -> Word:
        """`board`, `players` and `hint` are their own names."""
        if self.verb in ("board", "amend_board", "players", "hint"):
            return Word(self.verb.removeprefix("amend_"), self.span)
        return self.words[0]

    @property
    def value(self) -> ParsedExpr:
        return self.values[0]

    @property
    def sentence(self) -> str:
        return self.said("sentence")

    @property
    def extent(self) -> Span:
        """The line with its block."""
        return Span(self.span.source, self.span.start, max(self.end, self.span.end))

    def all(self, label: str) -> list["Line"]:
        return [part for part in self.parts if part.verb == label]

    def part(self, label: str) -> "Line | None":
        return next((part for part in self.parts if part.verb == label), None)

    def said(self, label: str) -> str:
        """The word or text of a part, or nothing."""
        part = self.part(label)
        return part.name.text if part else ""

    def expressions(self) -> Iterator[ParsedExpr]:
        """Its own values and all within them, outer ones first."""
        pending = list(self.values)
        while pending:
            yield (expr := pending.pop())
            pending += expr.args

    def walk(self) -> Iterator["Line"]:
        yield self
        for line in (*self.parts, *self.body):
            yield from line.walk()


@frozen
class File:
    source: Source
    lines: tuple[Line, ...]
    doubtful: frozenset[str]
    """Names that a line with a syntax error may have declared. Their uses are not reported."""
    guessed: tuple[Span, ...]
    """Lines with a syntax error. Whatever else seems wrong in them may be a wrong guess."""


def whole(digits: Word) -> int:
    """A number as written. An enormous one is cut to just past the limit."""
    return min(int(digits.text.lstrip("0")[:12] or 0), limits.NUMBER + 1)

"""Sorts the text of a file into the token types of the Language Server Protocol."""

from collections.abc import Iterator

from rulelang.diagnostics import Span
from rulelang.editing.index import Index
from rulelang.syntax.grammar import keywords
from rulelang.syntax.tokens import LINE, Token, scan

_OF_TOKENS = {
    "comment": "comment",
    "TEXT": "string",
    "unclosed": "string",
    "NUMBER": "number",
    "PLACE": "number",
    "cell": "string",
}
_OF_MEANINGS = {
    "keyword": "keyword",
    "event": "event",
    "file": "namespace",
    **dict.fromkeys(("local", "question"), "parameter"),
    **dict.fromkeys(("field", "face"), "property"),
    "enum": "enum",
    **dict.fromkeys(("rule", "always"), "class"),
    **dict.fromkeys(("tile", "piece"), "type"),
    **dict.fromkeys(("move", "procedure"), "method"),
    **dict.fromkeys(("let", "call"), "function"),
    **dict.fromkeys(("player", "member", "card", "item", "layout"), "enumMember"),
}
COLOURS = tuple(dict.fromkeys([*_OF_TOKENS.values(), *_OF_MEANINGS.values(), "variable"]))


def colours(index: Index) -> Iterator[tuple[Span, str]]:
    """From the top down. A name that means nothing gets no colour, and so stands out."""
    source, reserved = index.source, keywords()
    named = {}
    for span, meaning in index.words():
        for token in scan(source.text, span.start, span.end):
            named[token.start] = _OF_MEANINGS.get(meaning.kind, "variable")
    for token in _tokens(index):
        colour = _OF_TOKENS.get(token.kind)
        if token.kind == "NAME":
            colour = named.get(token.start, "keyword" if token.text in reserved else None)
        if colour:
            yield Span(source, token.start, token.end), colour


def _tokens(index: Index) -> Iterator[Token]:
    """The text of a `say` is cut up, so that the values in its braces have their own."""
    text = index.source.text
    sayings = (inner for line in index.file.lines for inner in line.walk() if inner.verb == "say")
    holes = {saying.name.span.start: saying.values for saying in sayings}
    tables = (table for line in index.file.lines for table in line.all("table"))
    rows = {text.rfind("\n", 0, row.span.start) + 1 for table in tables for row in table.body}
    for line in LINE.finditer(text):
        if line.start() in rows:
            yield Token("cell", line[2], *line.span(2))
            continue
        for token in scan(text, *line.span(2)):
            start = token.start
            for hole in holes.get(token.start, ()):
                yield Token("TEXT", text[start : hole.span.start], start, hole.span.start)
                yield from scan(text, hole.span.start, hole.span.end)
                start = hole.span.end
            yield Token(token.kind, text[start : token.end], start, token.end)

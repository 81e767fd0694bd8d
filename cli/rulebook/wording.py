"""Puts phrases into words for the page: the rulebook's own, and the narrator's."""

from collections.abc import Iterator
from itertools import groupby

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.languages.speaker import Speaker


def words(*phrases: Phrase, symbols: Symbols | None = None) -> str:
    """`symbols` is for phrases that speak of players. In print, theirs are proper names."""
    names = {seat: capital(symbols.called(seat)) for seat in symbols.owners} if symbols else {}
    return Speaker("en", names).plain(phrases)


def emphasised(phrase: Phrase) -> Iterator[Content]:
    """With its strong words in bold."""
    for role, parts in groupby(Speaker().inlines(phrase), lambda part: part.role):
        text = "".join(part.text for part in parts)
        yield tag("b", text) if role == "strong" else text

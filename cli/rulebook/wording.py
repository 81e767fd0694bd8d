"""Puts phrases into words for the page: the rulebook's own, and the narrator's."""

from collections.abc import Iterator
from itertools import groupby

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import english
from rulelang.cli.table import english as table_english
from rulelang.cli.table.phrases import Phrase
from rulelang.cli.table.wording import inlines, plain

CATALOGUE = table_english.CATALOGUE | english.CATALOGUE


def words(*phrases: Phrase, symbols: Symbols | None = None) -> str:
    """`symbols` is for phrases that speak of players. In print, theirs are proper names."""
    names = {seat: capital(symbols.called(seat)) for seat in symbols.owners} if symbols else {}
    return plain(phrases, names, CATALOGUE)


def emphasised(phrase: Phrase) -> Iterator[Content]:
    """With its strong words in bold."""
    for role, parts in groupby(inlines(phrase, {}, CATALOGUE), lambda part: part.role):
        text = "".join(part.text for part in parts)
        yield tag("b", text) if role == "strong" else text

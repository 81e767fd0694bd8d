"""Puts phrases into words for the page: the rulebook's own, and the narrator's."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.rulebook import english
from rulelang.cli.table import english as table_english
from rulelang.cli.table.phrases import Phrase
from rulelang.cli.table.wording import inlines, plain

CATALOGUE = table_english.CATALOGUE | english.CATALOGUE


def words(*phrases: Phrase, players: Iterable[str] = ()) -> str:
    """`players` are the colours that the phrases may speak of. In print they are proper names."""
    return plain(phrases, {player: capital(player) for player in players}, CATALOGUE)


def emphasised(phrase: Phrase) -> Iterator[Content]:
    """With its strong words in bold."""
    for role, parts in groupby(inlines(phrase, {}, CATALOGUE), lambda part: part.role):
        text = "".join(part.text for part in parts)
        yield tag("b", text) if role == "strong" else text

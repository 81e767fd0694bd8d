"""Says what a pack holds, for those who use cards of their own or look a card up."""

from collections.abc import Iterator, Sequence
from math import prod
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg.markup import tag
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.packs import Pack
from rulelang.cli.rulebook.wording import emphasised
from rulelang.cli.table.naming import spoken_value
from rulelang.describing.rulebook import Rulebook
from rulelang.interpreter.runtime.position import Piece
from rulelang.model.ruleset import Ruleset

Rows = dict[tuple[object, ...], int]
"""How many copies there are of each face, in one set."""


def pack_lists(
    speaker: Speaker, ruleset: Ruleset, book: Rulebook, packs: Sequence[Pack]
) -> Iterator[Element]:
    """Row by row if the ruleset has a table, and otherwise the values of each face."""
    tables = {entry.name for entry in book.of_kind("piece") if entry.line.part("table")}
    dominoes = {kind for pack in packs if pack.shape == "domino" for kind in pack.kinds}
    copies = [each for pack in packs for each in pack.copies]
    for kind in ruleset.piece_kinds:
        names = [name for name, _ in kind.faces]
        rows = _rows([each for each in copies if each[0].kind == kind.name], names)
        if names and rows:
            if kind.name in tables:
                listed = _table(speaker, ruleset, names, rows)
            else:
                phrases = _values(ruleset, names, rows, are_dominoes=kind.name in dominoes)
                listed = tag(
                    "ul.notes", (tag("li", emphasised(speaker, phrase)) for phrase in phrases)
                )
            yield tag("div.deck", tag("h3", capital(ruleset.called(kind.name))), listed)


def _rows(copies: Sequence[tuple[Piece, int]], names: Sequence[str]) -> Rows:
    return {tuple(piece.face[name] for name in names): count for piece, count in copies}


def _table(speaker: Speaker, ruleset: Ruleset, names: Sequence[str], rows: Rows) -> Element:
    def cell(name: str, value: object) -> str:
        text = speaker.plain(say("box-count", count=_spoken(ruleset, name, value)))
        return "" if value is None else text

    headings = [
        *(capital(ruleset.called(name)) for name in names),
        speaker.plain(say("box-how-many")),
    ]
    body = ([*map(cell, names, row), str(count)] for row, count in rows.items())
    return tag(
        "table",
        tag("thead", tag("tr", (tag("th", heading) for heading in headings))),
        tag("tbody", (tag("tr", (tag("td", text) for text in row)) for row in body)),
    )


def _values(
    ruleset: Ruleset, names: Sequence[str], rows: Rows, *, are_dominoes: bool
) -> Iterator[Phrase]:
    columns = [[*dict.fromkeys(column)] for column in zip(*rows, strict=True)]
    listed = {n: _listed(ruleset, n, column) for n, column in zip(names, columns, strict=True)}
    count = max(rows.values())
    if are_dominoes:
        yield say("box-pairs", count=count, values=listed[names[0]])
        return
    for name, values in listed.items():
        yield say("box-face", name=capital(ruleset.called(name)), values=values)
    if len(rows) < prod(map(len, columns)):
        yield say("box-some-mixes", count=len(rows))
    else:
        yield say("box-of-each-mix" if names[1:] else "box-of-each", count=count)


def _listed(ruleset: Ruleset, name: str, values: Sequence[object]) -> list[Argument]:
    numbers = [value for value in values if type(value) is int]
    if numbers[2:] and values == [*range(numbers[0], numbers[0] + len(values))]:
        return [say("book-range", low=numbers[0], high=numbers[-1])]
    return [_spoken(ruleset, name, value) for value in values]


def _spoken(ruleset: Ruleset, name: str, value: object) -> Argument:
    return spoken_value(ruleset, ruleset.faces[name], value)

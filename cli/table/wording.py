"""Puts a phrase into words, by the catalogue. `english.py` describes the placeholders."""

from collections.abc import Iterable, Mapping, Sequence
from string import Formatter
from typing import Literal

from attrs import evolve, frozen

from rulelang.cli.drawing.names import spoken
from rulelang.cli.table.english import CATALOGUE, SEPARATORS, ordinal, plural, so_many
from rulelang.cli.table.phrases import Argument, Phrase, say

Catalogue = Mapping[str, str | tuple[str, str]]

_MOST_LISTED = 6


@frozen
class Inline:
    """Some words, with the part that they play, so that a front end can style them."""

    text: str
    role: Literal["", "player", "strong", "quote", "aside", "die"] = ""
    player: str = ""
    ink: str = ""
    """The colour of a card's face, as `#rrggbb`."""


def inlines(
    phrase: Phrase, names: Mapping[str, str], catalogue: Catalogue = CATALOGUE
) -> list[Inline]:
    """`names` has what the players are called. One that it lacks goes by its colour."""
    arguments, entry = dict(phrase.arguments), catalogue[phrase.key]
    text = entry if isinstance(entry, str) else entry[arguments["count"] != 1]
    found = []
    for literal, name, filters, _ in Formatter().parse(text):
        found += [Inline(literal)] if literal else []
        if name:
            given = arguments[name]
            items = [
                _item(one, names, catalogue)
                for one in (given if isinstance(given, tuple) else [given])
            ]
            for step in (filters or "").split():
                items = _filtered(step, items, arguments, names)
            found += _joined(items, ", ")
    return found


def plain(
    phrases: Phrase | Iterable[Phrase],
    names: Mapping[str, str] | None = None,
    catalogue: Catalogue = CATALOGUE,
) -> str:
    """Several sentences make a paragraph."""
    each = [phrases] if isinstance(phrases, Phrase) else phrases
    parts = (inlines(one, names or {}, catalogue) for one in each)
    return " ".join("".join(part.text for part in one) for one in parts)


def _item(argument: Argument, names: Mapping[str, str], catalogue: Catalogue) -> list[Inline]:
    return (
        inlines(argument, names, catalogue)
        if isinstance(argument, Phrase)
        else [Inline(str(argument))]
    )


def _filtered(
    step: str,
    items: list[list[Inline]],
    arguments: Mapping[str, Argument],
    names: Mapping[str, str],
) -> list[list[Inline]]:
    match step:
        case "few" if (more := len(items) - _MOST_LISTED) > 1:
            return [*items[:_MOST_LISTED], inlines(say("more", count=more), names)]
        case "and" | "or" if len(items) > 1:
            return [[*_joined(items[:-1], ", "), Inline(f" {step} "), *items[-1]]]
        case "few" | "and" | "or":
            return items
        case "capital" if items and items[0]:
            (first, *rest), *others = items
            text = first.text if first.role == "player" else first.text[:1].upper() + first.text[1:]
            return [[evolve(first, text=text), *rest], *others]
        case _ if step in SEPARATORS:
            return [_joined(items, SEPARATORS[step])]
    return [[_changed(step, part, arguments, names) for part in item] for item in items]


def _changed(
    step: str, part: Inline, arguments: Mapping[str, Argument], names: Mapping[str, str]
) -> Inline:
    match step:
        case "player":
            return Inline(names.get(part.text) or part.text, "player", part.text)
        case "strong" | "quote" | "aside" | "die":
            return part if part.role else evolve(part, role=step)
        case "inked":
            return evolve(part, role="strong", ink=str(arguments.get("ink", "")))
        case "name":
            return evolve(part, text=spoken(part.text))
        case "plural":
            return evolve(part, text=plural(part.text))
        case "ordinal":
            return evolve(part, text=ordinal(int(part.text)))
        case "number":
            return evolve(part, text=f"{int(part.text):,}")
        case "a" | "counted":
            count = 1 if step == "a" else arguments["count"]
            assert isinstance(count, int)
            return evolve(part, text=so_many(count, spoken(part.text)))
    raise KeyError(step)


def _joined(items: Sequence[list[Inline]], between: str) -> list[Inline]:
    return [part for item in items for part in (Inline(between), *item)][1:]

"""Puts phrases into words for the page: the rulebook's own, and the narrator's."""

from collections.abc import Iterator
from itertools import groupby

from rulelang.cli.drawing.names import capital, spoken
from rulelang.cli.drawing.svg.markup import Content, tag
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.model.ruleset import Ruleset


def speaker_for(ruleset: Ruleset, language: str) -> Speaker:
    """In print, the players' names are proper names."""
    return Speaker(language, {seat: capital(ruleset.called(seat)) for seat in ruleset.colours})


def emphasised(speaker: Speaker, phrase: Phrase) -> Iterator[Content]:
    """With its strong words in bold."""
    for role, parts in groupby(speaker.inlines(phrase), lambda part: part.role):
        text = "".join(part.text for part in parts)
        yield tag("b", text) if role == "strong" else text


def written(ruleset: Ruleset, text: str) -> Argument:
    """A value as a ruleset writes it, or a list or a range of them."""
    if text in ("true", "false"):
        return say("book-true" if text == "true" else "book-false")
    if text == "none":
        return say("none")
    items = [item.strip() for item in text.strip("[]").split(",")]
    if items[1:] and "[" not in text[1:]:
        return tuple(written(ruleset, item) for item in items)
    low, dots, high = text.partition("..")
    if dots:
        return say("book-range", low=written(ruleset, low), high=written(ruleset, high))
    return ruleset.look(items[0]).called or spoken(text if items[1:] else items[0])

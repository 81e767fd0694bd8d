"""A ruleset's words in another language. None of them bears on play."""

from collections.abc import Mapping
from typing import Self

from attrs import field, frozen

RULING = "(Ruling)"
FORMS = {
    "en": ("plural",),
    "bg": ("gender", "definite", "plural", "count"),
    "ru": ("gender", "accusative", "genitive", "plural", "count"),
}
"""The forms that a name can have in each language."""


class Noun(str):
    """A translated name, with those of its grammatical forms that the translation gives."""

    forms: Mapping[str, str]

    def __new__(cls, text: str, forms: Mapping[str, str] | None = None) -> Self:
        noun = super().__new__(cls, text)
        noun.forms = forms or {}
        return noun


@frozen
class Blank:
    """Where a value of a `say` goes."""

    number: int
    """Of the original's values, from 0."""
    form: str = ""


Pattern = tuple[str | Blank, ...]


@frozen(eq=False)
class Words:
    """Each by its original, since that is all that a compiled game tells."""

    texts: Mapping[str, str] = field(factory=dict)
    sayings: Mapping[tuple[str, ...], Pattern] = field(factory=dict)

    def text(self, original: str) -> str:
        """A sentence or a label. If it is translated, it comes without the mark of a ruling."""
        return self.texts.get(bare(original), original)

    def saying(self, texts: tuple[str, ...]) -> Pattern:
        """Of a `say` that has these texts before, between and after its values."""
        parts = [part for n, text in enumerate(texts) for part in (text, Blank(n))]
        return self.sayings.get(texts, tuple(parts[:-1]))


def bare(text: str) -> str:
    """What a translation knows a text by: its words, without the mark of a ruling."""
    return " ".join(text.split()).removesuffix(RULING).rstrip()

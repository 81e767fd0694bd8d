"""The sentences of a refusal as keys with plain arguments, so that a table can translate them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rulelang.diagnostics import listing, nearest, odd_letter

CATALOGUE = Path(__file__).with_name("refusals.ftl")
_MESSAGE = re.compile(r"^([\w-]+) = (.*(?:\n[ }].*)*)", re.MULTILINE)
_BY_COUNT = re.compile(r"{ \$count ->\n +\[1\] (.*)\n +\*\[other\] (.*)\n}")
_BLANK = re.compile(r"{ (?:(OR|NUMBER)\()?\$(\w+)\)? }")

Particular: TypeAlias = "str | int | Reason | list[Particular]"


class Reason(NamedTuple):
    key: str
    arguments: dict[str, Particular]

    def __str__(self) -> str:
        text = _messages()[self.key]
        if variants := _BY_COUNT.fullmatch(text):
            text = variants[1 if self.arguments["count"] == 1 else 2]
        return _BLANK.sub(lambda blank: _filled(blank[1], self.arguments[blank[2]]), text)


def because(key: str, /, **arguments: "Particular | Sequence[Particular]") -> Reason:
    """Write the key out where this is called, so that a test can hold it to the catalogue."""
    return Reason(
        key, {n: v if isinstance(v, str | int | Reason) else [*v] for n, v in arguments.items()}
    )


def quoted(*sentences: str | None) -> list[Reason]:
    """Those of a ruleset, as far as it has them."""
    return [because("why-said", text=sentence) for sentence in sentences if sentence]


def suggested(word: str, names: Iterable[str], otherwise: Reason) -> list[Reason]:
    if not (best := nearest(word, names)):
        return [otherwise]
    hints = [because("why-did-you-mean", name=best)]
    if odd := odd_letter(word, best):
        hints += [
            because("why-latin-letter" if odd.isascii() else "why-cyrillic-letter", letter=odd)
        ]
    return hints


def _filled(function: str | None, value: Particular) -> str:
    if isinstance(value, list):
        return listing([*map(str, value)], "or")
    return f"{value:,}" if function == "NUMBER" else str(value)


@cache
def _messages() -> dict[str, str]:
    return dict(_MESSAGE.findall(CATALOGUE.read_text("utf-8")))

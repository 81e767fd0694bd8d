"""What is said at the table, in no language: a key, and its arguments as plain data."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

Argument: TypeAlias = "str | int | Phrase | tuple[Argument, ...]"


@frozen
class Phrase:
    """A whole sentence or label, or a noun phrase to go in one. No verb is ever an argument."""

    key: str
    arguments: tuple[tuple[str, Argument], ...] = ()


def say(key: str, /, **arguments: "Argument | Sequence[Argument]") -> Phrase:
    """Write the key out where this is called, so that a test can hold it to the catalogue."""
    return Phrase(
        key,
        tuple(
            (name, given if isinstance(given, str | int | Phrase) else tuple(given))
            for name, given in arguments.items()
        ),
    )


def gist(rule: str, room: int = 90) -> str:
    """A rule's first sentence, and as much of its small print as there is room for."""
    kept, *later = re.split(r"(?<=[.!?])\s+", rule.removesuffix("(Ruling)").rstrip())
    for sentence in later:
        if len(kept) + len(sentence) >= room:
            break
        kept += f" {sentence}"
    return kept

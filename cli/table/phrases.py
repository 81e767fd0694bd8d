"""What is said at the table, in no language: a key, and its arguments as plain data."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from attrs import frozen

from rulelang.interpreter.runtime.position import Piece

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


def value_of(value: object) -> Argument:
    """What a variable or a die holds."""
    if isinstance(value, bool):
        return say("yes" if value else "no")
    if isinstance(value, Piece):
        return say("piece-on", kind=value.kind, tile=value.tile) if value.tile else value.kind
    return say("none") if value is None else str(value)


def named_values(values: Mapping[str, object]) -> list[Phrase]:
    return [say("named-value", name=name, value=value_of(v)) for name, v in values.items()]


def gist(rule: str, room: int = 90) -> str:
    """A rule's first sentence, and as much of its small print as there is room for."""
    kept, *later = re.split(r"(?<=[.!?])\s+", rule.removesuffix("(Ruling)").rstrip())
    for sentence in later:
        if len(kept) + len(sentence) >= room:
            break
        kept += f" {sentence}"
    return kept

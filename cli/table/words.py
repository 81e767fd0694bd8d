"""How the table speaks of players, things and values."""

import re
from collections.abc import Sequence

from rich.text import Text

from rulelang.cli.drawing.symbols import Symbols
from rulelang.diagnostics import listing
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.position import Piece
from rulelang.interpreter.runtime.saves import Seat

_MOST_LISTED = 6


class Cast:
    """The players, under the names that they go by."""

    def __init__(self, seats: Sequence[Seat], symbols: Symbols) -> None:
        self.seats = seats
        self.symbols = symbols
        self._names = {seat.player: seat.name for seat in seats}

    def name(self, player: str) -> Text:
        style = f"bold {self.symbols.owners[player].colour}"
        return Text.assemble((self._names.get(player) or player, style))

    def badge(self, player: str) -> Text:
        owner = self.symbols.owners[player]
        return Text.assemble((f" {owner.letter} ", f"bold {owner.ink} on {owner.colour}"))

    def result(self, state: State) -> Text:
        """Such as `red wins`. Scripts read this line."""
        if state.is_tie:
            return Text("the game is a tie")
        if not state.winners:
            return Text("everybody loses" if len(self.seats) > 1 else "the game is lost")
        *others, last = map(self.name, state.winners)
        return Text(", ").join(others) + " and " + last + " win" if others else last + " wins"


def spoken(name: str) -> str:
    return name.replace("_", " ")


def gist(rule: str, room: int = 90) -> str:
    """A rule's first sentence, and as much of its small print as there is room for."""
    kept, *later = re.split(r"(?<=[.!?])\s+", rule.removesuffix("(Ruling)").rstrip())
    for sentence in later:
        if len(kept) + len(sentence) >= room:
            break
        kept += f" {sentence}"
    return kept


def said(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Piece):
        return spoken(value.kind) + (f" on {value.tile}" if value.tile else "")
    return "none" if value is None else spoken(str(value))


def so_many(count: int, name: str) -> str:
    """`a star`, `2 stars`. Only English names get an article or a plural."""
    noun = spoken(name)
    if not noun.isascii():
        return noun if count == 1 else f"{count:,} × {noun}"
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    irregular = noun.endswith(("s", "x", "y", "f", "o", "ch", "sh", "man"))
    return f"{count:,} × {noun}" if irregular else f"{count:,} {noun}s"


def some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return listing([*names[:_MOST_LISTED], f"{more:,} more"] if more > 1 else names)


def choices_of(action: Action) -> str:
    return ", ".join(f"{spoken(name)} {said(value)}" for name, value in action.choices.items())

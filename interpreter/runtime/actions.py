"""Actions as people see them: their texts, and the short forms that may stand for them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType

from attrs import field, frozen

from rulelang.interpreter.compiler.lowering.moves.encoding import (
    MOVE_SHIFT,
    WEIGHT_BITS,
    Encoding,
    encoding,
)
from rulelang.interpreter.compiler.lowering.state.unit import Unit, memoised
from rulelang.model import types


@frozen(repr=False)
class Action:
    """A decision or the result of a roll. Two actions are equal if their texts are."""

    _text: str = field(alias="text")
    move: str = field(eq=False)
    """The name of the move, or of the die or deck."""
    origin: str | None = field(eq=False, default=None)
    tile: str | None = field(eq=False, default=None)
    _choices: tuple[tuple[str, str], ...] = field(alias="choices", eq=False, default=())
    probability: Fraction | None = field(eq=False, default=None)

    @property
    def choices(self) -> Mapping[str, str]:
        return MappingProxyType(dict(self._choices))

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"


@frozen
class Refusal:
    rule: str
    """The rule's name, or the move's or the die's if no rule is at fault."""
    sentence: str

    def __str__(self) -> str:
        return self.sentence


class IllegalAction(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def decision(unit: Unit, number: int) -> Action:
    layout, shift, known = _decisions(unit, number >> MOVE_SHIFT)
    if number >> shift not in known:
        values = layout.read(number)
        known[number >> shift] = describe(unit, layout, {n: values[n] for n in layout.written})
    return known[number >> shift]


def describe(unit: Unit, layout: Encoding, values: Mapping[str, int]) -> Action:
    """The action, or the beginning of one, that has these fields."""
    origin, tile = (
        unit.config.text(types.TILE, values[name]) if values.get(name) else None
        for name in ("origin", "tile")
    )
    choices = tuple(
        (name, unit.config.text(among.type.element or among.type, values[name]))
        for name, among in layout.move.choices
        if name in values
    )
    way = "-".join(filter(None, (origin, tile)))
    words = (layout.move.name, way, *(f"{name}={value}" for name, value in choices))
    return Action(" ".join(filter(None, words)), layout.move.name, origin, tile, choices)


def outcomes(unit: Unit, die: str, numbers: Sequence[int]) -> list[Action]:
    faces, of = unit.slots.dice[die].faces, unit.ruleset.dice[die].type
    weights = [number % 2**WEIGHT_BITS for number in numbers]
    texts = (unit.config.text(of, faces[number >> WEIGHT_BITS]) for number in numbers)
    total = sum(weights)
    return [
        Action(f"{die}={text}", die, choices=((die, text),), probability=Fraction(weight, total))
        for text, weight in zip(texts, weights, strict=True)
    ]


@memoised
def _decisions(unit: Unit, move: int) -> tuple[Encoding, int, dict[int, Action]]:
    """A move's encoding, the bits that are no part of a text, and the actions made so far."""
    layout = encoding(unit, list(unit.ruleset.moves)[move])
    return layout, layout.fields[layout.written[-1]].shift if layout.written else MOVE_SHIFT, {}


@frozen
class Pattern:
    """What somebody typed. Whatever it leaves out may be anything. It is all in lower case."""

    move: str = ""
    origin: str = ""
    tile: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    words: tuple[str, ...] = ()
    """Those that stand alone, and may be a tile or the value of a choice."""

    def matches(self, action: Action) -> bool:
        choices = {fold(name): fold(value) for name, value in action.choices.items()}
        origin, tile = fold(action.origin), fold(action.tile)
        alone = [origin, tile] if len(self.words) > 1 else [tile or origin]
        unnamed = [value for name, value in choices.items() if name not in dict(self.choices)]
        places = [word for word in self.words if word not in unnamed]
        return (
            self.move in ("", fold(action.move))
            and self.origin in ("", origin)
            and self.tile in ("", tile)
            and all(choices.get(name) == value for name, value in self.choices)
            and (places == alone or (len(places) <= 1 and set(places) <= {tile or origin}))
        )


def read_pattern(text: str, names: Iterable[str]) -> Pattern | None:
    """None if it cannot be any action. `names` are those of the moves and dice."""
    tidy = re.sub(r"\s*=\s*", "=", fold(text).replace("@", "").replace(",", " "))
    tidy = re.sub(r"(?<=\w)\s*(?:->|[–—→])\s*|(?<=\w)\s+-\s+", "-", tidy)
    words = tidy.split()
    move = words.pop(0) if words and words[0] in map(fold, names) else ""
    choices = [word.partition("=")[::2] for word in words if "=" in word]
    ways = [word.split("-") for word in words if "=" not in word and "-" in word[1:]]
    alone = tuple(word for word in words if "=" not in word and "-" not in word[1:])
    if not (move or words) or len(ways) > 1 or any(len(way) > 2 for way in ways):
        return None
    origin, tile = ways[0] if ways else ("", "")
    return Pattern(move, origin, tile, tuple(choices), alone)


def fold(text: str | None) -> str:
    return unicodedata.normalize("NFC", text or "").casefold()

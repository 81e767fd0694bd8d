"""A ruleset with its players and options chosen, and how its values are numbered."""

import re
from collections.abc import Mapping
from functools import cached_property

from attrs import field, frozen

from rulelang import limits
from rulelang.diagnostics import Source, Span
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER, Range, between
from rulelang.model import types
from rulelang.model.ruleset import Example, Ruleset
from rulelang.model.types import Type

NUMBERS = between(-limits.NUMBER, limits.NUMBER)


@frozen(eq=False)
class Configuration:
    ruleset: Ruleset
    players: int
    chosen: Mapping[str, int]
    """The options that do not have their default."""
    examples: tuple[Example, ...]
    _names: dict[Type, tuple[str, ...]] = field(factory=dict, init=False)

    @cached_property
    def tiles(self) -> int:
        return len(self.ruleset.grid.names)

    @property
    def places(self) -> int:
        """The tiles, and then the piles."""
        return self.tiles + len(self.ruleset.pile_places)

    @cached_property
    def reasons(self) -> tuple[str, ...]:
        """What can refuse an action or cause an event, by number."""
        return ("", *self.ruleset.moves, *self.ruleset.rules)

    @cached_property
    def reason_numbers(self) -> Mapping[str, int]:
        return {name: number for number, name in enumerate(self.reasons)}

    @property
    def beginning(self) -> Span:
        """Where an error about the whole ruleset points."""
        name, text = self.ruleset.bundle.texts[-1]
        lines = re.search(r"^[^#\s].*", text, re.MULTILINE)
        return Span(Source(name, text), *(lines.span() if lines else (0, 0)))

    def names(self, of: Type) -> tuple[str, ...]:
        if of not in self._names:
            self._names[of] = self.ruleset.names(of)
        return self._names[of]

    def domain(self, of: Type) -> Range:
        """Every value of a type that has names, or of a truth, `none` included."""
        assert of not in (types.NUMBER, types.PIECE)
        return between(0, 1 if of == types.TRUTH else len(self.names(of)))

    def text(self, of: Type, value: int) -> str:
        """A value as an action or an option writes it."""
        if of == types.TRUTH:
            return "true" if value else "false"
        if value == none(of):
            return "none"
        return str(value) if of in (types.NUMBER, types.PIECE) else self.names(of)[value - 1]

    def set_line(self, name: str, value: int) -> str:
        """An option, as a variant or an example sets it."""
        of = self.ruleset.options[name].default.type
        is_on_board = of == types.TILE and 0 < value <= self.tiles
        return f"set {name} = {'@' * is_on_board}{self.text(of, value)}"


def none(of: Type) -> int:
    return NO_NUMBER if of == types.NUMBER else 0

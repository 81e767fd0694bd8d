"""Values in as few characters as may be, for panels and buttons."""

from collections.abc import Iterable, Iterator, Mapping

from attrs import frozen

from rulelang.cli.drawing.faces import seen_face
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import Argument, Phrase, say
from rulelang.cli.table.naming import spoken_face, spoken_text, spoken_value
from rulelang.interpreter.runtime.components import Figure
from rulelang.interpreter.runtime.position import HIDDEN, Piece
from rulelang.model import types
from rulelang.model.ruleset import Ruleset, Var
from rulelang.model.types import Type

_MOST_ELEMENTS = 20


def label(text: Argument) -> Phrase:
    return say("label", text=text)


@frozen
class Signs:
    ruleset: Ruleset
    symbols: Symbols

    def value(self, of: Type, value: object) -> Argument:
        """As a position holds it. An enum's value goes by its glyph alone."""
        if isinstance(value, tuple):
            return self.row(of.innermost, [self.value(of.element or of, one) for one in value])
        if isinstance(value, Piece) and (face := spoken_face(self.ruleset, value)):
            return face
        if isinstance(value, str) and of.name in self.ruleset.enums:
            return self._inked(of, value) or self.symbols.sign(value)
        return spoken_value(self.ruleset, of, value)

    def spoken(self, of: Type, value: object) -> Argument:
        """Where there is room for the name."""
        return spoken_value(self.ruleset, of, value)

    def text(self, of: Type, text: str) -> Argument:
        """One value, as an action writes it."""
        is_enum = of.name in self.ruleset.enums
        return self.symbols.sign(text) if is_enum else spoken_text(self.ruleset, of, text)

    def row(self, of: Type, values: list[Argument]) -> Phrase:
        """Commas part the values only where one may be of several words."""
        is_terse = of in (types.NUMBER, types.TILE) or all(
            isinstance(value, str) and " " not in value for value in values
        )
        if (more := len(values) - _MOST_ELEMENTS) > 1:
            values = [*values[:_MOST_ELEMENTS], say("and-more", count=more)]
        return (
            say("row" if is_terse else "row-with-commas", values=values) if values else say("none")
        )

    def variables(self, values: Mapping[str, object]) -> Iterator[Phrase]:
        """Those that are quiet, or hold nothing, are left out."""
        for name, value in values.items():
            if not self.ruleset.look(name).quiet:
                var = self.ruleset.vars[name]
                yield from self._labelled(self.ruleset.called(name), self._held(var, value))

    def figures(self, figures: Iterable[Figure]) -> Iterator[Phrase]:
        for figure in figures:
            yield from self._labelled(figure.label, self._something(figure.type, figure.value))

    def _inked(self, of: Type, value: str) -> Phrase | None:
        """A suit has the colour that it has on the cards."""
        kinds, faces = self.ruleset.piece_kinds, self.ruleset.faces
        if not (name := next((name for name in faces if faces[name] == of), None)):
            return None
        card = Piece(kinds[0].name, None, None, {}, {name: value})
        ink = seen_face(self.ruleset, self.symbols, card).colour
        return say("printed", text=self.symbols.sign(value), ink=ink) if ink else None

    def _labelled(self, name: str, value: "Argument | None") -> Iterator[Phrase]:
        if value is True:
            yield label(name)
        elif value is not None:
            yield say("counter", name=name, value=value)

    def _something(self, of: Type, value: object) -> "Argument | None":
        if value is True:
            return True
        return None if value is None or value is False or value == () else self.value(of, value)

    def _held(self, var: Var, value: object) -> "Argument | None":
        if not (var.keys and isinstance(value, Mapping)):
            return self._something(var.type, value)
        if HIDDEN in value.values():
            return say("hidden")
        held = [(self.value(var.keys.type, key), one) for key, one in value.items() if one]
        if not held:
            return None
        if var.type == types.TRUTH:
            return self.row(var.keys.type, [key for key, _ in held])
        pairs = (say("keyed", key=k, value=self.value(var.type, one)) for k, one in held)
        return self.row(var.type.element or types.UNKNOWN, [*pairs])

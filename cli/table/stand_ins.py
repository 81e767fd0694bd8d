"""Puts names in the place of the glyphs that a terminal cannot show."""

from typing import Any, TypeVar

import attrs

from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.scene import Backdrop
from rulelang.model.ruleset import Ruleset

T = TypeVar("T")


class StandIns:
    def __init__(self, ruleset: Ruleset, symbols: Symbols) -> None:
        values = (name for names in ruleset.enums.values() for name in names)
        lost = (name for name in values if ruleset.look(name).glyph and name not in symbols.values)
        self._names = {ruleset.look(name).glyph: ruleset.called(name) for name in lost}

    def within(self, shown: T) -> T:
        """The same plain data, with `hearts 8` for `♥8` in each of its phrases."""
        fitted: T = self._fitted(shown) if self._names else shown
        return fitted

    def _fitted(self, part: Any) -> Any:
        match part:
            case Phrase(key="with-glyph") if (told := dict(part.arguments))["glyph"] in self._names:
                return say("label", text=told["name"])
            case Phrase(key="printed"):
                told = dict(part.arguments)
                return say("printed", text=self._spelt(str(told["text"])), ink=told["ink"])
            case tuple() | list():
                return type(part)(map(self._fitted, part))
            case dict():
                return {key: self._fitted(value) for key, value in part.items()}
        if not attrs.has(type(part)) or isinstance(part, Backdrop):
            return part
        return type(part)(*map(self._fitted, attrs.astuple(part, recurse=False)))

    def _spelt(self, face: str) -> str:
        for glyph, name in self._names.items():
            face = face.replace(f"{name} {glyph}", name).replace(glyph, f" {name} ")
        return " ".join(face.split())

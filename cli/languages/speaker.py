"""Puts phrases into the words of one language.

Fluent's own runtime gives only flat strings, so the parsed messages are walked here: a player's
name or a die has to keep its role, and a noun phrase has to learn its case.
"""

from collections.abc import Iterable, Mapping

from attrs import field, frozen
from fluent.syntax import ast

from rulelang.cli.languages.catalogues import entry, parts
from rulelang.cli.languages.functions import FUNCTIONS, Inline, Worded, joined
from rulelang.cli.languages.grammar import category
from rulelang.cli.languages.phrases import Phrase
from rulelang.model.words import Noun

__all__ = ["Inline", "Speaker"]


@frozen
class Speaker:
    language: str = "en"
    names: Mapping[str, str] = field(factory=dict)
    """What the players are called. One that it lacks goes by its colour."""

    def inlines(self, phrase: Phrase) -> list[Inline]:
        return _said(self, phrase.key, dict(phrase.arguments))

    def plain(self, phrases: Phrase | Iterable[Phrase]) -> str:
        """Several sentences make a paragraph."""
        each = [phrases] if isinstance(phrases, Phrase) else phrases
        return " ".join(_text(self.inlines(phrase)) for phrase in each)

    def section(self, part: str) -> dict[str, str]:
        """All the messages of one file that take no arguments."""
        sources = parts("en")[part].items()
        keys = (key for key, source in sources if "$" not in source and key[0] != "-")
        return {key: self.plain(Phrase(key)) for key in keys}


def _said(
    speaker: Speaker, key: str, arguments: Mapping[str, Worded], attribute: str = ""
) -> list[Inline]:
    language, found = entry(speaker.language, key)
    pattern = found.value
    if attribute:
        pattern = next((one.value for one in found.attributes if one.id.name == attribute), None)
    return _Saying(speaker, language, arguments).pattern(pattern) if pattern else []


def _text(inlines: Iterable[Inline]) -> str:
    return "".join(part.text for part in inlines)


class _Saying:
    """One message, with its arguments."""

    def __init__(self, speaker: Speaker, language: str, arguments: Mapping[str, Worded]) -> None:
        self.speaker = speaker
        self.language = language
        self.arguments = arguments

    def called(self, player: str) -> str:
        return self.speaker.names.get(player) or player

    def parts(self, value: Worded) -> list[Inline]:
        if isinstance(value, list):
            return value
        if isinstance(value, tuple):
            return joined([self.parts(item) for item in value], ", ")
        if isinstance(value, Phrase):
            return self.speaker.inlines(value)
        return [Inline(value if isinstance(value, str) else str(value))]

    def pattern(self, pattern: ast.Pattern) -> list[Inline]:
        return [part for element in pattern.elements for part in self.parts(self._value(element))]

    def _value(self, node: ast.SyntaxNode) -> Worded:
        match node:
            case ast.TextElement():
                return node.value
            case ast.Placeable():
                return self._value(node.expression)
            case ast.VariableReference():
                return self._argument(node.id.name)
            case ast.FunctionReference():
                return FUNCTIONS[node.id.name](self, *map(self._value, node.arguments.positional))
            case ast.SelectExpression():
                return self.pattern(self._variant(node).value)
            case ast.StringLiteral():
                return node.parse()["value"]
            case ast.NumberLiteral():
                return int(node.value)
            case ast.MessageReference():
                attribute = node.attribute.name if node.attribute else ""
                return _said(self.speaker, node.id.name, self.arguments, attribute)
        assert isinstance(node, ast.TermReference)
        named = node.arguments.named if node.arguments else []
        given = {one.name.name: self._value(one.value) for one in named}
        attribute = node.attribute.name if node.attribute else ""
        return _said(self.speaker, f"-{node.id.name}", given, attribute)

    def _argument(self, name: str) -> Worded:
        """A phrase with attributes is a name, and they are its forms."""
        given = self.arguments.get(name, "") if name == "form" else self.arguments[name]
        if isinstance(given, Phrase) and not given.arguments:
            attributes = entry(self.speaker.language, given.key)[1].attributes
            if forms := {one.id.name: _text(self.pattern(one.value)) for one in attributes}:
                return Noun(_text(self.parts(given)), forms)
        return given

    def _variant(self, select: ast.SelectExpression) -> ast.Variant:
        chosen = self._value(select.selector)
        for variant in select.variants:
            key = variant.key
            if isinstance(key, ast.NumberLiteral):
                matches = chosen == int(key.value)
            elif isinstance(chosen, int):
                matches = key.name != "other" and key.name == category(self.language, chosen)
            else:
                matches = key.name == _text(self.parts(chosen))
            if matches:
                return variant
        return next(variant for variant in select.variants if variant.default)

"""What one declared name stands for."""

from attrs import frozen

from rulelang.model.parts import Per
from rulelang.model.types import Type
from rulelang.syntax.tree import Line, Word

_NOUNS = {
    "tile": "a kind of tile",
    "piece": "a kind of piece",
    "item": "an item",
    "var": "a variable",
    "let": "a `let`",
    "always": "an invariant",
    "enum": "an enum",
    "member": "a value of an enum",
    "option": "an option",
    "procedure": "a `do`",
}


@frozen
class Symbol:
    verb: str
    """The verb that declared it, or `player`, `member` or `layout`."""
    word: Word
    line: Line
    type: Type | None = None
    """With `number`, the value of a name that simply stands for one."""
    number: int = 0

    @property
    def noun(self) -> str:
        return "a card" if self.line.verb == "card" else noun(self.verb)

    @property
    def per(self) -> Per:
        """What a variable belongs to, apart from any keys."""
        words = (part.name.text for part in self.line.all("per"))
        return next((Per(word) for word in words if word in tuple(Per)), Per.GAME)


def noun(verb: str) -> str:
    return _NOUNS.get(verb, f"a {verb}")

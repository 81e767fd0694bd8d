"""Builds a list one element at a time: the choice of an `among`, or a handful of real dice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rulelang.cli.table.choices import Asked, elements
from rulelang.interpreter.runtime.actions import Action
from rulelang.model import types


class Ticking:
    """Like the picker, it only sorts the legal actions."""

    def __init__(self, asked: Asked, actions: Sequence[Action], name: str) -> None:
        self.actions = actions
        self.name = name
        self.type = asked.type_of(actions[0], name).innermost
        self.is_roll = bool(asked.die)
        """Then each element is a face, which may be added several times."""
        self.handful = asked.handful_behind(actions[0], name)
        self._lists = [Counter(elements(action.choices[name])) for action in actions]
        self.elements = self._elements(asked)
        self.ticked: list[int] = []
        """Places in `elements`, in the order in which they were ticked."""

    @property
    def chosen(self) -> list[str]:
        return [self.elements[n] for n in (self.ticked if self.is_roll else sorted(self.ticked))]

    def open(self) -> set[int]:
        """The elements that can be ticked and still lead to a legal list, or can be unticked."""
        chosen = Counter(self.chosen)
        more = {element for one in self._lists if chosen <= one for element in one - chosen}
        return {n for n, element in enumerate(self.elements) if element in more} | {*self.ticked}

    def complete(self) -> list[Action]:
        """The actions with just the list that is ticked."""
        chosen = Counter(self.chosen)
        return [a for a, one in zip(self.actions, self._lists, strict=True) if one == chosen]

    def tick(self, number: int) -> None:
        if number in self.ticked and not self.is_roll:
            self.ticked.remove(number)
        else:
            self.ticked.append(number)

    def aim(self, wanted: Iterable[str]) -> None:
        """Ticks these and no others, as far as they are open."""
        self.ticked = []
        for element in wanted:
            free = (n for n in self.open() - {*self.ticked} if self.elements[n] == element)
            self.ticked += sorted(free)[:1]

    def _elements(self, asked: Asked) -> list[str]:
        if self.handful and not self.is_roll:
            # Each die is shown, even one that no legal list has.
            return [str(face) for face in asked.state.position.dice[self.handful]]
        most = Counter[str]()
        for one in self._lists:
            most |= one
        found = list(most if self.is_roll else most.elements())
        if self.type == types.NUMBER:
            return sorted(found, key=int)
        order = asked.ruleset.names(self.type)
        return sorted(found, key=order.index) if order else sorted(found)

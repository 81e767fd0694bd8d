"""What the choices of the legal actions are: their types, their elements and their cost."""

from rulelang.analysis.dependencies import dependencies
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited
from rulelang.interpreter.runtime.game import State
from rulelang.model import types
from rulelang.model.expressions import DieResult
from rulelang.model.parts import Part
from rulelang.model.ruleset import Move
from rulelang.model.types import Type


class Asked:
    """What one state waits for: a roll, a deal, the question of a `may` or `choose`, or a move."""

    def __init__(self, state: State) -> None:
        wait = awaited(state)
        assert wait
        self.state = state
        self.ruleset = state.game.ruleset
        self.wait = wait
        self.question = wait.question
        self.die = None if wait.pile else self.ruleset.dice.get(wait.die)
        self._priced = {name: self._prices(self.ruleset.moves[name]) for name in wait.moves}

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.question and self.question.type == types.TRUTH)

    def type_of(self, action: Action, choice: str) -> Type:
        if self.die:
            return self.die.result
        if self.question:
            return self.question.type
        if self.wait.pile:
            return types.PIECE
        return self.ruleset.moves[action.move].choice_type(choice)

    def speaks_for_itself(self, action: Action) -> bool:
        """A name or a list does, as an action's only choice. A bare number or a `yes` does not."""
        kinds = [self.type_of(action, name) for name in action.choices]
        return len(kinds) == 1 and kinds[0] not in (types.NUMBER, types.TRUTH)

    def handful_behind(self, action: Action, choice: str) -> str | None:
        """The handful that is rolled, or whose dice are chosen among."""
        if self.die:
            return self.die.name
        among = dict(self.ruleset.moves[action.move].choices)[choice]
        return among.name if isinstance(among, DieResult) else None

    def target(self, action: Action) -> str | None:
        """The tile by which it is picked. A move without a piece may name one as a choice."""
        if action.tile or self.source(action) or self.die:
            return self._on_board(action.tile)
        named = (v for n, v in action.choices.items() if self.type_of(action, n) == types.TILE)
        return self._on_board(next(named, None))

    def source(self, action: Action) -> str | None:
        """The tile that its piece stands on. A piece in a pile is picked as a card."""
        return self._on_board(action.origin)

    def _on_board(self, place: str | None) -> str | None:
        return None if place in self.state.position.piles else place

    def naming(self, tile: str) -> str:
        """The text that asks for this tile, so that the rule against it can be found."""
        first = self.state.actions()[0]
        names = [name for name in first.choices if self.type_of(first, name) == types.TILE]
        is_choice = names and not (first.tile or first.origin or self.die)
        return (
            f"{first.move} {names[0]}={tile}" if is_choice and len(self.wait.moves) == 1 else tile
        )

    def cost(self, action: Action) -> int:
        """No ruleset says what a choice costs, so a greater number is taken to cost more."""
        names = self._priced.get(action.move, ()) if action.tile else ()
        return sum(abs(int(action.choices[name])) for name in names)

    def priced(self, action: Action) -> list[str]:
        return self._priced.get(action.move, [])

    def _prices(self, move: Move) -> list[str]:
        """A number out of a handful or a stored list is no dearer than the others in it."""
        stores = {var.field for var in self.ruleset.vars.values() if not var.is_single}
        has_handful = any(die.at_once for die in self.ruleset.dice.values())
        held = {*stores, *[Part.DICE] * has_handful}
        return [
            name
            for name, among in move.choices
            if move.choice_type(name) == types.NUMBER and held.isdisjoint(dependencies(among).reads)
        ]


def elements(text: str) -> list[str]:
    """Of a list, as an action writes it."""
    return [] if text == "none" else text.split(",")

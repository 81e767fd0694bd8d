"""One small number for each action that a game could ever have, and one for each roll or deal."""

from bisect import bisect_right
from itertools import accumulate, islice
from math import prod

from rulelang.diagnostics import error
from rulelang.interpreter.compiler.lowering.effects import dealing
from rulelang.interpreter.compiler.lowering.moves.encoding import (
    MOVE_SHIFT,
    WEIGHT_BITS,
    Encoding,
    encodings,
)
from rulelang.interpreter.compiler.lowering.state.unit import Unit
from rulelang.interpreter.runtime.actions import Action, dealt, describe, results
from rulelang.interpreter.runtime.game import Game, State

MOST_ACTIONS = 2_000_000
"""Both libraries make a mask of this length at every step."""


class Numbering:
    """Counts by the parts of a text, so numbers are in the order of `State.actions`."""

    def __init__(self, game: Game) -> None:
        self._unit = unit = game.unit
        self._layouts = encodings(unit)
        firsts: dict[object, Encoding] = {}
        alike = [firsts.setdefault(_texts(unit, layout), layout) for layout in self._layouts]
        self._moves = list(firsts.values())
        sizes = [prod(m.fields[name].holds.size for name in m.written) for m in self._moves]
        self._firsts = [0, *accumulate(sizes)]
        starts = {m.number: first for m, first in zip(self._moves, self._firsts, strict=False)}
        self._starts = [starts[layout.number] for layout in alike]
        self.actions = max(self._firsts[-1], 1)
        if self.actions > MOST_ACTIONS:
            move = self._moves[sizes.index(max(sizes))].move
            message = (
                f"`{game.ruleset.name}` needs {self.actions:,} action numbers, {max(sizes):,} of "
                f"them for `{move.name}`, and the limit is {MOST_ACTIONS:,}."
            )
            hint = "A move takes one for every from, to and choice together."
            raise error("too-large", message, move.span, hint)
        self._first_rolls: dict[str, int] = {}
        self.rolls: list[str] = []
        """The text of each."""
        for name, die in game.ruleset.dice.items():
            unused = int(bool(die.at_once))  # A handful's first outcome is that of no dice.
            self._first_rolls[name] = len(self.rolls) - unused
            self.rolls += [f"{name}={text}" for text in results(unit, name)[unused:]]
        self._deals = {code: n for n, code in enumerate(_outcomes_of_deals(game))}
        piles = {place.pile.name: n for n, place in game.ruleset.pile_places.items()}
        for pile in dealing.sources(unit):
            self._first_rolls[pile.name] = len(self.rolls)
            self.rolls += [str(dealt(unit, piles[pile.name], code)) for code in self._deals]

    def legal(self, state: State) -> dict[int, Action]:
        """A state's actions or rolls by their numbers, in order."""
        known = state.numbers().items()
        if state.is_chance:
            return {self._roll(action.move, code >> WEIGHT_BITS): action for action, code in known}
        return {self._number(code): action for action, code in known}

    def text(self, number: int, *, roll: bool = False) -> str:
        count = len(self.rolls) if roll else self._firsts[-1]
        if not 0 <= number < count:
            kind = "roll" if roll else "action"
            raise ValueError(f"There is no {kind} {number}. This game has {count:,}, from 0.")
        if roll:
            return self.rolls[number]
        move = bisect_right(self._firsts, number) - 1
        layout, rest, values = self._moves[move], number - self._firsts[move], {}
        for name in reversed(layout.written):
            holds = layout.fields[name].holds
            rest, place = divmod(rest, holds.size)
            values[name] = holds.lo + place
        return str(describe(self._unit, layout, values))

    def _roll(self, name: str, outcome: int) -> int:
        is_die = name in self._unit.ruleset.dice
        return self._first_rolls[name] + (
            outcome if is_die else self._deals[outcome << WEIGHT_BITS]
        )

    def _number(self, code: int) -> int:
        layout, number = self._layouts[code >> MOVE_SHIFT], 0
        for name in layout.written:
            field = layout.fields[name]
            number = number * field.holds.size + (code >> field.shift & field.mask)
        return self._starts[layout.number] + number


def _outcomes_of_deals(game: Game) -> list[int]:
    piles = dealing.sources(game.unit)
    if not piles:
        return []
    most = MOST_ACTIONS // len(piles)
    found = list(islice(dealing.every_outcome(game.unit), most + 1))
    if len(found) > most:
        message = f"`{game.ruleset.name}` needs more than {MOST_ACTIONS:,} numbers for its deals."
        raise error("too-large", message, piles[0].span)
    return found


def _texts(unit: Unit, layout: Encoding) -> object:
    """A question that is asked in several places has the same numbers in each."""
    move = layout.move
    if layout.number < len(unit.ruleset.moves):
        return move.name
    return move.name, move.choice_type(move.name), *(layout.fields[n].holds for n in layout.written)

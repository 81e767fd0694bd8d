"""What a bot is, and those that do not search. Each decides from the state and a number."""

from typing import Protocol

from attrs import frozen

from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.compiler.loops.greedy import choose_greedily
from rulelang.interpreter.compiler.lowering.effects.game_loop import list_actions
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State


class Bot(Protocol):
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        """Decides at a state that is not a chance step. `turns` have been played so far."""


class RandomBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        numbers = state.game.stepper.unsorted_actions(state.cells)
        return state.numbered(numbers[below(random, len(numbers))])


class GreedyBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        listing, choosing = list_actions(state.game.unit), choose_greedily(state.game.unit)
        run = state.game.engine.shared([listing, choosing])
        run.put(state.cells)
        run.call(listing)
        return state.numbered(run.call(choosing, random))


@frozen
class EpsilonGreedyBot:
    """Is greedy in `greed` of 100 decisions, and random in the others."""

    greed: int

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        careful = below(mix(random, 0), 100) < self.greed
        return (GreedyBot() if careful else RandomBot()).choose(state, random, turns)

"""What a bot is, and those that do not search. Each decides from the state and a number."""

from typing import Protocol, runtime_checkable

from attrs import frozen

from rulelang import limits
from rulelang.interpreter.compiler.ir.memory import address
from rulelang.interpreter.compiler.ir.randomness import below, mix
from rulelang.interpreter.compiler.loops.greedy import choose_greedily
from rulelang.interpreter.compiler.loops.meter import spent
from rulelang.interpreter.compiler.loops.sorting import sort_actions
from rulelang.interpreter.compiler.lowering.effects.game_loop import list_actions
from rulelang.interpreter.compiler.lowering.state.scope import BUDGET
from rulelang.interpreter.compiler.optimising import fusing
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.engine import Run
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.logs import SeatLog
from rulelang.interpreter.runtime.match import Match


class Bot(Protocol):
    """It sees the whole state, so in a game with secrets it may test the rules, but not play."""

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        """Decides at a state that is not a chance step. `turns` have been played so far."""


@runtime_checkable
class FairBot(Protocol):
    """A player of games with secrets. It is given neither the state nor the seed."""

    def decide(self, log: SeatLog, random: int) -> Action:
        """The same log and number give the same action, whatever was asked before."""


@runtime_checkable
class Metered(Protocol):
    """A bot that thinks on a machine of its own."""

    @property
    def work(self) -> int:
        """So far, in steps of the rules."""


def decide(bot: Bot | FairBot, match: Match) -> Action:
    """What a bot plays for the seat whose decision it is."""
    if isinstance(bot, FairBot):
        return bot.decide(match.log(match.state.player), shortened(match.random()))
    return bot.choose(match.state, match.random(), match.now.turns)


def shortened(random: int) -> int:
    """For a fair bot. The whole number could be worked back to the seed, and so to every roll."""
    return random >> 32 << 32


class RandomBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        if fusing.is_drawn(unit := state.game.unit):
            run = state.game.engine.shared([decision := fusing.decision(unit)])
            run.put(state.cells)
            return state.numbered(run.call(decision, random))
        numbers = state.game.stepper.unsorted_actions(state.cells)
        if state.game.ruleset.secrets:
            numbers.sort()
        return state.numbered(numbers[below(random, len(numbers))])


class GreedyBot:
    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        run = _listed(state)
        return state.numbered(run.call(choose_greedily(state.game.unit), random))


def listing_steps(state: State) -> int:
    """How many steps of the rules it takes to list the actions."""
    return limits.STEPS - int(_listed(state).work[address(BUDGET)])


def greedy_steps(game: Game) -> int:
    """How many the greedy choices of this thread have taken so far."""
    return int(_machine(game).work[address(spent(game.unit))])


def _listed(state: State) -> Run:
    run = _machine(state.game)
    run.put(state.cells)
    run.call(list_actions(state.game.unit))
    if state.game.ruleset.secrets:
        run.call(sort_actions(state.game.unit))
    return run


def _machine(game: Game) -> Run:
    unit = game.unit
    sorting = [sort_actions(unit)] if game.ruleset.secrets else []
    return game.engine.shared([list_actions(unit), choose_greedily(unit), *sorting])


@frozen
class EpsilonGreedyBot:
    """Is greedy in `greed` of 100 decisions, and random in the others."""

    greed: int

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        bot = GreedyBot() if is_careful(random, self.greed) else RandomBot()
        return bot.choose(state, random, turns)


def is_careful(random: int, greed: int) -> bool:
    return below(mix(random, 0), 100) < greed

"""The easy level. It overlooks good moves as a beginner does, and makes no silly ones."""

from collections.abc import Mapping

from attrs import frozen

from rulelang.interpreter.bots.policies import GreedyBot, is_careful
from rulelang.interpreter.compiler.ir.randomness import below
from rulelang.interpreter.compiler.loops.greedy import SURE, score_all
from rulelang.interpreter.compiler.lowering.effects.game_loop import list_actions
from rulelang.interpreter.runtime.actions import Action, decision
from rulelang.interpreter.runtime.game import State


@frozen
class EasyBot:
    """Is greedy in `greed` of 100 decisions, and chooses `modestly` in the others."""

    greed: int

    def choose(self, state: State, random: int, turns: int = 0) -> Action:
        if is_careful(random, self.greed) or len(state.actions()) == 1:
            return GreedyBot().choose(state, random)
        game = state.game
        function, scores = score_all(game.unit)
        numbers = game.stepper.unsorted_actions(state.cells)
        run = game.engine.shared([list_actions(game.unit), function])
        run.put(state.cells)
        run.call(list_actions(game.unit))
        now = run.call(function)
        scored = {decision(game.unit, n): run.work[scores.start + i] for i, n in enumerate(numbers)}
        return modestly(scored, now, random)


def modestly(scores: Mapping[Action, float], now: float, random: int) -> Action:
    """It takes a win. Short of that, any action will do that loses nothing of the score `now`."""
    best = max(scores.values())
    enough = best if best > SURE else min(best, now)

    def is_idle(action: Action) -> bool:
        """A pass, or a hold with nothing to hold."""
        is_bare = not (action.origin or action.tile or action.face or action.choices)
        return is_bare and scores[action] == now < best

    fit = [action for action, score in scores.items() if score >= enough and not is_idle(action)]
    return fit[below(random, len(fit))]

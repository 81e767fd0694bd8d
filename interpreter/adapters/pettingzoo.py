"""Any ruleset as a PettingZoo AEC environment."""

from operator import index
from typing import Any

import numpy as np

from rulelang.interpreter.adapters import observation
from rulelang.interpreter.adapters.episode import MAX_STEPS, Episode
from rulelang.interpreter.runtime.game import Game, State

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as missing:
    raise ImportError(
        'This adapter needs PettingZoo. Install it with `pip install "rulelang[pettingzoo]"`.'
    ) from missing

__all__ = ["env"]


def env(game: Game, *, max_steps: int = MAX_STEPS) -> Any:
    """An environment that rolls the dice itself, and stops after so many actions and rolls."""
    if not isinstance(game, Game):
        raise TypeError(f"`env` takes a game from `Game.load`, not {game!r}.")
    return OrderEnforcingWrapper(_Environment(game, max_steps))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: Game, max_steps: int) -> None:
        super().__init__()
        self._start = self._now = Episode.begin(game, max_steps)
        self._random = np.random.default_rng()
        self.metadata = {"name": game.ruleset.name, "render_modes": [], "is_parallelizable": False}
        self.render_mode = None
        self.possible_agents = list(game.players)
        count, shape = self._start.numbering.actions, (observation.length(game),)
        self.action_spaces = {name: spaces.Discrete(count) for name in game.players}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(-observation.BOUND, observation.BOUND, shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for name in game.players
        }

    @property
    def game_state(self) -> State:
        return self._now.state

    def action_text(self, action: int) -> str:
        return self._now.numbering.text(index(action))

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self._now.numbering.actions, np.int8)
        if agent == self.game_state.player:
            mask[list(self._now.legal)] = 1
        seen = observation.observe(self.game_state, self.possible_agents.index(agent))
        return {"observation": seen, "action_mask": mask}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self._go_on(self._start)

    def step(self, action: Any) -> None:
        if self.agent_selection in self._done():
            self._was_dead_step(action)
            self._select()
        else:
            self._go_on(self._now.after(index(action)))

    def _go_on(self, now: Episode) -> None:
        """Rolls until someone has to decide. An agent's one reward is its last, so none add up."""
        while now.state.is_chance and not now.is_finished:
            chances = [float(roll.probability or 0) for roll in now.legal.values()]
            now = now.after(int(self._random.choice(list(now.legal), p=chances)))
        self._now, state = now, now.state
        rewards = {name: now.reward(name) for name in self.agents}
        out = set(self.agents).difference(() if state.is_over else state.position.players)
        if not state.is_over:
            rewards |= dict.fromkeys(out.difference(state.places), -1.0)
        self.rewards = rewards
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = {name: name in out for name in self.agents}
        self.truncations = {name: now.is_truncated and name not in out for name in self.agents}
        self._select()

    def _done(self) -> list[str]:
        return [name for name in self.agents if self.terminations[name] or self.truncations[name]]

    def _select(self) -> None:
        """Agents that are done are told so before anyone acts."""
        player, done = self.game_state.player, self._done()
        self.agent_selection = done[0] if done and player not in done else player

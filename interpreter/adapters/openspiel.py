"""Any ruleset as an OpenSpiel game. Importing this registers the game `rulelang`."""

import re
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from rulelang import limits
from rulelang.analysis.outline import always_has_one_winner
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.adapters import observation
from rulelang.interpreter.adapters.episode import MAX_STEPS, Episode
from rulelang.interpreter.runtime.game import Game, State
from rulelang.model.expressions import Expression
from rulelang.variants.sources import SUFFIX

try:
    import pyspiel
    from open_spiel.python.observation import IIGObserverForPublicInfoGame
except ImportError as missing:
    raise ImportError(
        'This adapter needs OpenSpiel. Install it with `pip install "rulelang[openspiel]"`.'
    ) from missing

__all__: list[str] = []

_DEFAULTS: dict[str, Any] = {
    "ruleset": "tictactoe",
    "players": 0,
    "options": "",
    "backend": "auto",
    "max_steps": MAX_STEPS,
}
_ESCAPED = "escaped:"


def _game_type(
    title: str, players: range, *, has_dice: bool, has_secrets: bool, is_zero_sum: bool
) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name="rulelang",
        long_name=title,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC
        if has_dice
        else kind.ChanceMode.DETERMINISTIC,
        information=kind.Information.IMPERFECT_INFORMATION
        if has_secrets
        else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if is_zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def _options(text: str) -> dict[str, str]:
    """OpenSpiel keeps `=` and `,` for its own game strings."""
    pairs = [part.partition(":") for part in text.split(";") if part.strip()]
    if not all(name.strip() and value.strip() for name, _, value in pairs):
        raise ValueError(f"`options` must be as in `dwarves:2;other:3`, not `{text}`.")
    return {name.strip(): value for name, _, value in pairs}


def _load(ruleset: str, players: int, options: str, backend: str) -> Game:
    return Game.load(ruleset, players=players or None, options=_options(options), backend=backend)


_load_bundled = lru_cache(maxsize=4)(_load)
"""OpenSpiel loads the game anew for each state that it reads back. Only a file can change."""


def _escaped(value: Any) -> Any:
    """A game string has no way to quote its own signs, and a serialized game is read by lines."""
    if isinstance(value, str) and re.search(r"[,=()\r\n]", value):
        return _ESCAPED + quote(value)
    return value


def _unescaped(value: Any) -> Any:
    if isinstance(value, str) and value.startswith(_ESCAPED):
        return unquote(value.removeprefix(_ESCAPED))
    return value


def _is_zero_sum(game: Game) -> bool:
    """Whether there are two players, and no rule could make both of them win or lose."""

    def holds(condition: Expression) -> bool:
        try:
            return bool(game.stepper.ask(game.stepper.initial, condition, "condition", 1))
        except RulesetError:
            return True

    return len(game.players) == 2 and always_has_one_winner(game.ruleset, holds)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None, game: Game | None = None) -> None:
        given = _DEFAULTS | {name: _unescaped(value) for name, value in (params or {}).items()}
        loading = _load if SUFFIX in given["ruleset"].lower() else _load_bundled
        game = game or loading(
            *(given[key] for key in ("ruleset", "players", "options", "backend"))
        )
        start, is_zero_sum = Episode.begin(game, given["max_steps"]), _is_zero_sum(game)
        info = pyspiel.GameInfo(
            num_distinct_actions=start.numbering.actions,
            max_chance_outcomes=len(start.numbering.rolls),
            num_players=len(game.players),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=start.steps_left,
        )
        ruleset = game.ruleset
        kind = _game_type(
            game.title,
            ruleset.player_counts,
            has_dice=bool(start.numbering.rolls),
            has_secrets=bool(ruleset.secrets),
            is_zero_sum=is_zero_sum,
        )
        # OpenSpiel cannot read an empty value back from a game string.
        super().__init__(kind, info, {k: _escaped(v) for k, v in (params or {}).items() if v != ""})
        self._start = start

    def new_initial_state(self) -> "_State":
        return _State(self, self._start)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        game, wanted = (
            self._start.state.game,
            iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False),
        )
        if not game.ruleset.secrets and (wanted.perfect_recall or not wanted.public_info):
            return IIGObserverForPublicInfoGame(wanted, params)
        if params:
            raise ValueError(f"An observation takes no parameters, and was given {params}.")
        if not game.ruleset.secrets:
            return _Observer(game, is_onlooker=False)
        if not wanted.public_info or wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("An observation is what one seat is told, or what an onlooker is.")
        is_onlooker = wanted.private_info == pyspiel.PrivateInfoType.NONE
        return (_Recaller if wanted.perfect_recall else _Observer)(game, is_onlooker=is_onlooker)

    def __reduce__(self) -> tuple[Any, ...]:
        """The rules go along, so that the file need not be there."""
        return _Game, (self.get_parameters(), self._start.state.game)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, start: Episode) -> None:
        super().__init__(game)
        self._now = start

    @property
    def game_state(self) -> State:
        return self._now.state

    def current_player(self) -> Any:
        if self._now.is_finished:
            return pyspiel.PlayerId.TERMINAL
        state = self.game_state
        return (
            pyspiel.PlayerId.CHANCE if state.is_chance else state.game.players.index(state.player)
        )

    def is_terminal(self) -> bool:
        return self._now.is_finished

    def returns(self) -> list[float]:
        return self._now.rewards

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(n, float(a.probability)) for n, a in self._now.legal.items() if a.probability]

    def _legal_actions(self, player: int) -> list[int]:
        return list(self._now.legal)

    def _apply_action(self, action: int) -> None:
        self._now = self._now.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        return self._now.numbering.text(action, roll=player == pyspiel.PlayerId.CHANCE)

    def __str__(self) -> str:
        """Some of OpenSpiel's algorithms take this as the state's identity."""
        cells = self.game_state.game.stepper.canonical(self.game_state.cells)
        return (
            f"{self.game_state!r} {' '.join(map(str, cells))}"
            + " truncated" * self._now.is_truncated
        )

    def __deepcopy__(self, _: object) -> Any:
        return self.clone()

    def __copy__(self) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        """OpenSpiel's own way would read the ruleset from its file again."""
        return _replayed, (self.get_game(), self.history())


def _replayed(game: _Game, history: list[int]) -> _State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, game: Game, *, is_onlooker: bool) -> None:
        self._is_onlooker = is_onlooker
        self.tensor = np.zeros(observation.length(game), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        self.tensor[:] = observation.observe(
            state.game_state, None if self._is_onlooker else player
        )

    def string_from(self, state: _State, player: int) -> str:
        if not state.game_state.game.ruleset.secrets:
            return str(state)
        seen = observation.text(state.game_state, None if self._is_onlooker else player)
        return seen + " truncated" * state._now.is_truncated


class _Recaller:
    """Gives a seat's log as its information state."""

    def __init__(self, game: Game, *, is_onlooker: bool) -> None:
        self._seats = [None if is_onlooker else seat for seat in game.players]
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: _State, player: int) -> None:
        """There is no tensor, since a log has no greatest length."""

    def string_from(self, state: _State, player: int) -> str:
        return state._now.log(self._seats[player])


pyspiel.register_game(
    _game_type(
        "A rulelang ruleset",
        range(1, limits.PLAYERS + 1),
        has_dice=True,
        has_secrets=False,
        is_zero_sum=False,
    ),
    _Game,
)

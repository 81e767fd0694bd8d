"""A bot's decision as a job that can be sent to another process."""

from functools import lru_cache
from itertools import takewhile

from attrs import frozen

from rulelang.cli.table.table import Table
from rulelang.interpreter.bots.policies import Bot, FairBot
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Setting

_TABLES_KEPT = 32


@frozen
class Pondering:
    """Calling it gives the text of the action, or raises `RulesetError`."""

    place: str
    """The same for all the games that are played at one table, one after another."""
    game: Game
    seed: int
    setting: Setting
    actions: tuple[str, ...]
    is_hint: bool

    @classmethod
    def of(cls, place: str, table: Table, *, is_hint: bool = False) -> "Pondering":
        match = table.match
        return cls(place, match.game, match.seed, table.setting, match.texts(), is_hint)

    def __call__(self) -> str:
        table = _copy(self.place, self.game, self.setting)
        if table.match.seed != self.seed:
            table.match = Match(self.game, self.seed)
        pairs = zip(table.match.texts(), self.actions, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        table.match.rewind(shared)
        with table.discreetly():
            for text in self.actions[shared:]:
                table.match.play(text)
        return str(table.hint() if self.is_hint else table.think())


@lru_cache(maxsize=_TABLES_KEPT)
def _copy(_place: str, game: Game, setting: Setting) -> Table:
    """Kept, so that only new actions are played, and a fair bot still has its guesses."""
    table = Table(Match(game, 0), setting)
    if not game.ruleset.secrets:
        table.bots = _shared_bots(game, setting.repeatable)
    return table


@lru_cache(maxsize=8)
def _shared_bots(_game: Game, _is_repeatable: bool) -> dict[tuple[str, str], Bot | FairBot]:
    """With no secrets a bot remembers nothing, and its tree is too large to have one a table."""
    return {}

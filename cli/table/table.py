"""Whose move it is, what the program plays by itself, and how far an undo goes back."""

from collections.abc import Callable

from rulelang.cli.table.keeping import Keeper
from rulelang.diagnostics import counted
from rulelang.interpreter.bots.factory import make_bot
from rulelang.interpreter.bots.policies import Bot
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Save, Setting

MAX_TURNS = 2_000
STUCK = "nobody can ever act again, so the game is unfinished"
_ACTIONS_A_TURN = 50
"""The turn limit counts actions too, for rules that let one turn go on for ever."""


class Table:
    def __init__(
        self,
        match: Match,
        setting: Setting,
        keeper: Keeper | None = None,
        *,
        auto: bool = False,
        max_turns: int = MAX_TURNS,
    ) -> None:
        self.match = match
        self.game = match.game
        self.setting = setting
        self.keeper = keeper
        self.stopped: Callable[[], bool] = lambda: False
        """A bot that is thinking gives up once this is true."""
        self._auto = auto
        self._max_turns = max_turns
        self._people = {seat.player for seat in setting.seats if seat.taken_by == HUMAN}
        self._bots: dict[tuple[str, str], Bot] = {}
        self._entered = [n for n, m in enumerate(match.history[:-1]) if self._asks(m.state)]
        """Where in the history a person was asked, and answered."""
        self.halt = self._halt()
        """Why play has stopped although the game is not over, if it has."""

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def is_finished(self) -> bool:
        return self.state.is_over or bool(self.halt)

    @property
    def waits_for_person(self) -> bool:
        return not self.is_finished and self._asks(self.state)

    def automatic(self) -> Action:
        """The roll, the forced action or the bot's choice. A bot may take seconds."""
        if self.state.is_chance:
            return self.match.roll()
        if len(self.state.actions()) == 1:
            return self.state.actions()[0]
        seat = self.setting.seats[self.game.players.index(self.state.player)]
        return self._choice(seat.taken_by, self.setting.level)

    def hint(self) -> Action:
        return self._choice("search", "normal")

    def play(self, action: Action | str) -> None:
        """Raises `IllegalAction`, or `RulesetError` if a rule fails. Then nothing has changed."""
        if self.halt:
            raise IllegalAction(Refusal("", "The game has stopped."))
        asked = self._asks(self.state)
        self.match.play(action)
        if asked:
            self._entered.append(len(self.match.history) - 2)
        self._settle()

    def undo(self) -> bool:
        """Goes back to the last thing that a person entered, if there is one."""
        if not self._entered:
            return False
        self.match.rewind(self._entered.pop())
        self._settle()
        return True

    def keep(self) -> None:
        if self.keeper:
            self.keeper.keep(Save.of(self.match, self.setting), finished=self.is_finished)

    def _settle(self) -> None:
        self.halt = self._halt()
        self.keep()

    def _asks(self, state: State) -> bool:
        by_hand = self.setting.dice == "table" if state.is_chance else state.player in self._people
        return by_hand and not (self._auto and len(state.actions()) == 1)

    def _halt(self) -> str:
        if self.state.is_over:
            return ""
        if self.match.is_stuck():
            return STUCK
        history = self.match.history
        since = self._entered[-1] + 1 if self._entered else 0
        turns, actions = history[-1].turns - history[since].turns, len(history) - 1 - since
        too_long = turns >= self._max_turns or actions >= _ACTIONS_A_TURN * self._max_turns
        if too_long and not self._asks(self.state):
            return f"the game is unfinished at the limit of {counted(self._max_turns, 'turn')}"
        return ""

    def _choice(self, bot: str, level: str) -> Action:
        if (bot, level) not in self._bots:
            self._bots[bot, level] = make_bot(
                bot,
                self.game,
                level,
                repeatable=self.setting.repeatable,
                stopped=lambda: self.stopped(),
            )
        return self._bots[bot, level].choose(self.state, self.match.random(), self.match.now.turns)

"""The one play loop: who is asked, what is played unasked, where play stops, and undo."""

import threading
from collections.abc import Callable, Sized
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Literal

from attrs import evolve

from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.table.autosave import Saver
from rulelang.cli.table.secrecy import discreetly, has_private_secrets, why_no_real_dice
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.components import awaited
from rulelang.interpreter.runtime.game import State
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Save, Setting

if TYPE_CHECKING:
    from rulelang.interpreter.bots.policies import Bot, FairBot

MAX_TURNS = 2_000
_ACTIONS_A_TURN = 50
"""The turn limit counts actions too, for rules that let one turn go on for ever."""
_UNSAVED_ONE_IN = 50
"""A save is written whole. To write one after each of a long run of bots' actions would be
quadratic, so it may fall behind by this share of the game."""


class Table:
    """It knows everything. What a seat may see and do goes through a `SeatView`."""

    def __init__(
        self,
        match: Match,
        setting: Setting,
        saver: Saver | None = None,
        *,
        auto: bool = False,
        max_turns: int = MAX_TURNS,
    ) -> None:
        self.match = match
        self.setting = setting
        self.saver = saver
        self.auto = auto
        self.max_turns = max_turns
        self.people = tuple(seat.player for seat in setting.seats if seat.taken_by == HUMAN)
        ruleset = match.game.ruleset
        self.keeps_people_apart = len(self.people) > 1 and has_private_secrets(ruleset)
        self.is_on_several_screens = False
        """Then nobody can lean over and stop an undo, so it needs consent even with no secrets."""
        self.undo_request: tuple[str, tuple[str, ...]] | None = None
        """Who has asked to undo, and whose consent is still missing."""
        self.revision = 0
        """Counts the actions and the undos, so that what was made before one can be told."""
        self.answered_at = 0
        """The revision that a person last brought about."""
        self.notices: list[tuple[Phrase, ...]] = []
        """What everybody should be told as play begins."""
        self.stopped: Callable[[], bool] = lambda: False
        """A bot that is thinking gives up once this is true."""
        # Not to be asked would tell the others that somebody had no choice.
        self._auto = auto and not self.keeps_people_apart
        self._real_dice = setting.dice == "table" and not why_no_real_dice(ruleset)
        self.bots: dict[tuple[str, str], Bot | FairBot] = {}
        self._rehearsal: threading.Thread | None = None
        self._thought: Action | None = None
        self._unsaved = 0
        with self.discreetly():
            self._entered = [n for n, m in enumerate(match.history[:-1]) if self._asks(m.state)]
            """Where in the history a person was asked, and answered."""
            self.halt = self._halt()
            """Why play has stopped although the game is not over, if it has."""

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def ruleset_name(self) -> str:
        return self.match.game.ruleset.name

    @property
    def is_over(self) -> bool:
        """Then every secret is shown. A game that is only halted may still go on."""
        return self.state.is_over

    @property
    def is_finished(self) -> bool:
        return self.is_over or bool(self.halt)

    @property
    def waits_for_person(self) -> bool:
        return not self.is_finished and self._asks(self.state)

    @property
    def roller(self) -> str | None:
        """The person whose roll the program is about to make. A front end may let them set it off.

        Nobody sets off a deal, a roll that nobody is shown, or one that they have set off already.
        """
        state = self.state
        if self.is_finished or self.undo_request or not state.is_chance:
            return None
        if self._auto or self._real_dice:
            return None
        wait = awaited(state)
        is_shown = wait and not wait.pile and not state.game.ruleset.look(wait.die).quiet
        is_own = state.player in self.people
        return state.player if is_shown and is_own and not self._has_thrown() else None

    @property
    def awaits_bots(self) -> bool:
        """Whether a bot may yet be asked."""
        return len(self.people) < len(self.setting.seats) and not self.is_finished

    @property
    def needs_thought(self) -> bool:
        """Whether `advance` would ask a bot."""
        with self.discreetly():
            return not self.state.is_chance and len(self.state.actions()) > 1

    @property
    def is_draw(self) -> bool:
        """Whether what is awaited is drawn from a deck, and not rolled."""
        die = self.match.game.ruleset.dice.get(_die(self.state))
        return bool(die and die.is_deck)

    @property
    def can_undo(self) -> bool:
        return bool(self._entered)

    @property
    def last_entered(self) -> int:
        """The moment at which a person last answered."""
        return self._entered[-1] if self._entered else 0

    @property
    def last_person(self) -> str | None:
        """Who gave that answer. A bot's roll of real dice is nobody's."""
        player = self.match.history[self.last_entered].state.player
        return player if self._entered and player in self.people else None

    def needs_curtain(self, seats: Sized) -> bool:
        """Whether these people, who share a screen, must take turns to look at it."""
        return self.keeps_people_apart and len(seats) > 1

    def discreetly(self) -> AbstractContextManager[None]:
        """All that runs the rules goes inside, since their errors may hold secrets."""
        return discreetly(self.match, self.people)

    def may_touch(self, seat: str | None) -> bool:
        """An onlooker, who is None, may only roll the real dice for a table of bots."""
        return seat in self.people or not self.people

    def asks(self, seat: str | None) -> bool:
        """Anybody may enter a bot's roll of real dice."""
        player = self.state.player
        is_own = seat == player or player not in self.people
        return self.waits_for_person and self.may_touch(seat) and is_own

    def warm_up(self) -> None:
        """Begins to compile for the bots in a thread, unless they have been asked already."""

        def rehearse() -> None:
            from rulelang.cli.table import rehearsing

            rehearsing.rehearse(self.match.game, self.setting)

        if self.awaits_bots and not (self.bots or self._rehearsal):
            with suppress(RuntimeError):  # Without threads, they compile when they are asked.
                (thread := threading.Thread(target=rehearse, daemon=True)).start()
                self._rehearsal = thread

    def think(self) -> Action:
        """Does the slow part of `advance` and changes nothing, so that a thread can do it."""
        with self.discreetly():
            self._thought = self._automatic()
        return self._thought

    def advance(self) -> None:
        """Plays the roll, the forced action or the bot's choice, where no person is asked."""
        with self.discreetly():
            action = self._thought or self._automatic()
        self.play(action)

    def hint(self) -> Action:
        with self.discreetly():
            return self._choice("search", "normal")

    def play(self, action: Action | str) -> None:
        """Raises `IllegalAction`, or `RulesetError` if a rule fails. Then nothing has changed."""
        asked = self._asks(self.state)
        self._unsaved += 1
        with self.discreetly():
            self.match.play(action)
            if asked:
                self._entered.append(len(self.match.history) - 2)
            self._settle(by_person=asked)
        is_due = self._unsaved * _UNSAVED_ONE_IN >= len(self.match.history)
        if asked or is_due or self.is_finished or self.waits_for_person:
            self.save()

    def undo(self) -> bool:
        """Goes back to the last thing that a person entered, if there is one."""
        if not self._entered:
            return False
        self._unsaved += 1
        self.match.rewind(self._entered.pop())
        self._settle(by_person=True)
        self.save()
        return True

    def ask_to_undo(self, seat: str | None) -> bool:
        """False if there is nothing to undo. Otherwise it is undone, or has become a request.

        What was seen cannot be unseen, so with secrets the other people must agree.
        """
        if not (self._entered and self.may_touch(seat)):
            return False
        others = tuple(person for person in self.people if person != seat)
        needs_consent = self.match.game.ruleset.secrets or self.is_on_several_screens
        if not (seat and others and needs_consent):
            return self.undo()
        self.undo_request = seat, others
        return True

    def consent(self, seat: str | None, agrees: bool) -> bool:
        """False if nobody waits for this seat's answer. The last yes undoes.

        Whoever asked may say no too, since the others may have gone.
        """
        if self.undo_request and seat == self.undo_request[0] and not agrees:
            self.undo_request = None
            return True
        if not self.undo_request or seat not in self.undo_request[1]:
            return False
        asker, missing = self.undo_request
        missing = tuple(person for person in missing if person != seat)
        self.undo_request = (asker, missing) if agrees and missing else None
        if agrees and not missing:
            self.undo()
        return True

    def save(self) -> None:
        if self.saver and not self.saver.is_closed:
            self.saver.save(Save.of(self.match, self.setting), finished=self.is_finished)
        self._unsaved = 0

    def flush(self) -> None:
        """Saves what is not yet saved."""
        if self._unsaved or (self.saver and self.saver.is_behind):
            self.save()

    def rename(self, player: str, name: str) -> None:
        """Views that were made before go on with the old name."""
        seats = (evolve(s, name=name) if s.player == player else s for s in self.setting.seats)
        self.setting = evolve(self.setting, seats=tuple(seats))
        self.save()

    def close(self) -> None:
        """Saves what is not yet saved, and lets another game have the files."""
        self.flush()
        if self.saver:
            self.saver.close()

    def _has_thrown(self) -> bool:
        """Whether the player has just chosen to roll, or which dice to keep, or has rolled another
        die of the same throw. After moving a piece, or the same die, a roll is a new throw."""
        now = self.match.now
        if not now.action or now.report.turns or now.action.tile:
            return False
        before = self.match.history[-2].state
        return before.player == now.state.player and _die(before) != _die(now.state)

    def _settle(self, *, by_person: bool) -> None:
        self.revision += 1
        self.answered_at = self.revision if by_person else self.answered_at
        self._thought = self.undo_request = None
        self.halt = self._halt()

    def _asks(self, state: State) -> bool:
        by_hand = self._real_dice if state.is_chance else state.player in self.people
        if not (by_hand and self._auto):
            return by_hand
        with self.discreetly():
            return len(state.actions()) != 1

    def _halt(self) -> Literal["stuck", "limit"] | None:
        if self.state.is_over:
            return None
        if self.match.is_stuck():
            return "stuck"
        history = self.match.history
        since = self._entered[-1] + 1 if self._entered else 0
        turns, actions = history[-1].turns - history[since].turns, len(history) - 1 - since
        too_long = turns >= self.max_turns or actions >= _ACTIONS_A_TURN * self.max_turns
        return "limit" if too_long and not self._asks(self.state) else None

    def _automatic(self) -> Action:
        if self.state.is_chance:
            return self.match.roll()
        if len(self.state.actions()) == 1:
            return self.state.actions()[0]
        seat = self.setting.seats[self.match.game.players.index(self.state.player)]
        return self._choice(seat.taken_by, self.setting.level)

    def _choice(self, bot: str, level: str) -> Action:
        from rulelang.interpreter.bots.factory import make_bot  # No first board needs the bots.
        from rulelang.interpreter.bots.policies import decide

        if (bot, level) not in self.bots:
            if self._rehearsal:
                self._rehearsal.join()
            self.match.game.engine.never_wait()
            self.bots[bot, level] = make_bot(
                bot,
                self.match.game,
                level,
                repeatable=self.setting.repeatable,
                stopped=lambda: self.stopped(),
            )
        return decide(self.bots[bot, level], self.match)


def _die(state: State) -> str:
    return wait.die if (wait := awaited(state)) else ""

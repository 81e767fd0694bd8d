"""Plays a game one line at a time."""

import sys
from collections.abc import Callable, Container
from contextlib import suppress
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.output.console import console
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.scene import Advice, Curtain, Scene, UndoRequest
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.cards.piles import in_words
from rulelang.cli.terminal.lines.commands import command
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.lines.telling import Teller, drop_typed_ahead
from rulelang.cli.terminal.lines.waiting import AwaitedLine
from rulelang.cli.terminal.styling import styled
from rulelang.cli.watching import POLL_SECONDS
from rulelang.diagnostics import RulesetError, one_line

if TYPE_CHECKING:
    from rulelang.cli.table.rewatching import Rewatcher

_LONGEST_LINE = 1_000
_COMMANDS_IN_HELP = (
    say("about-hint"),
    say("about-undo"),
    say("about-all"),
    say("about-board"),
    say("about-rules"),
    say("about-quit"),
)


class _NewRules(Exception):
    """Whatever was being asked belongs to the table before."""


class LineGame:
    def __init__(
        self,
        out: Console,
        table: Table,
        show_rules: Callable[[], None],
        language: str = "en",
        rewatcher: "Rewatcher | None" = None,
    ) -> None:
        self._out = out
        self._language = language
        self._rewatcher = rewatcher
        self._awaited = AwaitedLine()
        self._typing = bool(sys.stdin) and sys.stdin.isatty()
        self._has_quit = False
        self._unnumbered: Container[str] = ()
        """The numbers that the latest list did not show. One that is typed means its own value."""
        self._commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "undo": self._undo,
            "all": lambda: self._list(self._seat.view.scene(), everything=True),
            "board": self._show,
            "piles": lambda: out.print(in_words(self._seat.view.scene())),
            "rules": show_rules,
            "help": self._help,
            "quit": self._quit,
        }
        self._sit(table)

    def run(self, note: str) -> None:
        """Until the game is finished, or a person quits, or the input ends."""
        self._printer.title(note)
        self._tell_notices()
        goes_on = True
        while goes_on:
            with suppress(_NewRules):
                self._play_out()
                stays = self._stays and not self._has_quit
                goes_on = stays and self._wait_for_save(say("still-watching"))

    @property
    def _stays(self) -> bool:
        """An author who is watching wants to try the next save on a game that has stopped, too."""
        return bool(self._typing and self._rewatcher and self._rewatcher.has_files)

    def _sit(self, table: Table) -> None:
        out, self.table = self._out, table
        self._seat = HotSeat(table, out.encoding, self._language)
        self._backdrop = self._seat.view.backdrop
        self._printer = ScenePrinter(out, self._backdrop)
        self._teller = Teller(out, self._printer, table, self._seat, is_shared=self._typing)

    def _tell_notices(self) -> None:
        for notice in self.table.notices:
            self._printer.line(notice, "yellow")

    def _play_out(self) -> None:
        try:
            while not self._has_quit:
                try:
                    self._play()
                    break
                except RulesetError as failure:
                    if not self._stays:
                        raise
                    _show_failure(failure)
                    self._wait_for_save(say("mend-and-save"))
        finally:
            if not self.table.is_over:
                self._teller.wipe()
        if outcome := (scene := self._seat.view.scene()).outcome:
            self._printer.position(scene)
            self._out.print()
            self._printer.outcome(outcome)

    def _wait_for_save(self, why: Phrase) -> bool:
        """A save raises `_NewRules`. True if the person would rather undo."""
        self._printer.line((why, say("undo-or-quit")), "yellow")
        if is_undo := bool(self._await(Text("> "), ("undo",), say("undo-or-quit"))):
            self._undo()
        return is_undo

    def _take_up(self) -> bool:
        """Raises `_NewRules`. True if a save was refused, and False if there was none."""
        if not (self._rewatcher and self._rewatcher.has_changed()):
            return False
        self._out.print()
        try:
            table = self._rewatcher.take_up(self.table)
        except RulesetError as failure:
            _show_failure(failure)
            self._printer.line(say("old-rules-stay-in-force"), "yellow")
            return True
        finally:
            if self._typing:
                drop_typed_ahead()  # It is out of sight now, and may be meant for another list.
        self._teller.wipe()
        self._sit(table)
        self._tell_notices()
        raise _NewRules

    def _play(self) -> None:
        table, has_shown_board = self.table, False
        self._take_up()
        self._tell()
        while not (self._has_quit or (table.is_finished and not self._seat.request)):
            if request := self._seat.request:
                self._ask_consent(request)
            elif curtain := self._seat.curtain:
                self._hand_over(curtain)
            elif table.waits_for_person:
                has_shown_board = True
                self._ask()
            else:
                if not has_shown_board and not (scene := self._seat.view.scene()).is_roll:
                    has_shown_board = True
                    self._printer.position(scene)
                self._show_glimpse()
                self._take_up()
                table.advance()
            self._tell()

    def _show_glimpse(self) -> None:
        """The cards that have just been turned back, which the next position will not show."""
        view = self._seat.view
        may_hide = self.table.people and view.backdrop.has_secrets and view.backdrop.board.shape
        if may_hide and (scene := view.scene()).glimpsed:
            self._printer.position(scene)
            self._out.print()

    def _tell(self) -> None:
        self._teller.tell()
        for warning in self._seat.view.warnings():
            console(stderr=True).print(styled(self._backdrop, warning, "yellow"), soft_wrap=True)

    def _hand_over(self, curtain: Curtain) -> None:
        """A pipe holds one action a line, so there nobody is waited for."""
        if self._typing and not curtain.is_down:
            self._printer.position(self._seat.view.scene())
        if self._typing or curtain.is_down:
            self._out.print()
            self._printer.line(curtain.sentence, "bold")
        word = ""
        if self._typing:
            drop_typed_ahead()
            prompt = styled(self._backdrop, say("enter-to-go-on"), "dim") + " "
            word = self._await(prompt, ("", "undo"), say("type-nothing"))
        if word == "undo":
            self._undo()
        elif not self._has_quit:
            self._seat.pass_on()

    def _ask_consent(self, request: UndoRequest) -> None:
        aside = styled(self._backdrop, say("yes-or-no"))
        self._out.print(styled(self._backdrop, request.question, "bold") + " " + aside)
        prompt = self._prompt(request.waits_for[0])
        if word := self._await(prompt, ("yes", "no"), say("type-yes-or-no")):
            self._printer.line(self._seat.consent(word == "yes").sentence)

    def _await(self, prompt: Text, words: Container[str], advice: Phrase) -> str:
        """One of these commands, or nothing if the person quits."""
        while (line := self._read(prompt)) is not None:
            if (word := command(line, self._language)) == "quit":
                break
            if word in words:
                return word
            self._printer.line(advice, "yellow")
        self._quit()
        return ""

    def _ask(self) -> None:
        """Until the position has changed."""
        revision, scene = self.table.revision, self._show()
        assert scene.question
        while self.table.revision == revision and not (self._has_quit or self._seat.request):
            line = self._read(self._prompt(scene.player))
            if line is None:
                self._quit()
            elif line:
                self._answer(line)
            elif self._typing and len(scene.question.actions) == 1:
                self._seat.view.enter(scene.question.actions[0].text)

    def _prompt(self, player: str) -> Text:
        return styled(self._backdrop, say("seat", player=player)) + "> "

    def _read(self, prompt: Text) -> str | None:
        if self._typing:
            self._out.print(prompt, end="")
            self.table.warm_up()
        line = self._next_line(prompt) if sys.stdin else ""
        if not line:
            self._out.print()
            return None
        line = line[:_LONGEST_LINE].removeprefix("\ufeff")
        line = "".join(sign if sign.isprintable() else "\ufffd" for sign in one_line(line))
        if line and not self._typing:
            self._out.print(prompt + line, soft_wrap=True)
        return line

    def _next_line(self, prompt: Text) -> str:
        if not self._rewatcher:
            return sys.stdin.readline()
        while (line := self._awaited.within(POLL_SECONDS)) is None:
            if self._take_up() and self._typing:
                self._out.print(prompt, end="")
        if self._typing:
            return line
        # A script that saves and then moves means the new rules. A save counts at the second look.
        self._awaited.put_back(line)
        self._rewatcher.has_changed()
        self._take_up()
        return self._awaited.within(0) or ""

    def _answer(self, line: str) -> None:
        """A game's own words come first, so that a move may be called `undo`."""
        word, view = command(line, self._language), self._seat.view
        if not (refusal := view.enter(line) if line in self._unnumbered else view.answer(line)):
            return
        if word in self._commands and (word != "piles" or self._backdrop.has_piles):
            self._commands[word]()
        else:
            self._printer.line(refusal.sentence, "yellow")

    def _help(self) -> None:
        has_piles, plain = self._backdrop.has_piles, self._backdrop.speaker.plain
        self._out.print(plain(say("about-typing")))
        abouts = (*_COMMANDS_IN_HELP, *[say("about-piles")] * has_piles)
        rows = [plain(about).partition(": ") for about in abouts]
        width = max(len(word) for word, _, _ in rows)
        for word, _, does in rows:
            self._out.print(f"  {word:<{width}}   {does}")
        if has_piles:
            self._out.print(plain(say("about-typing-cards")))

    def _show(self) -> Scene:
        scene = self._seat.view.scene()
        self._printer.position(scene)
        self._list(scene)
        return scene

    def _list(self, scene: Scene, *, everything: bool = False) -> None:
        assert scene.question
        heading = styled(self._backdrop, scene.question.heading)
        self._unnumbered = ()
        with self._out:
            self._out.print()
            if scene.is_roll:
                self._out.print(heading)
                return
            is_sentence = bool(scene.question.actions[0].words)
            aside = Text(" ") + styled(self._backdrop, say("help-tells-how"), "dim")
            self._out.print(heading if is_sentence else heading + aside)
            listing = NumberedActions(scene, self._out.width, for_person=self._typing)
            for line in listing.in_full() if everything else listing.in_brief():
                self._out.print(line, soft_wrap=True)
            self._unnumbered = listing.unnumbered

    def _hint(self) -> None:
        hint = self._seat.view.hint()
        if isinstance(hint, Advice):
            action, number = hint.action.words or hint.action.text, hint.number
            has_number = str(number) not in self._unnumbered
            self._printer.line(
                say("hint-with-number" if has_number else "hint", action=action, number=number)
            )
        else:
            self._printer.line(hint.sentence)

    def _undo(self) -> None:
        self._printer.line(self._seat.undo().sentence)

    def _quit(self) -> None:
        self._has_quit = True


def _show_failure(failure: RulesetError) -> None:
    from rulelang.cli.output.diagnostics import show  # Most games need none.

    show(failure.diagnostics, stderr=True)

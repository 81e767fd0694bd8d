"""Plays a game one line at a time."""

import sys
from collections.abc import Callable, Container

from rich.console import Console
from rich.text import Text

from rulelang.cli.languages.phrases import say
from rulelang.cli.output.console import console
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.scene import Advice, Curtain, Scene, UndoRequest
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.cards.piles import in_words
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.lines.telling import Teller, drop_typed_ahead
from rulelang.cli.terminal.styling import styled
from rulelang.diagnostics import one_line

_LONGEST_LINE = 1_000
_HELP = """\
Type an action's number, its text, or any part of it that fits no other, such as its last tile.
Where tiles are numbers too, write @5 for the tile. Enter alone plays the only action.
A list is typed after its move, as in `keep 2 2 5`.
  hint    what a bot would play here
  undo    take back the last thing that a person entered
  all     every legal action, in full
  board   show the position again
  rules   the rules in force
  quit    stop; the game is saved"""
_PILES_HELP = """
  piles   every card that you can see
A card is typed as it is shown, or in words, as in `eight of hearts`. Those in ( ) can be played."""
_ANSWERS = {"y": True, "yes": True, "n": False, "no": False}
_QUITS = ("q", "quit", "exit")


class LineGame:
    def __init__(self, out: Console, table: Table, show_rules: Callable[[], None]) -> None:
        self._out = out
        self._table = table
        self._seat = HotSeat(table, out.encoding)
        self._backdrop = self._seat.view.backdrop
        self._printer = ScenePrinter(out, self._backdrop)
        self._typing = bool(sys.stdin) and sys.stdin.isatty()
        self._teller = Teller(out, self._printer, table, self._seat, is_shared=self._typing)
        self._has_quit = False
        self._unnumbered: Container[str] = ()
        """The numbers that the latest list did not show. One that is typed means its own value."""
        self._commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "undo": self._undo,
            "all": lambda: self._list(self._seat.view.scene(), everything=True),
            "board": self._show,
            "rules": show_rules,
            "help": lambda: out.print(_HELP + _PILES_HELP * self._backdrop.has_piles),
            "quit": self._quit,
        }
        if self._backdrop.has_piles:
            self._commands["piles"] = lambda: out.print(in_words(self._seat.view.scene()))

    def run(self, note: str) -> None:
        """Until the game is finished, or a person quits, or the input ends."""
        self._printer.title(note)
        for notice in self._table.notices:
            self._printer.line(notice, "yellow")
        try:
            self._play()
        finally:
            if not self._table.is_over:
                self._teller.wipe()
        if outcome := (scene := self._seat.view.scene()).outcome:
            self._printer.position(scene)
            self._out.print()
            self._printer.outcome(outcome)

    def _play(self) -> None:
        table, has_shown_board = self._table, False
        self._tell()
        while not (self._has_quit or table.is_finished):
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
                table.advance()
            self._tell()

    def _show_glimpse(self) -> None:
        """The cards that have just been turned back, which the next position will not show."""
        view = self._seat.view
        may_hide = self._table.people and view.backdrop.has_secrets and view.backdrop.board.shape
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
            word = self._await(Text("Press Enter. ", "dim"), ("", "undo"), "Type nothing else.")
        if word == "undo":
            self._undo()
        elif not self._has_quit:
            self._seat.pass_on()

    def _ask_consent(self, request: UndoRequest) -> None:
        self._out.print(styled(self._backdrop, request.question, "bold") + " (yes or no)")
        if word := self._await(self._prompt(request.waits_for[0]), _ANSWERS, "Type yes or no."):
            self._printer.line(self._seat.consent(_ANSWERS[word]).sentence)

    def _await(self, prompt: Text, words: Container[str], advice: str) -> str:
        """One of these words, or nothing if the person quits."""
        while (line := self._read(prompt)) is not None and line.lower() not in _QUITS:
            if line.lower() in words:
                return line.lower()
            self._out.print(advice, style="yellow")
        self._quit()
        return ""

    def _ask(self) -> None:
        """Until the position has changed."""
        revision, scene = self._table.revision, self._show()
        assert scene.question
        while self._table.revision == revision and not (self._has_quit or self._seat.request):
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
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            self._out.print()
            return None
        line = line[:_LONGEST_LINE].removeprefix("\ufeff")
        line = "".join(sign if sign.isprintable() else "\ufffd" for sign in one_line(line))
        if line and not self._typing:
            self._out.print(prompt + line, soft_wrap=True)
        return line

    def _answer(self, line: str) -> None:
        """A game's own words come first, so that a move may be called `undo`."""
        word = {"?": "help", "q": "quit", "exit": "quit"}.get(line.lower(), line.lower())
        view = self._seat.view
        if refusal := view.enter(line) if line in self._unnumbered else view.answer(line):
            if command := self._commands.get(word):
                command()
            else:
                self._printer.line(refusal.sentence, "yellow")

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
            self._out.print(heading + Text(" (`help` tells how):" * (not is_sentence), "dim"))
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

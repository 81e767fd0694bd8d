"""Plays a game one line at a time."""

import sys
from collections.abc import Callable, Container

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.console import console
from rulelang.cli.table.hot_seat import HotSeat
from rulelang.cli.table.phrases import say
from rulelang.cli.table.scene import Advice, Scene
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.lines.listing import NumberedActions
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.styling import styled
from rulelang.diagnostics import one_line

_LONGEST_LINE = 1_000
_RECAP = 6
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


class LineGame:
    def __init__(self, out: Console, table: Table, show_rules: Callable[[], None]) -> None:
        self._out = out
        self._table = table
        self._seat = HotSeat(table, out.encoding)
        self._backdrop = self._seat.view.backdrop
        self._printer = ScenePrinter(out, self._backdrop)
        self._typing = bool(sys.stdin) and sys.stdin.isatty()
        self._told = max(self._seat.view.last_moment + 1 - _RECAP, 0)
        self._has_quit = False
        self._unnumbered: Container[str] = ()
        """The numbers that the latest list did not show. One that is typed means its own value."""
        self._commands: dict[str, Callable[[], object]] = {
            "hint": self._hint,
            "undo": self._undo,
            "all": lambda: self._list(self._seat.view.scene(), everything=True),
            "board": self._show,
            "rules": show_rules,
            "help": lambda: out.print(_HELP),
            "quit": self._quit,
        }

    def run(self, note: str) -> None:
        """Until the game is finished, or a person quits, or the input ends."""
        table, has_shown_board = self._table, False
        self._printer.title(note)
        for notice in table.notices:
            self._printer.line(notice, "yellow")
        self._tell()
        while not (self._has_quit or table.is_finished):
            if table.waits_for_person:
                has_shown_board = True
                self._ask()
            else:
                if not has_shown_board and not (scene := self._seat.view.scene()).is_roll:
                    has_shown_board = True
                    self._printer.position(scene)
                table.advance()
            self._tell()
        if outcome := (scene := self._seat.view.scene()).outcome:
            self._printer.position(scene)
            self._out.print()
            self._printer.outcome(outcome)

    def _tell(self) -> None:
        view = self._seat.view
        for passage in view.passages(self._told):
            self._printer.passage(passage)
        self._told = view.last_moment + 1
        for warning in view.warnings():
            console(stderr=True).print(styled(self._backdrop, warning, "yellow"), soft_wrap=True)

    def _ask(self) -> None:
        """Until the position has changed."""
        revision, scene = self._table.revision, self._show()
        assert scene.question
        while self._table.revision == revision and not self._has_quit:
            line = self._read(scene.player)
            if line is None:
                self._quit()
            elif line:
                self._answer(line)
            elif self._typing and len(scene.question.actions) == 1:
                self._seat.view.enter(scene.question.actions[0].text)

    def _read(self, player: str) -> str | None:
        prompt = styled(self._backdrop, say("seat", player=player)) + "> "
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
        self._printer.line(self._seat.view.undo().sentence)
        self._told = self._seat.view.last_moment + 1

    def _quit(self) -> None:
        self._has_quit = True

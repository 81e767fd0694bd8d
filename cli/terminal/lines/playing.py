"""Plays a game one line at a time."""

import sys

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.console import console
from rulelang.cli.output.rules import show_rulebook
from rulelang.cli.table.table import Table
from rulelang.cli.table.words import spoken
from rulelang.cli.terminal.lines.listing import listed
from rulelang.cli.terminal.lines.position import scene_for, show_position, show_title
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import listing, one_line
from rulelang.interpreter.runtime.actions import Action, IllegalAction, Refusal

_LONGEST_LINE = 1_000
_RECAP = 6
_HELP = """\
Type an action's number, its text, or any part of it that fits no other, such as its last tile.
Where tiles are numbers too, write @5 for the tile. Enter alone plays the only action.
  hint    what a bot would play here
  undo    take back the last thing that a person entered
  all     every legal action, in full
  board   show the position again
  rules   the rules in force
  quit    stop; the game is saved"""


class LineGame:
    def __init__(self, out: Console, table: Table) -> None:
        self._out = out
        self._table = table
        self._scene = scene_for(out, table.match, table.setting)
        self._typing = bool(sys.stdin) and sys.stdin.isatty()
        self._told = max(len(table.match.history) - _RECAP, 0)
        self._has_quit = False
        self._commands = {
            "hint": self._hint,
            "undo": self._undo,
            "all": lambda: self._list(everything=True),
            "board": self._show,
            "rules": lambda: show_rulebook(out, rulebook(table.game.ruleset)),
            "help": lambda: out.print(_HELP),
            "quit": self._quit,
        }

    def run(self, notes: list[str]) -> None:
        """Until the game is finished, or a person quits, or the input ends."""
        table, seen = self._table, False
        show_title(self._out, self._scene, f"seed {table.match.seed}")
        for note in notes:
            self._out.print(Text(note, "yellow"), soft_wrap=True)
        while not self._has_quit:
            self._tell()
            if table.is_finished:
                self._position()
                result = table.halt or self._scene.cast.result(table.state)
                self._out.print(Text.assemble("\n", result, style="bold"), soft_wrap=True)
                return
            if table.waits_for_person:
                seen = True
                self._ask()
                continue
            if not (seen or table.state.is_chance):
                seen = True
                self._position()
            table.play(table.automatic())

    def _tell(self) -> None:
        passages = self._scene.story.passages()
        for passage in passages[self._told :]:
            if passage.text:
                self._out.print(passage.text, soft_wrap=not self._out.is_terminal)
        self._told = len(passages)
        for warning in self._table.keeper.warnings() if self._table.keeper else ():
            console(stderr=True).print(Text(warning, "yellow"), soft_wrap=True)

    def _ask(self) -> None:
        """Until the position has changed."""
        now = self._table.match.now
        self._show()
        while self._table.match.now is now and not self._has_quit:
            line = self._read()
            if line is None:
                self._quit()
            elif line:
                self._answer(line)
            elif self._typing and len(now.state.actions()) == 1:
                self._table.play(now.state.actions()[0])

    def _read(self) -> str | None:
        prompt = self._scene.cast.name(self._table.state.player) + "> "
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
        word = {"?": "help", "q": "quit", "exit": "quit"}.get(line.lower(), line.lower())
        try:
            action = self._meant(line)
        except IllegalAction as illegal:
            # A game's own words come first, so that a move may be called `undo`.
            if command := self._commands.get(word):
                command()
            else:
                self._out.print(Text(illegal.refusal.sentence, "yellow"), soft_wrap=True)
        else:
            self._table.play(action)

    def _meant(self, line: str) -> Action:
        state = self._table.state
        if state.is_chance:
            return self._table.match.roll() if line.lower() == "roll" else state.resolve(line)
        if line.isascii() and line.isdigit():
            count = len(state.actions())
            if 1 <= int(line) <= count:
                return state.actions()[int(line) - 1]
            if line not in state.game.ruleset.grid.numbers and state.explain(line):
                why = f"There is no action number {line[:20]}. They go from 1 to {count:,}."
                raise IllegalAction(Refusal("", why))
        return state.resolve(line)

    def _position(self) -> None:
        show_position(self._out, self._scene, len(self._table.match.history) - 1)

    def _show(self) -> None:
        self._position()
        self._list()

    def _list(self, *, everything: bool = False) -> None:
        state = self._table.state
        who, actions = self._scene.cast.name(state.player), state.actions()
        with self._out:
            self._out.print()
            if state.is_chance:
                die = actions[0].move
                verb = "Draw" if self._table.game.ruleset.dice[die].is_deck else "Roll"
                faces = listing([action.choices[die] for action in actions], "or")
                self._out.print(
                    Text.assemble(f"{verb} {spoken(die)} for ", who, f", and type {faces}.")
                )
                return
            self._out.print(Text.assemble(who, " to play", (" (`help` tells how):", "dim")))
            for line in listed(actions, self._out.width, everything=everything):
                self._out.print(line, soft_wrap=True)

    def _hint(self) -> None:
        if self._table.state.is_chance:
            self._out.print("Type what was rolled, or `roll` to let the program roll.")
            return
        action = self._table.hint()
        number = self._table.state.actions().index(action) + 1
        self._out.print(f"Hint: {action} (number {number}).")

    def _undo(self) -> None:
        undone = self._table.undo()
        self._told = len(self._table.match.history)
        self._out.print("Taken back." if undone else "There is nothing to undo.")

    def _quit(self) -> None:
        self._has_quit = True

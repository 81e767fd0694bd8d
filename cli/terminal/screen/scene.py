"""The panels that show one moment of a match, whether it is being played or replayed."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Static

from rulelang.cli.table import holdings
from rulelang.cli.table.narration import by_turns
from rulelang.cli.table.scene import Scene
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.board.drawing import Marks
from rulelang.cli.terminal.board.legend import flowed, legend
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.pages import Page, rules_text
from rulelang.interpreter.runtime.game import State

_LOGGED = 60
"""So many actions, since the whole log is laid out again after each."""
_LEGEND_ROWS = 5
_ROOM_FOR_RULES = 30


class Panel(VerticalScroll, can_focus=False):
    def __init__(self, name: str, title: str = "", text: Text | None = None) -> None:
        self.text = Static(text or "")
        super().__init__(self.text, id=name)
        self.border_title = title


class SceneScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn_log(-1)", show=False),
        Binding("pagedown", "turn_log(1)", show=False),
    ]

    def __init__(self, table: Table, *, shaded: bool) -> None:
        super().__init__()
        self.table = table
        self.scene = Scene(table.match, table.setting.seats, shaded=shaded)
        board = self.scene.board
        self.board = BoardView(board, table.state.position) if board.scales else None
        self.prompt = Static(id="prompt")
        self.choices = Choices()
        self._legend = Static(id="legend")
        self._legend_rows = 0
        self._players = Panel("players")
        self._dice = Static(id="dice")
        self._log = Panel("log", "What happened")
        self._rules = Panel("rules", "Rules in force", rules_text(table.game))
        self._moment = len(table.match.history) - 1

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            with Vertical(id="main"):
                yield self.board or self._rules
                yield self._legend
            with Vertical(id="side"):
                yield Static(Text(self.table.game.title), id="title")
                yield self._players
                yield self._dice
                yield self._log
                if self.board:
                    yield self._rules
        yield self.prompt
        yield self.choices
        yield Footer()

    def on_resize(self) -> None:
        self.query_one("#side").styles.width = self._side_width
        self._rules.display = not self.board or self.size.height >= _ROOM_FOR_RULES
        self._legend_rows = 0
        self.show_moment(self._moment)

    def show_moment(self, moment: int) -> None:
        self._moment = moment
        state = self.scene.match.history[moment].state
        self._show_legend(state)
        self._show_players(state)
        self._show_log()

    def show_marks(self, marks: Marks) -> None:
        if self.board:
            self.board.show(self.scene.match.history[self._moment].state.position, marks)

    def outcome(self) -> Text:
        if self.table.halt:
            return Text(f"{self.table.halt.capitalize()}.", "bold")
        state, cast = self.table.state, self.scene.cast
        result = cast.result(state)
        if not state.winners:
            return Text(f"{result.plain.capitalize()}.", "bold")
        return Text.assemble(("★ ", "#e8c872"), result, "!", (" ★", "#e8c872"), style="bold")

    def action_rules(self) -> None:
        self.app.push_screen(Page("Rules in force", rules_text(self.table.game)))

    def action_turn_log(self, pages: int) -> None:
        self._log.scroll_relative(y=pages * max(self._log.size.height - 1, 1), animate=False)

    @property
    def _side_width(self) -> int:
        """At 80 columns this leaves the board 51, which is twelve files."""
        return min(max(29, self.app.size.width * 3 // 10), 52)

    def _show_legend(self, state: State) -> None:
        width = self.app.size.width - self._side_width - 2
        lines = flowed(legend(self.scene.board, state.position), width)
        # It never shrinks, since the board might change its scale each time that it did.
        self._legend_rows = min(max(self._legend_rows, len(lines)), _LEGEND_ROWS)
        self._legend.styles.height = self._legend_rows
        self._legend.update(Text("\n").join(lines), layout=False)

    def _show_players(self, state: State) -> None:
        cast, lines, width = self.scene.cast, [], self._side_width - 2
        is_tight = 6 * len(cast.seats) > self.app.size.height - 6
        for seat in cast.seats:
            heading = holdings.heading(cast, state, seat)
            held = flowed(holdings.holdings(cast, state, seat.player, tight=is_tight), width - 2)
            if len(held) == 1 and heading.cell_len + held[0].cell_len + 2 <= width:
                lines.append(heading + "  " + held[0])
            else:
                lines += [heading, *(Text("  ") + line for line in held)]
        self._players.text.update(Text("\n").join(lines))
        shared = flowed(holdings.dice(state) + holdings.counters(state), width)
        self._dice.display = bool(shared or state.game.ruleset.dice)
        self._dice.border_title = "Dice" if state.game.ruleset.dice else ""
        self._dice.update(Text("\n").join(shared))

    def _show_log(self) -> None:
        turns = by_turns(self.scene.story.passages()[: self._moment + 1][-_LOGGED:])
        about = Text(self.table.game.ruleset.stack.about, "dim italic")
        paragraphs = [about, *turns] if self._moment < _LOGGED else turns
        self._log.text.update(Text("\n").join(filter(None, paragraphs)))
        self._log.scroll_end(animate=False)

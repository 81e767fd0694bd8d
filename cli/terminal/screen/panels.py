"""The panels that show a scene, whether its game is being played or replayed."""

from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Static

from rulelang.cli.table.phrases import Phrase
from rulelang.cli.table.scene import LOGGED, Scene
from rulelang.cli.terminal.board.legend import legend_lines
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.cli.terminal.scoring import sheet_lines, tray_line
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.desk import Desk
from rulelang.cli.terminal.screen.pages import Page, rules_text
from rulelang.cli.terminal.styling import flowed, heading, styled

_LEGEND_ROWS = 5
_ROOM_FOR_RULES = 30
_STAR = "bold #e8c872"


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

    def __init__(self, scene: Scene, *, shaded: bool) -> None:
        super().__init__()
        self.scene = scene
        self._painter = TextPainter(scene.backdrop.board, shaded=shaded)
        self.board = BoardView(self._painter, scene.board) if self._painter.scales else None
        has_desk = not self.board and (scene.sheets or scene.backdrop.has_handfuls)
        self.desk = Desk() if has_desk else None
        self.prompt = Static(id="prompt")
        self.choices = Choices()
        self._legend = Static(id="legend")
        self._legend_rows = 0
        self._players = Panel("players")
        self._dice = Static(id="dice")
        self._log = Panel("log", "What happened")
        self._rules = Panel("rules", "Rules in force", rules_text(scene.backdrop))

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            with Vertical(id="main"):
                if self.desk:
                    yield VerticalScroll(self.desk, id="desk", can_focus=False)
                if self.board:
                    yield self.board
                elif not self.scene.sheets:
                    yield self._rules
                yield self._legend
            with Vertical(id="side"):
                yield Static(Text(self.scene.backdrop.title), id="title")
                yield self._players
                yield self._dice
                yield self._log
                if self._has_rules_aside:
                    yield self._rules
        yield self.prompt
        yield self.choices
        yield Footer()

    def on_resize(self) -> None:
        self.query_one("#side").styles.width = self._side_width
        self._rules.display = not self._has_rules_aside or self.size.height >= _ROOM_FOR_RULES
        self._legend_rows = 0
        self.show_scene(self.scene)

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self._show_legend()
        self._show_players()
        self._show_counters()
        self._show_log()
        self.show_desk(None)

    def show_desk(self, current: int | None) -> None:
        """`current` is the button that the keys are on."""
        if self.desk:
            self.desk.show(self.scene, self.app.size.width - self._side_width - 1, current)

    def show_highlights(self, marks: Highlights) -> None:
        if self.board:
            self.board.show(self.scene.board, marks)

    def words(self, phrases: Phrase | tuple[Phrase, ...], style: str = "") -> Text:
        return styled(self.scene.backdrop, phrases, style)

    def outcome(self) -> Text | None:
        if not (outcome := self.scene.outcome):
            return None
        said = self.words(outcome.sentence, "bold")
        said = Text.assemble(("★ ", _STAR), said, (" ★", _STAR)) if outcome.is_won else said
        return Text.assemble(said, "  ", self.words(outcome.places)) if outcome.places else said

    def action_rules(self) -> None:
        self.app.push_screen(Page("Rules in force", rules_text(self.scene.backdrop)))

    def action_turn_log(self, pages: int) -> None:
        self._log.scroll_relative(y=pages * max(self._log.size.height - 1, 1), animate=False)

    @property
    def _has_rules_aside(self) -> bool:
        return bool(self.board or self.scene.sheets)

    @property
    def _side_width(self) -> int:
        """At 80 columns this leaves the board 51, which is twelve files."""
        return min(max(29, self.app.size.width * 3 // 10), 52)

    def _show_legend(self) -> None:
        width = self.app.size.width - self._side_width - 2
        lines = legend_lines(self._painter, self.scene, width)
        # It never shrinks, since the board might change its scale each time that it did.
        self._legend_rows = min(max(self._legend_rows, len(lines)), _LEGEND_ROWS)
        self._legend.styles.height = self._legend_rows
        self._legend.update(Text("\n").join(lines), layout=False)

    def _show_players(self) -> None:
        standings, lines, width = self.scene.standings, [], self._side_width - 2
        is_tight = 6 * len(standings) > self.app.size.height - 6
        for standing in standings:
            lead = heading(self.scene.backdrop, standing)
            labels = standing.brief_holdings if is_tight else standing.holdings
            lines += _under(lead, [*map(self.words, labels)], width)
        for sheet in self.scene.sheets if self.board else ():
            filled = tuple(row for row in sheet.rows if any(row.cells))
            lines += sheet_lines(self.scene.backdrop, evolve(sheet, rows=filled, totals=()), width)
        self._players.text.update(Text("\n").join(lines))

    def _show_counters(self) -> None:
        backdrop = self.scene.backdrop
        trays = [] if self.desk else [tray_line(backdrop, tray) for tray in self.scene.trays]
        lines = flowed([*trays, *map(self.words, self.scene.counters)], self._side_width - 2)
        has_dice = backdrop.has_dice and not (self.desk and backdrop.has_handfuls)
        self._dice.display = bool(lines) or has_dice
        self._dice.border_title = "Dice" if has_dice else ""
        self._dice.update(Text("\n").join(lines))

    def _show_log(self) -> None:
        turns = [self.words(turn) for turn in self.scene.log]
        about = Text(self.scene.backdrop.about, "dim italic")
        paragraphs = [about, *turns] if self.scene.moment < LOGGED else turns
        self._log.text.update(Text("\n").join(filter(None, paragraphs)))
        self._log.scroll_end(animate=False)


def _under(lead: Text, labels: list[Text], width: int) -> list[Text]:
    """The first labels stand beside the lead, if that saves a line."""
    ways = [
        [Text("  ").join([lead, *labels[:n]])]
        + [Text("  ") + line for line in flowed(labels[n:], width - 2)]
        for n in range(len(labels) + 1)
        if not n or sum(label.cell_len + 2 for label in labels[:n]) <= width - lead.cell_len
    ]
    return min(ways, key=len)

"""The panels that show a scene, whether its game is being played or replayed."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import evolve
from rich.console import Console
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, ScrollableContainer, Vertical, VerticalScroll
from textual.widgets import Static

from rulelang.cli.languages.phrases import Phrase, gist, say
from rulelang.cli.table.remembering import needs_memory
from rulelang.cli.table.scene import LOGGED, Scene
from rulelang.cli.terminal.board.legend import legend_lines
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.cli.terminal.cards.piles import PilePainter, card_at, in_words
from rulelang.cli.terminal.cards.spread import is_under_board
from rulelang.cli.terminal.scoring import sheet_lines, shows_counters, tray_line
from rulelang.cli.terminal.screen.board import BoardView
from rulelang.cli.terminal.screen.cards import CardTable
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.desk import Desk
from rulelang.cli.terminal.screen.dice import ThrownDice
from rulelang.cli.terminal.screen.handover import Handover
from rulelang.cli.terminal.screen.keys import WordedScreen
from rulelang.cli.terminal.screen.pages import Page, rules_text
from rulelang.cli.terminal.screen.stops import arrow_of
from rulelang.cli.terminal.styling import flowed, heading, styled

_LEGEND_ROWS = 5
_ROOM_FOR_RULES = 30
_FOOT = 5
"""The rows of the prompt, the buttons and the keys."""
_UNDER = 5
"""The rows of the panels, where they lie under the board."""
_ASIDE_ROWS = 2
_RAGGED = 6
"""The columns of the prompt that its margins and the ends of its lines leave empty."""
_STAR = "bold #e8c872"


class Panel(VerticalScroll, can_focus=False):
    def __init__(self, name: str, title: str = "", text: Text | None = None) -> None:
        self.text = Static(text or "")
        super().__init__(self.text, id=name)
        self.border_title = title


class LogPanel(Panel):
    """It keeps to its end, which is not known until the screen has been laid out anew."""

    def watch_virtual_size(self) -> None:
        self.scroll_end(animate=False)

    def on_resize(self) -> None:
        self.scroll_end(animate=False)


class SceneScreen(WordedScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "turn_log(-1)", show=False),
        Binding("pagedown", "turn_log(1)", show=False),
    ]

    FORGETS: ClassVar[bool] = True
    """Whether the log keeps from telling what a person is meant to remember."""

    def __init__(self, scene: Scene, *, shaded: bool) -> None:
        super().__init__(scene.backdrop.speaker)
        self.scene = scene
        self.score: Phrase | None = None
        """That of the evening."""
        self._painter = TextPainter(scene.backdrop.board, shaded=shaded)
        has_board = bool(self._painter.scales)
        self.board = BoardView(self._painter, scene.board) if has_board else None
        self.cards = CardTable(shaded=shaded) if scene.piles else None
        has_desk = not self.board and (scene.sheets or scene.backdrop.has_handfuls)
        self.desk = Desk() if has_desk else None
        self.prompt = Static(id="prompt")
        self.throw = ThrownDice()
        self.asking = Horizontal(self.prompt, self.throw, id="asking")
        self.choices = Choices()
        self.handover = Handover(self.speaker)
        self.awaits_roll = False
        """Whether play waits for a person to set off the die."""
        self.is_shared = False
        """Whether people take turns to look, so that each has missed something."""
        self._is_wide = False
        """Whether the board has the whole width, with the panels under it."""
        self._small_print = ""
        """That of the card which the keys are on."""
        self._legend = Static(id="legend")
        self._legend_rows = 0
        self._players = Panel("players")
        self._dice = Static(id="dice")
        self._log = LogPanel("log", self.speaker.plain(say("title-log")))
        self._rules = Panel(
            "rules", self.speaker.plain(say("title-rules")), rules_text(scene.backdrop)
        )

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            with Vertical(id="main"):
                if self.desk:
                    yield VerticalScroll(self.desk, id="desk", can_focus=False)
                if self.board:
                    yield self.board
                elif not self._has_rules_aside:
                    yield self._rules
                yield self._legend
                if self.cards:
                    yield self.cards
            with Vertical(id="side"):
                yield Static(Text(self.scene.backdrop.title), id="title")
                yield self._players
                yield self._dice
                yield self._log
                if self._has_rules_aside:
                    yield self._rules
        yield self.asking
        yield self.choices
        yield self.handover
        yield self.footer()

    def on_resize(self) -> None:
        self._is_wide = self._is_better_wide()
        self.query_one("#top").set_class(self._is_wide, "wide")
        self.query_one("#side").styles.width = "100%" if self._is_wide else self._side_width
        is_tall = self.size.height >= _ROOM_FOR_RULES and not self._is_wide
        self._rules.display = not self._has_rules_aside or is_tall
        self._start_afresh()
        self.show_scene(self.scene)

    def show_scene(self, scene: Scene) -> None:
        if scene.seat != self.scene.seat:
            self._start_afresh()
            # Even how far a panel is scrolled could tell the next person something.
            for panel in self.query(ScrollableContainer):
                panel.scroll_home(animate=False, immediate=True)
            if isinstance(self.app.screen, Page):
                self.app.screen.dismiss()
        self.scene = scene
        self._show_legend()
        self._show_players()
        self._show_counters()
        self._show_log()
        self.show_desk(None)
        self.show_throw()

    def show_throw(self) -> None:
        """A handful without a board is large enough where it lies."""
        if not (self.desk and self.scene.backdrop.has_handfuls):
            self.throw.show(self.scene, is_awaited=self.awaits_roll)

    def show_desk(self, current: int | None) -> None:
        """`current` is the button that the keys are on."""
        width, height = self._main_width - 1, self.app.size.height - _FOOT - self._legend_rows
        if self.desk:
            self.desk.show(self.scene, width, current)
            if current in self.desk.places:
                self.query_one("#desk").scroll_to_region(self.desk.places[current], animate=False)
        if self.cards:
            if self.board:
                least = self.board.scale_within(width, 0).height + _UNDER * self._is_wide
                height = min(height - least, height // 3)
            elif self.desk:
                height = max(height - self.desk.rows - 1, height // 2)
            self.cards.show(self.scene, width, max(height, 2), current)

    def show_picks(self, cursor: str | None, choice: int | None) -> None:
        """What can be picked, with the keys on this tile or on this button."""
        scene, question = self.scene, self.scene.question
        marks, speaker = Highlights.after(scene.passage, cursor), scene.backdrop.speaker
        if question:
            picked = tuple(filter(None, (question.origin, question.tile, *question.ticked)))
            empty = sum(not tile.stack for tile in scene.board.tiles.values())
            is_flood = 2 * len(question.open) > empty or bool(scene.backdrop.board.sides)
            quiet = not question.moves_pieces and is_flood
            arrow = "" if choice is None else arrow_of(question.buttons[choice])
            marks = evolve(marks, open=question.open, picked=picked, quiet=quiet, arrow=arrow)
        self.show_highlights(marks)
        self.show_desk(choice)
        note = scene.descriptions[cursor] if cursor else None
        card = (
            card_at(scene, question.buttons[choice].spot)
            if question and choice is not None
            else None
        )
        note = card.description if card else note
        if (small_print := " ".join(card.face.texts if card else ())) != self._small_print:
            self._small_print = small_print
            self.show_prompt(None)
        buttons = question.buttons if question else ()
        self.choices.show(buttons, speaker, choice, speaker.plain(note or ()))

    def show_prompt(self, remark: Text | None) -> None:
        scene = self.scene
        if question := scene.question:
            lead = self.words(question.instruction, "" if scene.is_roll else "bold")
            asides = (*question.asides, *[say("can-go-back")] * question.can_go_back)
            lead = Text(" ").join([lead, *(self.words(one, "dim") for one in asides)])
            room = _ASIDE_ROWS * (self.app.size.width - self.throw.columns - _RAGGED)
            aside = gist(question.reminder, room) if self.throw.columns else question.reminder
        elif outcome := self.outcome():
            score = [self.words(self.score)] if self.score else []
            lead, aside = Text("\n").join([outcome, *score]), self.speaker.plain(say("keys-at-end"))
        else:
            doing = say("is-rolling" if scene.is_roll else "is-thinking", player=scene.player)
            lead, aside = self.words(say("is-dealing") if scene.is_deal else doing), ""
            if any(scene.board.tiles[tile].stack[-1].face_down for tile in scene.glimpsed):
                lead = self.words(say("remember-them"), "bold")
        # A refusal needs the room more than the die does.
        self.throw.display = bool(self.throw.columns) and not (remark and scene.question)
        under = remark or (Text(self._small_print) if self._small_print else Text(aside, "dim"))
        self.prompt.update(Text("\n").join([lead, under]), layout=False)

    def show_highlights(self, marks: Highlights) -> None:
        if self.board:
            self.board.show(self.scene, marks)

    def words(self, phrases: Phrase | tuple[Phrase, ...], style: str = "") -> Text:
        return styled(self.scene.backdrop, phrases, style)

    def outcome(self) -> Text | None:
        if not (outcome := self.scene.outcome):
            return None
        said = self.words(outcome.sentence, "bold")
        said = Text.assemble(("★ ", _STAR), said, (" ★", _STAR)) if outcome.is_won else said
        after = [self.words(outcome.places or ()), self.words(outcome.seed or (), "dim")]
        return Text("  ").join([said, *filter(None, after)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "piles" or bool(self.cards)

    def action_piles(self) -> None:
        self.app.push_screen(Page(self.speaker, say("title-piles"), in_words(self.scene)))

    def action_rules(self) -> None:
        self.app.push_screen(
            Page(self.speaker, say("title-rules"), rules_text(self.scene.backdrop))
        )

    def action_turn_log(self, pages: int) -> None:
        self._log.scroll_relative(y=pages * max(self._log.size.height - 1, 1), animate=False)

    @property
    def _has_rules_aside(self) -> bool:
        return bool(self.board or self.scene.sheets or shows_counters(self.scene))

    @property
    def _side_width(self) -> int:
        """At 80 columns this leaves the board 51, which is twelve files."""
        return min(max(29, self.app.size.width * 3 // 10), 52)

    @property
    def _main_width(self) -> int:
        return self.app.size.width - self._side_width * (not self._is_wide)

    def _is_better_wide(self) -> bool:
        """Two sides of a board are too wide to have panels beside them."""
        if not (self.board and self.scene.backdrop.board.sides):
            return False
        width, height = self.app.size.width, self.app.size.height - _FOOT - 1
        beside = self.board.scale_within(width - self._side_width, height)
        above = self.board.scale_within(width, height - _UNDER)
        return beside.width > width - self._side_width or above.down > beside.down

    def _start_afresh(self) -> None:
        self._legend_rows = 0
        if self.cards:
            self.cards.rows = 0

    def _show_legend(self) -> None:
        lines = legend_lines(self._painter, self.scene, self._main_width - 2)
        # It never shrinks, since the board might change its scale each time that it did.
        self._legend_rows = min(max(self._legend_rows, len(lines)), _LEGEND_ROWS)
        self._legend.styles.height = self._legend_rows
        self._legend.update(Text("\n").join(lines), layout=False)

    def _show_players(self) -> None:
        standings, lines, width = self.scene.standings, [], self._side_width - 2
        if self._is_wide:
            width = self._players.styles.width = self.app.size.width * 2 // 5
            width -= 2
        else:
            self._players.styles.width = None
        is_tight = 6 * len(standings) > self.app.size.height - 6
        for standing in standings:
            lead = heading(self.scene.backdrop, standing)
            labels = standing.brief_holdings if is_tight else standing.holdings
            held = [*map(self.words, labels), *self._piles_beside(standing.player, width - 2)]
            own = _under(lead, held, width)
            if self._is_wide and len(own) > (rows := max((_UNDER - 1) // len(standings), 1)):
                own = _cut(Text("  ").join([lead, *held]), rows, width, self.app.console)
            lines += own
        for sheet in self.scene.sheets if self.board else ():
            filled = tuple(row for row in sheet.rows if any(row.cells))
            lines += sheet_lines(self.scene.backdrop, evolve(sheet, rows=filled, totals=()), width)
        self._players.text.update(Text("\n").join(lines))

    def _piles_beside(self, player: str, width: int) -> Iterator[Text]:
        if self.board and self.cards:
            painter = PilePainter(self.scene, shaded=self._painter.shaded)
            for pile in filter(painter.is_worth_showing, self.scene.piles):
                if pile.owner == player and not is_under_board(painter, pile):
                    yield from painter.pile(pile, 1, width, by_owner=True).lines

    def _show_counters(self) -> None:
        backdrop = self.scene.backdrop
        trays = [] if self.desk else [tray_line(backdrop, tray) for tray in self.scene.trays]
        counters = () if shows_counters(self.scene) else self.scene.counters
        lines = flowed([*trays, *map(self.words, counters)], self._side_width - 2)
        has_dice = backdrop.has_dice and not (self.desk and backdrop.has_handfuls)
        self._dice.display = bool(lines) or has_dice
        self._dice.border_title = self.speaker.plain(say("title-dice")) if has_dice else ""
        self._dice.update(Text("\n").join(lines))

    def _show_log(self) -> None:
        scene = self.scene
        turns = [self.words(turn) for turn in scene.log]
        if self.FORGETS and needs_memory(scene):
            del turns[: -max(scene.missed, 1)]
        elif self.is_shared and 0 < scene.missed < len(turns):
            turns.insert(-scene.missed, self.words(say("since-your-move"), "#e8c872"))
        about = Text(scene.backdrop.about, "dim italic")
        score = self.words(self.score if self.score and not scene.outcome else ())
        paragraphs = [about, score, *turns] if scene.moment < LOGGED else turns
        self._log.text.update(Text("\n").join(filter(None, paragraphs)))
        self._log.scroll_end(animate=False)


def _cut(text: Text, rows: int, width: int, console: Console) -> list[Text]:
    first, *later = text.wrap(console, width - 2)
    lines = [first, *(Text("  ") + line for line in later)]
    if len(lines) > rows:
        lines[rows - 1].rstrip()
        lines[rows - 1].truncate(width - 1)
        lines[rows - 1].append("…", "dim")
    return lines[:rows]


def _under(lead: Text, labels: list[Text], width: int) -> list[Text]:
    """The first labels stand beside the lead, if that saves a line."""
    ways = [
        [Text("  ").join([lead, *labels[:n]])]
        + [Text("  ") + line for line in flowed(labels[n:], width - 2)]
        for n in range(len(labels) + 1)
        if not n or sum(label.cell_len + 2 for label in labels[:n]) <= width - lead.cell_len
    ]
    return min(ways, key=len)

"""The menu of games, house rules and seats."""

from typing import ClassVar

from attrs import evolve
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import Screen
from textual.widgets import Button, Footer, Input, Label, OptionList, Select, SelectionList, Static

from rulelang import limits
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table import lobby, opening
from rulelang.cli.table.lobby import LEVELS, PERSON, NewGame, Preview, UnfinishedGame
from rulelang.cli.table.opening import LONGEST_NAME, OPPONENT, BadWish, Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.styling import legible
from rulelang.diagnostics import RulesetError

_NOBODY = "nobody"


class SeatRow(Horizontal):
    def __init__(self, taken_by: str, name: str) -> None:
        takers = {PERSON: "Person", OPPONENT: "Computer", _NOBODY: "Nobody"}
        takers.setdefault(taken_by, f"{taken_by} bot")
        self.colour = Label()
        self.taker = Select(
            [(words, key) for key, words in takers.items()],
            value=taken_by,
            allow_blank=False,
            compact=True,
        )
        self.called = Input(name, "name", max_length=LONGEST_NAME, compact=True)
        super().__init__(self.colour, self.taker, self.called)


class MenuScreen(Screen[Table]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Next field"),
        Binding("p", "start", "Play"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._entries = lobby.games()
        self._games = OptionList(*(Text(entry.title) for entry in self._entries), id="games")
        self._about = Static(id="about")
        self._variants = SelectionList[str](id="variants")
        self._problem = Static(id="problem")
        people = wishes.seats or (PERSON, *[OPPONENT] * ((wishes.players or 1) - 1))
        takers = [*people, *[_NOBODY] * limits.PLAYERS]
        names = [*wishes.names, *[""] * limits.PLAYERS]
        self._seats = [SeatRow(takers[n], names[n]) for n in range(limits.PLAYERS)]
        levels = [(f"{level.capitalize()} computer", level) for level in LEVELS]
        dice = [("Dice on screen", "seed"), ("Real dice", "table")]
        self._level = Select(
            levels, value=wishes.level or "normal", allow_blank=False, compact=True
        )
        self._dice = Select(dice, value=wishes.dice or "seed", allow_blank=False, compact=True)

    def compose(self) -> ComposeResult:
        self._games.border_title, self._variants.border_title = "Games", "House rules"
        with Horizontal(id="menu"):
            yield self._games
            with Vertical(id="details"):
                yield self._about
                with VerticalScroll(id="form", can_focus=False):
                    yield self._variants
                    with Vertical(id="seats") as seats:
                        seats.border_title = "Who plays"
                        yield from self._seats
                        yield Horizontal(self._level, self._dice, id="manner")
                yield self._problem
                yield Button("Play", variant="success", compact=True, action="screen.start")
        yield Footer()

    @on(OptionList.OptionHighlighted, "#games")
    def _show_game(self) -> None:
        entry = self._entry
        self._variants.clear_options()
        self._problem.update("")
        self.query_one("#form").visible = isinstance(entry, NewGame)
        if isinstance(entry, UnfinishedGame):
            self._about.update(Text.assemble((entry.title, "bold"), "\nGo on where you left off."))
            return
        self._variants.display = bool(entry.variants)
        self._variants.add_options((Text(title), name) for title, name in entry.variants)
        self._variants.highlighted = 0 if entry.variants else None
        self._show_ruleset()

    @on(SelectionList.SelectedChanged)
    def _show_ruleset(self) -> None:
        if isinstance(self._entry, UnfinishedGame):
            return
        try:
            preview = lobby.preview(self._ruleset)
        except RulesetError as failure:
            self._about.update(Text(self._entry.title, "bold"))
            self._complain(failure)
            return
        self._problem.update("")
        facts = (f"{Speaker().plain(preview.facts)}\n", "dim")
        self._about.update(Text.assemble((preview.title, "bold"), "\n", facts, preview.about))
        self._seat(preview)

    @on(OptionList.OptionSelected, "#games")
    def _to_the_button(self) -> None:
        self.query_one(Button).focus()

    def action_start(self) -> None:
        entry = self._entry
        rows = [row for row in self._seats if row.display and row.taker.value != _NOBODY]
        try:
            if isinstance(entry, UnfinishedGame):
                same = Wishes(auto=self._wishes.auto, save=self._wishes.save)
                self.dismiss(opening.resumed_table(entry.path, same))
                return
            wishes = evolve(
                self._wishes,
                ruleset=self._ruleset,
                players=len(rows),
                seats=tuple(str(row.taker.value) for row in rows),
                names=tuple("".join(filter(str.isprintable, r.called.value)).strip() for r in rows),
                level=str(self._level.value),
                dice=str(self._dice.value),
            )
            self.dismiss(opening.new_table(wishes))
        except (RulesetError, BadWish) as failure:
            self._complain(failure)

    @property
    def _entry(self) -> UnfinishedGame | NewGame:
        return self._entries[self._games.highlighted or 0]

    @property
    def _ruleset(self) -> str:
        entry = self._entry
        assert isinstance(entry, NewGame)
        return "+".join(sorted(self._variants.selected)) or entry.ruleset

    def _seat(self, preview: Preview) -> None:
        for number, row in enumerate(self._seats):
            row.display = number < len(preview.colours)
            if row.display:
                name, colour = preview.colours[number]
                row.colour.update(Text(name, f"bold {legible(colour)}"))
            if number < preview.fewest_players and row.taker.value == _NOBODY:
                row.taker.value = OPPONENT

    def _complain(self, failure: RulesetError | BadWish) -> None:
        if isinstance(failure, RulesetError):
            first = failure.diagnostics[0]
            self._problem.update(Text(f"{first.span}: " * bool(first.span) + first.message))
        else:
            self._problem.update(Text(str(failure)))

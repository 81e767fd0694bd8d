"""The Textual app, and the two ways into it."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from rulelang.cli.output.console import console
from rulelang.cli.output.terminal import has_shades
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.screen.playing import PlayScreen
from rulelang.cli.terminal.screen.replaying import ReplayScreen
from rulelang.diagnostics import RulesetError

_PACE = 0.7
_THEME = Theme(
    "table",
    primary="#3f9d6a",
    secondary="#5b6472",
    accent="#e8c872",
    success="#7fd6a2",
    warning="#ffb454",
    foreground="#e6e8ec",
    background="#16181d",
    surface="#1d2026",
    panel="#262a32",
)


class TableApp(App[RulesetError]):
    TITLE = "rulelang"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, *, shaded: bool) -> None:
        super().__init__()
        self.shaded = shaded
        self.register_theme(_THEME)
        self.theme = _THEME.name


class PlayApp(TableApp):
    """Without a table, it begins at the menu. It returns the failure of a rule, if one fails."""

    def __init__(
        self,
        table: Table | None,
        wishes: Wishes,
        *,
        shaded: bool = True,
        pace: float = _PACE,
    ) -> None:
        super().__init__(shaded=shaded)
        self.table = table
        self._wishes = wishes
        self._pace = pace

    def on_mount(self) -> None:
        self._open(self.table)

    def on_play_screen_failed(self, event: PlayScreen.Failed) -> None:
        self.exit(event.failure)

    def action_menu(self) -> None:
        self.pop_screen()
        if self.table:
            self.table.close()
        # The seed, the options and the file belong to the game that was left.
        left = self._wishes
        self._wishes = Wishes(seats=left.seats, names=left.names, level=left.level, auto=left.auto)
        self._open(None)

    def _open(self, table: Table | None) -> None:
        if table is None:
            from rulelang.cli.terminal.screen.menu import MenuScreen

            self.push_screen(MenuScreen(self._wishes), self._open)
        else:
            self.table = table
            self.push_screen(PlayScreen(table, shaded=self.shaded, pace=self._pace))


class ReplayApp(TableApp):
    def __init__(self, view: SeatView, note: str = "", *, shaded: bool = True) -> None:
        super().__init__(shaded=shaded)
        self._view, self._note = view, note

    def on_mount(self) -> None:
        self.push_screen(ReplayScreen(self._view, self._note, shaded=self.shaded))


def play(table: Table | None, wishes: Wishes) -> Table | None:
    """Gives the table that was played at last. Raises `RulesetError` if a rule failed."""
    app = PlayApp(table, wishes, shaded=has_shades(console()))
    try:
        if failure := app.run():
            raise failure
    finally:
        if app.table:
            app.table.close()
    if app.return_code:
        raise SystemExit(app.return_code)
    return app.table


def step_through(view: SeatView, note: str) -> None:
    ReplayApp(view, note, shaded=has_shades(console())).run()

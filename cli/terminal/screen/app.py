"""The Textual app, and the two ways into it."""

from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.theme import Theme
from textual.widgets import Input

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.output.console import console
from rulelang.cli.output.diagnostics import render
from rulelang.cli.output.terminal import has_shades
from rulelang.cli.table import family, opening
from rulelang.cli.table.family import Evening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.rewatching import Rewatcher
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.screen.keys import latin_key
from rulelang.cli.terminal.screen.pages import Page
from rulelang.cli.terminal.screen.playing import PlayScreen
from rulelang.cli.terminal.screen.replaying import ReplayScreen
from rulelang.cli.watching import POLL_SECONDS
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

    def __init__(self, language: str = "en", *, shaded: bool) -> None:
        super().__init__()
        self.language = language
        self.shaded = shaded
        self.register_theme(_THEME)
        self.theme = _THEME.name

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not isinstance(self.focused, Input):
            event.key = latin_key(event.key, self.language)
        await super().on_event(event)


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
        super().__init__(wishes.language, shaded=shaded)
        self.table = table
        self._wishes = wishes
        self._pace = pace
        self._evening = Evening()
        """As it was before this game."""
        self._playing: PlayScreen | None = None
        self._stopping: PlayScreen | None = None
        """The same, while new rules wait for its bot to stop thinking."""
        self._rewatcher: Rewatcher | None = None

    def on_mount(self) -> None:
        self._open(self.table)
        if self._wishes.watch:
            self.set_interval(POLL_SECONDS, self.look_for_saves)

    def on_play_screen_failed(self, event: PlayScreen.Failed) -> None:
        if self._playing and self._rewatcher and self._rewatcher.has_files:
            self._playing.show_prompt(self._playing.words(say("mend-and-save"), "bold"))
            self._show_failure(say("title-rule-failed"), event.failure)
        else:
            self.exit(event.failure)

    def action_menu(self) -> None:
        self._wishes = opening.same_players(self._leave(), self._wishes)
        self._open(None)

    def action_rematch(self) -> None:
        self._open(opening.rematch(self._leave(), self._wishes))

    def look_for_saves(self) -> None:
        playing = self._playing
        is_free = playing and playing.is_mounted and playing is not self._stopping
        if playing and is_free and self._rewatcher and self._rewatcher.has_changed():
            self._stopping = playing
            playing.interrupt(self._take_up)

    def _take_up(self) -> None:
        playing, self._stopping = self._stopping, None
        if not (self.table and self._rewatcher and playing and playing is self._playing):
            return
        self.clear_notifications()
        try:
            table = self._rewatcher.take_up(self.table)
        except RulesetError as failure:
            playing.resume()
            self._show_failure(say("old-rules-stay"), failure)
        else:
            self._close_pages()
            self.pop_screen()
            self._show(table)

    def _show_failure(self, heading: Phrase, failure: RulesetError) -> None:
        self._close_pages()
        width = min(self.size.width, 100) * 9 // 10 - 5
        text = Text("\n\n").join(render(problem, width) for problem in failure.diagnostics)
        self.push_screen(Page(Speaker(self.language), heading, text))

    def _close_pages(self) -> None:
        while isinstance(self.screen, ModalScreen):
            self.pop_screen()

    def _leave(self) -> Table:
        assert self.table
        self.pop_screen()
        self.clear_notifications()
        self.table.close()
        self._evening = self._evening.after(self.table)
        self._playing = None
        return self.table

    def _open(self, table: Table | None) -> None:
        if table is None:
            from rulelang.cli.terminal.screen.menu import MenuScreen

            left = self.table
            finished = left.ruleset_name if left and left.is_finished else ""
            self.push_screen(MenuScreen(self._wishes, finished), self._open)
            return
        family.remember(family.people_at(table))
        if self._wishes.watch:
            self._rewatcher = Rewatcher(table, self._wishes)
            table.notices.append((self._rewatcher.greeting,))
        self._show(table)

    def _show(self, table: Table) -> None:
        self.table = table
        self._playing = PlayScreen(
            table, self._evening, self.language, shaded=self.shaded, pace=self._pace
        )
        self.push_screen(self._playing)


class ReplayApp(TableApp):
    def __init__(self, view: SeatView, note: str = "", *, shaded: bool = True) -> None:
        super().__init__(view.backdrop.language, shaded=shaded)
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

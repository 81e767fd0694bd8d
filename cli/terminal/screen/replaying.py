"""The screen on which a saved game is stepped through."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.board.painting import Highlights
from rulelang.cli.terminal.screen.keys import shown
from rulelang.cli.terminal.screen.panels import SceneScreen


class ReplayScreen(SceneScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        shown("left,backspace", "step(-1)", say("key-back")),
        shown("right,space,enter", "step(1)", say("key-on")),
        shown("up", "step(-10)", say("key-ten-back")),
        shown("down", "step(10)", say("key-ten-on")),
        shown("home", "go_to(0)", say("key-start")),
        shown("end", "go_to(-1)", say("key-end")),
        Binding("p", "piles", show=False),
        shown("r", "rules", say("key-rules")),
        shown("q,escape", "app.quit", say("key-quit")),
    ]

    FORGETS: ClassVar[bool] = False

    def __init__(self, view: SeatView, note: str, *, shaded: bool) -> None:
        """`note` says whose side is shown."""
        super().__init__(view.scene(0), shaded=shaded)
        self._view, self._note = view, note

    def on_mount(self) -> None:
        self.action_go_to(0)

    def action_step(self, actions: int) -> None:
        """A deal of many cards is told at its end, and is one step."""
        last, way = self.scene.last_moment, 1 if actions > 0 else -1
        moment = min(max(self.scene.moment + actions, 0), last)
        while 0 < moment < last and self._is_mid_deal(moment):
            moment += way
        self.action_go_to(moment)

    def _is_mid_deal(self, moment: int) -> bool:
        scene = self._view.scene(moment) if self.scene.backdrop.has_piles else None
        return bool(scene and scene.is_deal and not scene.passage.sentences)

    def action_go_to(self, moment: int) -> None:
        last = self.scene.last_moment
        self.show_scene(scene := self._view.scene(moment))
        self.show_highlights(Highlights.after(scene.passage))
        lead = self.words(say("action-of", count=scene.moment, total=last), "bold")
        if scene.moment == last:
            lead = Text.assemble(lead, "  ", self.outcome() or self.words(say("end-unfinished")))
        lead.append(self._note and f"  {self._note}", "not bold dim")
        self.prompt.update(Text("\n").join([lead, self.words(scene.passage.sentences)]))

"""The screen on which a saved game is stepped through."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from rulelang.cli.table.phrases import say
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.board.painting import Highlights
from rulelang.cli.terminal.screen.panels import SceneScreen


class ReplayScreen(SceneScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,backspace", "step(-1)", "Back"),
        Binding("right,space,enter", "step(1)", "On"),
        Binding("up", "step(-10)", "Ten back"),
        Binding("down", "step(10)", "Ten on"),
        Binding("home", "go_to(0)", "Start"),
        Binding("end", "go_to(-1)", "End"),
        Binding("p", "piles", "Piles"),
        Binding("r", "rules", "Rules"),
        Binding("q,escape", "app.quit", "Quit"),
    ]

    def __init__(self, view: SeatView, note: str, *, shaded: bool) -> None:
        """`note` says whose side is shown."""
        super().__init__(view.scene(0), shaded=shaded)
        self._view, self._note = view, note

    def on_mount(self) -> None:
        self.action_go_to(0)

    def action_step(self, actions: int) -> None:
        self.action_go_to(min(max(self.scene.moment + actions, 0), self.scene.last_moment))

    def action_go_to(self, moment: int) -> None:
        last = self.scene.last_moment
        self.show_scene(scene := self._view.scene(moment))
        self.show_highlights(Highlights(scene.passage.last_move))
        lead = Text(f"Action {scene.moment:,} of {last:,}", "bold")
        if scene.moment == last:
            lead = Text.assemble(lead, "  ", self.outcome() or self.words(say("end-unfinished")))
        lead.append(self._note and f"  {self._note}", "not bold dim")
        self.prompt.update(Text("\n").join([lead, self.words(scene.passage.sentences)]))

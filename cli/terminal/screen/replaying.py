"""The screen on which a saved game is stepped through."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from rulelang.cli.table.narration import last_move
from rulelang.cli.terminal.board.drawing import Marks
from rulelang.cli.terminal.screen.scene import SceneScreen


class ReplayScreen(SceneScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,backspace", "step(-1)", "Back"),
        Binding("right,space,enter", "step(1)", "On"),
        Binding("up", "step(-10)", "Ten back"),
        Binding("down", "step(10)", "Ten on"),
        Binding("home", "go_to(0)", "Start"),
        Binding("end", "go_to(-1)", "End"),
        Binding("r", "rules", "Rules"),
        Binding("q,escape", "app.quit", "Quit"),
    ]

    def on_mount(self) -> None:
        self.action_go_to(0)

    def action_step(self, actions: int) -> None:
        self.action_go_to(min(max(self._moment + actions, 0), len(self.table.match.history) - 1))

    def action_go_to(self, moment: int) -> None:
        history = self.table.match.history
        moment, last = moment % len(history), len(history) - 1
        self.show_moment(moment)
        self.show_marks(Marks(last_move(history[: moment + 1])))
        lead = Text(f"Action {moment:,} of {last:,}", "bold")
        if moment == last:
            ending = self.outcome() if self.table.is_finished else "The game is unfinished."
            lead = Text.assemble(lead, "  ", ending)
        self.prompt.update(Text("\n").join([lead, self.scene.story.passages()[moment].text]))

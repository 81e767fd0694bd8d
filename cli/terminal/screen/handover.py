"""The bar that takes the prompt's place while play waits for Enter, or an undo for a yes."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Static

from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.scene import Button
from rulelang.cli.terminal.screen.choices import Choices
from rulelang.cli.terminal.screen.keys import shown

_DRAPE = "▀█"
_GO_ON = (Button("play", say("press-enter")),)
_YES_OR_NO = (Button("play", say("yes")), Button("play", say("no")))


class Handover(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        shown("y", "answer(True)", say("key-yes"), say("letter-yes")),
        shown("n", "answer(False)", say("key-no"), say("letter-no")),
        Binding("escape", "answer(False)", show=False),
        shown("enter,space", "press", say("key-go-on"), say("letter-enter")),
        Binding("left,right,tab,shift+tab", "other", show=False),
    ]

    class Answered(Message):
        def __init__(self, *, agrees: bool) -> None:
            super().__init__()
            self.agrees = agrees

    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._words, self.choices = Static(), Choices()
        super().__init__(self._words, self.choices, id="handover")
        self._buttons: tuple[Button, ...] = ()
        self.display = False

    def open(self, words: Text, *, is_question: bool, is_curtain: bool) -> None:
        self._buttons = _YES_OR_NO if is_question else _GO_ON
        if is_curtain:
            drape = Text(_DRAPE * (self.app.size.width // len(_DRAPE)), "#ffb454")
            words = Text("\n").join([drape, *(Text(" ") + line for line in words.split())])
        self._words.update(words)
        self.choices.show(self._buttons, self._speaker, len(self._buttons) - 1, "")
        self.set_class(is_curtain, "curtain")
        self.display = self.can_focus = True
        self.screen.set_focus(self)
        self.refresh_bindings()

    def close(self) -> None:
        if self.display:
            self.screen.set_focus(None)
            self.display = self.can_focus = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer" or self._buttons is _YES_OR_NO

    def action_answer(self, agrees: bool) -> None:
        self.post_message(self.Answered(agrees=agrees))

    def action_press(self) -> None:
        self.action_answer(self.choices.current == 0)

    def action_other(self) -> None:
        current = ((self.choices.current or 0) + 1) % len(self._buttons)
        self.choices.show(self._buttons, self._speaker, current, "")

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        event.stop()
        if event.final:
            self.action_answer(event.number == 0)

"""What opens over a game: a page to read, and a line to type an action in."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from rulelang.cli.table.scene import Backdrop

_HEADING = "bold #e8c872"


class Page(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,r,question_mark", "dismiss")]

    def __init__(self, heading: str, text: Text) -> None:
        super().__init__()
        self._heading = heading
        self._text = text

    def compose(self) -> ComposeResult:
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = self._heading, "↑ ↓ scroll · Esc closes"
            yield Static(self._text)

    def on_click(self) -> None:
        self.dismiss()


class Typing(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss('')")]

    def __init__(self, example: str) -> None:
        super().__init__()
        self._example = example

    def compose(self) -> ComposeResult:
        yield Input(placeholder=f"Type an action, such as {self._example}", max_length=200)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


def rules_text(backdrop: Backdrop) -> Text:
    paragraphs = [
        Text.assemble((heading, _HEADING), "  ", said) if heading else Text(said)
        for heading, said in (("", backdrop.about), *backdrop.rules)
        if said
    ]
    return Text("\n").join(paragraphs)


def keys_text(about: str, keys: Sequence[tuple[str, str]]) -> Text:
    rows = [Text.assemble((f"{key:<12}", _HEADING), does) for key, does in keys]
    return Text("\n").join([Text(about), Text(), *rows])

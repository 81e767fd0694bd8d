"""What opens over a game: a page to read, and a line to type an action in."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from rulelang.cli.table.words import spoken
from rulelang.describing.rulebook import rulebook
from rulelang.interpreter.runtime.game import Game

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


def rules_text(game: Game) -> Text:
    book = rulebook(game.ruleset)
    paragraphs = [Text(book.about)] if book.about else []
    # What is done comes before what there is, and invariants are no help to a player.
    entries = sorted(book.entries, key=lambda entry: (entry.kind != "rule", entry.kind != "move"))
    for entry in entries:
        if entry.sentences and entry.kind != "always":
            value = f" {game.options[entry.name]}" if entry.kind == "option" else ""
            name = spoken(entry.name) + value
            said = " ".join(sentence.text for sentence in entry.sentences)
            paragraphs.append(Text.assemble((name[0].upper() + name[1:], _HEADING), f"  {said}"))
    paragraphs += [Text(sentence.text) for entry in book.removed for sentence in entry.sentences]
    return Text("\n").join(paragraphs)


def keys_text(about: str, keys: Sequence[tuple[str, str]]) -> Text:
    rows = [Text.assemble((f"{key:<12}", _HEADING), does) for key, does in keys]
    return Text("\n").join([Text(about), Text(), *rows])

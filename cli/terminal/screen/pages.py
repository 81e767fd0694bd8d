"""What opens over a game: a page to read, and a line to type an action in."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from rulelang.cli.table.scene import Backdrop

_HEADING = "bold #e8c872"
_ABOUT = (
    "Pick a piece, and then the tile where it is to land. Green tiles can be picked. Blue ones "
    "take more, such as cards, and say how many. Pick any other tile to learn why it is closed. "
    "The game is saved after every move."
)
_ABOUT_CARDS = (
    "The cards with a dot can be played. Pick any other card to learn why it cannot. "
    "The number beside a pile says how many lie in it."
)
_KEYS = (
    ("Click", "Pick a piece, a card, a tile or a choice"),
    ("Arrows", "Move over the board, or along the choices"),
    ("Tab", "Go to the next thing that can be picked"),
    ("Enter", "Pick it"),
    ("Esc", "Put the piece down again, or take back a tick"),
    ("0 to 9", "Enter a roll, or choose or tick a number"),
    ("y n", "Answer a question"),
    ("/", "Type an action"),
    ("h", "Show what a bot would play"),
    ("u", "Take back the last thing that a person entered"),
    ("p", "List every card that you can see"),
    ("r", "Read the rules in force"),
    ("PgUp PgDn", "Scroll through what happened"),
    ("n", "Choose another game"),
    ("q", "Quit. `rulelang play --resume` goes on from here"),
)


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


def help_text(*, has_board: bool, has_cards: bool) -> Text:
    about = " ".join([_ABOUT_CARDS] * has_cards + [_ABOUT] * (has_board or not has_cards))
    keys = (row for row in _KEYS if row[0] != "p" or has_cards)
    rows = [Text.assemble((f"{key:<12}", _HEADING), does) for key, does in keys]
    return Text("\n").join([Text(about), Text(), *rows])

"""What opens over a game: a page to read, and a line to type an action in."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.scene import Backdrop

_HEADING = "bold #e8c872"
_KEYS = (
    (say("key-click"), say("help-click")),
    (say("key-arrows"), say("help-arrows")),
    ("Tab", say("help-tab")),
    ("Enter", say("help-enter")),
    (say("key-space"), say("help-space")),
    ("Esc", say("help-escape")),
    (say("key-digits"), say("help-digits")),
    (say("key-answers"), say("help-answers")),
    ("/", say("help-type")),
    ("h", say("help-hint")),
    ("u", say("help-undo")),
    ("p", say("help-piles")),
    ("r", say("help-rules")),
    ("PgUp PgDn", say("help-log")),
    ("m", say("help-rematch")),
    ("n", say("help-menu")),
    ("q", say("help-quit")),
)


class Page(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,r,question_mark", "dismiss")]

    def __init__(self, speaker: Speaker, heading: Phrase, text: Text) -> None:
        super().__init__()
        self._titles = speaker.plain(heading), speaker.plain(say("scroll-keys"))
        self._text = text

    def compose(self) -> ComposeResult:
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = self._titles
            yield Static(self._text)

    def on_click(self) -> None:
        self.dismiss()


class Typing(ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss('')")]

    def __init__(self, placeholder: str) -> None:
        super().__init__()
        self._placeholder = placeholder

    def compose(self) -> ComposeResult:
        yield Input(placeholder=self._placeholder, max_length=200)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip())


def rules_text(backdrop: Backdrop) -> Text:
    paragraphs = [
        Text.assemble((heading, _HEADING), "  ", said) if heading else Text(said)
        for heading, said in (("", backdrop.about), *backdrop.rules)
        if said
    ]
    return Text("\n").join(paragraphs)


def help_text(backdrop: Backdrop, *, has_board: bool) -> Text:
    has_cards, plain = backdrop.has_piles, backdrop.speaker.plain
    about = [say("help-cards")] * has_cards + [say("help-board")] * (has_board or not has_cards)
    needs = {"help-piles": has_cards, "help-space": backdrop.has_dice}
    rows = [
        Text.assemble((f"{key if isinstance(key, str) else plain(key):<12}", _HEADING), plain(does))
        for key, does in _KEYS
        if needs.get(does.key, True)
    ]
    return Text("\n").join([Text(plain(about)), Text(), *rows])

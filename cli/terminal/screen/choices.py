"""A row of buttons, of which as many are in sight as fit round the current one."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.table.scene import Button

CURRENT = "bold #10141a on #7fd6a2"
_OTHER = "#e6e8ec on #3a404b"
_TICKED = "bold #10141a on #e8c872"
_CLOSED = "#6b7280 on #2c313a"
_ARROWS = 8


class Choices(Widget):
    class Chosen(Message):
        """An arrow only moves to its button, and so is not `final`."""

        def __init__(self, number: int, *, final: bool) -> None:
            super().__init__()
            self.number = number
            self.final = final

    def __init__(self) -> None:
        super().__init__()
        self.labels: Sequence[str] = ()
        self._buttons: Sequence[Button] = ()
        self.current: int | None = None
        self._note = ""
        self._listed: Sequence[int] = ()
        """The buttons that are not cards on the table."""

    def show(
        self, buttons: Sequence[Button], speaker: Speaker, current: int | None, note: str
    ) -> None:
        """The note fills what room the buttons leave."""
        self.labels = [_box(button) + speaker.plain(button.label) for button in buttons]
        self._buttons, self.current, self._note = buttons, current, note
        self._listed = [n for n, b in enumerate(buttons) if not (b.does == "card" and b.spot)]
        self.refresh()

    def columns(self) -> dict[int, range]:
        """Where each button of the current page lies."""
        page: dict[int, range] = {}
        column = 0
        current = self.current if self.current in self._listed else None
        for number in self._listed:
            width = cell_len(self.labels[number]) + 2 * len(_margin(self._buttons[number])) + 2
            if page and column + width > self.size.width - _ARROWS:
                if number > (current or 0):
                    break
                page, column = {}, 4
            page[number] = range(column, column + width)
            column += width + 1
        return page

    def render(self) -> Text:
        page, row = self.columns(), Text(no_wrap=True, overflow="ellipsis")
        if page and min(page) > self._listed[0]:
            row.append(" ‹ ", _OTHER).append(" ")
        for number in page:
            label, is_current = self.labels[number], number == self.current
            button = self._buttons[number]
            style = _TICKED if button.is_ticked else _OTHER if button.is_open else _CLOSED
            label = _margin(button) + label + _margin(button)
            row.append(*((f"[{label}]", CURRENT) if is_current else (f" {label} ", style)))
            row.append(" ")
        if page and max(page) < self._listed[-1]:
            return row.append(" › ", _OTHER)
        return row.append(" " * bool(page) + self._note, "dim")

    def on_click(self, event: events.Click) -> None:
        if not (page := self.columns()):
            return
        first, last = min(page), max(page)
        earlier, later = (
            [n for n in self._listed if n < first],
            [n for n in self._listed if n > last],
        )
        for number, columns in page.items():
            if event.offset.x in columns:
                self.post_message(self.Chosen(number, final=True))
        if event.offset.x < page[first].start and earlier:
            self.post_message(self.Chosen(earlier[-1], final=False))
        elif event.offset.x > page[last].stop and later:
            self.post_message(self.Chosen(later[0], final=False))


def _margin(button: Button) -> str:
    """Ticks are many, and should be in sight together with the button that confirms them."""
    return "" if button.does == "tick" else " "


def _box(button: Button) -> str:
    if button.does != "tick":
        return ""
    return "✓ " if button.is_ticked else "□ " if button.is_open else "  "

"""The piles and hands as a widget, whose cards can be picked."""

from rich.text import Text
from textual import events
from textual.containers import VerticalScroll
from textual.geometry import Region
from textual.widgets import Static

from rulelang.cli.table.scene import Scene
from rulelang.cli.terminal.cards.piles import PilePainter
from rulelang.cli.terminal.cards.spread import on_table, under_board
from rulelang.cli.terminal.screen.choices import Choices


class _Picture(Static):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[int, Region] = {}

    def on_click(self, event: events.Click) -> None:
        for number, region in self.places.items():
            if region.contains_point(event.offset):
                self.post_message(Choices.Chosen(number, final=True))
                return


class CardTable(VerticalScroll, can_focus=False):
    def __init__(self, *, shaded: bool) -> None:
        self.picture = _Picture()
        super().__init__(self.picture, id="cards")
        self.rows = 0
        """The most that it has taken under a board, which would change its scale if they shrank."""
        self._shaded = shaded

    @property
    def places(self) -> dict[int, Region]:
        """Where each button lies that is a card or a pile."""
        return self.picture.places

    def show(self, scene: Scene, width: int, height: int, current: int | None) -> None:
        painter = PilePainter(scene, current, shaded=self._shaded)
        has_board = bool(scene.board.tiles)
        block = (under_board if has_board else on_table)(painter, width, height)
        self.picture.places = {
            painter.buttons[spot]: Region(*box)
            for spot, box in block.boxes.items()
            if spot in painter.buttons
        }
        self.styles.height = rows = min(max(len(block.lines), self.rows), height)
        # A stock that is being dealt out must not keep its room for ever.
        if has_board and not scene.is_deal:
            self.rows = rows
        self.picture.display = bool(block.lines)
        self.picture.update(Text("\n", no_wrap=True).join(block.lines))
        if current in self.places:
            self.scroll_to_region(self.places[current], animate=False)

    def above_or_below(self, number: int, dy: int) -> int | None:
        """The nearest card in the next row, if there is one."""
        x, y = self.places[number].offset
        ahead = [
            (abs(r.y - y), abs(r.x - x), n) for n, r in self.places.items() if (r.y - y) * dy > 0
        ]
        return min(ahead)[-1] if ahead else None

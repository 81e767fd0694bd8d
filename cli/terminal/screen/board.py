"""The board as a widget. It takes the largest scale that fits, and scrolls if none does."""

from rich.text import Text
from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from rulelang.cli.drawing.faces import BoardFace
from rulelang.cli.table.scene import Scene
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.cli.terminal.board.scale import Scale, fitting
from rulelang.cli.terminal.board.sides import side_names


class BoardView(ScrollView, can_focus=False):
    class Pointed(Message):
        def __init__(self, tile: str, *, clicked: bool) -> None:
            super().__init__()
            self.tile = tile
            self.clicked = clicked

    def __init__(self, painter: TextPainter, face: BoardFace) -> None:
        super().__init__()
        self.marks = Highlights()
        self.scale = painter.scales[-1]
        self._painter = painter
        self._face = face
        self._scene: Scene | None = None
        self._heading = int(bool(painter.plan.sides))
        """The rows in which the sides of the board bear their owners' names."""
        self._scales = painter.scales_for(face.tiles)

    def show(self, scene: Scene, marks: Highlights) -> None:
        self._scene, self._face, self.marks = scene, scene.board, marks
        if (scales := self._painter.scales_for(scene.board.tiles)) != self._scales:
            self._scales = scales
            self.on_resize()
        self.refresh()

    def scale_within(self, width: int, height: int) -> Scale:
        return fitting(self._scales, width, height - self._heading)

    def reveal(self, tile: str) -> None:
        x, y = self.scale.centre(tile)
        around = Region(x, y, 1, 1).grow((2, 2 * self.scale.across) * 2)
        self.scroll_to_region(around, animate=False, immediate=True)

    def place_of(self, tile: str) -> Offset:
        return Offset(*self.scale.centre(tile)) + self._corner

    def beside(self, tile: str, dx: int, dy: int) -> str:
        """The nearest tile that way, across any gap."""
        spots = self._painter.plan.placement.spots
        x, y = spots[tile]
        # Up and down visit every row, even where rows interlock. Left and right keep to theirs.
        straying = 3 if dy else 12

        def distance(name: str) -> tuple[int, int]:
            across, down = spots[name][0] - x, 2 * (spots[name][1] - y)
            aside = across if dy else down
            # Between two hexes that are equally near, lean left and right by turns.
            return 4 * (across * dx + down * dy) + straying * abs(aside), aside if y % 2 else -aside

        ahead = (n for n, (x2, y2) in spots.items() if (x2 - x) * dx + (y2 - y) * dy > 0)
        return min(ahead, key=distance, default=tile)

    def render_line(self, y: int) -> Strip:
        left, top = self._corner
        if self._scene and self._heading and y == top - 1:
            names = Text(" " * max(left, 0)) + side_names(self._scene, self.scale)
            line, start = Strip(names.render(self.app.console)), max(-left, 0)
            line = line.crop_extend(start, start + self.size.width, None)
            return line.apply_style(self.rich_style)
        if not 0 <= y - top < self.scale.height:
            return Strip.blank(self.size.width, self.rich_style)
        face = self._face
        line = Strip(self._painter.line(self.scale, face.tiles, self.marks, y - top, face.layout))
        line = Strip.join([Strip.blank(left), line]) if left > 0 else line
        start = max(-left, 0)
        return line.crop_extend(start, start + self.size.width, None).apply_style(self.rich_style)

    def on_resize(self) -> None:
        self.scale = self.scale_within(*self.outer_size)
        self.virtual_size = Size(self.scale.width, self.scale.height)
        if self.marks.cursor:
            self.call_after_refresh(self.reveal, self.marks.cursor)

    def on_click(self, event: events.Click) -> None:
        self._point(event, clicked=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, clicked=False)

    def _point(self, event: events.MouseEvent, *, clicked: bool) -> None:
        tile = self.scale.tile_at(*(event.offset - self._corner))
        if tile and (clicked or tile != self.marks.cursor):
            self.post_message(self.Pointed(tile, clicked=clicked))

    @property
    def _corner(self) -> Offset:
        spare = Offset(self.size.width - self.scale.width, self.size.height - self.scale.height)
        top = max(spare.y + self._heading, 0) // 2
        return Offset(max(spare.x, 0) // 2, top) - self.scroll_offset

"""Dice as large as life: three rows each."""

from rich.text import Text
from textual.message import Message
from textual.widgets import Static

from rulelang.cli.table.scene import Scene

DIE = "bold #000000 on #e8e4d8"
DIE_WIDTH = 7
_MOST_THROWN = 2
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def die_rows(pips: int, face: str, wide: int, style: str) -> list[Text]:
    rows = [Text(words) for words in _PIPS.get(pips, ("", face, ""))]
    for row in rows:
        row.align("center", wide)
    return [Text.assemble((row.plain, style)) for row in rows]


class ThrownDice(Static):
    """What has just been rolled, beside the prompt."""

    class Clicked(Message):
        pass

    def __init__(self) -> None:
        super().__init__(id="throw")
        self.display = False
        self.columns = 0

    def show(self, scene: Scene, *, is_awaited: bool = False) -> None:
        """A die that is awaited shows a question mark, unless the last roll is still to be seen."""
        roll, plain = scene.passage.roll, scene.backdrop.speaker.plain
        faces = [(die.pips, plain(die.face)) for die in roll.faces] if roll else []
        if not 0 < len(faces) <= _MOST_THROWN or any(len(face) > DIE_WIDTH for _, face in faces):
            faces = [(0, "?")] * is_awaited
        self._draw(faces)

    def blank(self) -> None:
        if self.display:
            self._draw([(0, "")])

    def _draw(self, faces: list[tuple[int, str]]) -> None:
        drawn = [die_rows(pips, face, DIE_WIDTH, DIE) for pips, face in faces]
        self.display, self.columns = bool(drawn), len(drawn) * (DIE_WIDTH + 1)
        self.update(Text("\n").join(Text(" ").join(row) for row in zip(*drawn, strict=True)))

    def on_click(self) -> None:
        self.post_message(self.Clicked())

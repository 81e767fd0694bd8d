"""What stands in a board's place: handfuls of dice and score sheets, which can be picked from."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.widgets import Static

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import Button, Scene, Sheet, Spot, Tray
from rulelang.cli.terminal.cards.blocks import TextBlock, stacked, wrapped
from rulelang.cli.terminal.runs import BACK_INK
from rulelang.cli.terminal.scoring import counter_lines, sheet_lines, shows_counters
from rulelang.cli.terminal.screen.choices import CURRENT, Choices
from rulelang.cli.terminal.screen.dice import DIE, DIE_WIDTH, die_rows
from rulelang.cli.terminal.styling import styled

_KEPT = "bold #000000 on #e8c872"
_OFFER = "#7fd6a2"
_DIE_GAP = 2
_CUP = (" ╭─────╮ ", " │▒▒▒▒▒│ ", "╶┴─────┴╴")
_TRAY_ROWS = 4


class Desk(Static):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[int, Region] = {}
        """Where each button lies that has a spot here."""
        self._lines: list[Text] = []
        self._buttons: dict[Spot, tuple[int, Button]] = {}
        self._current: int | None = None

    @property
    def rows(self) -> int:
        return len(self._lines)

    def show(self, scene: Scene, width: int, current: int | None) -> None:
        buttons: Sequence[Button] = scene.question.buttons if scene.question else ()
        # Of several actions about one row, the first stands for it.
        self._buttons = {b.spot: (n, b) for n, b in reversed([*enumerate(buttons)]) if b.spot}
        self.places, self._lines, self._current = {}, [], current
        own = [tray for tray in scene.trays if tray.owner in (None, scene.seat)]
        self._add_cups(scene, [tray for tray in scene.trays if not tray.dice], width)
        for tray in scene.trays:
            if tray.dice and tray not in own:
                self._add_tray(scene, tray, width)
        if shows_counters(scene) and not scene.piles:
            lines = counter_lines(scene, width) or [Text()]
            self._add([TextBlock([line]) for line in (Text(), *lines, Text())], width)
        for tray in own:
            self._add_tray(scene, tray, width)
        if scene.backdrop.has_handfuls and not scene.trays:
            self._lines += [Text()] * _TRAY_ROWS  # So that the sheet stays where it is.
        for sheet in scene.sheets:
            self._add_sheet(scene, sheet, width)
        self.update(Text("\n", no_wrap=True).join(self._lines))

    def on_click(self, event: events.Click) -> None:
        for number, region in self.places.items():
            if region.contains_point(event.offset):
                self.post_message(Choices.Chosen(number, final=True))

    def _add(self, blocks: Sequence[TextBlock], width: int) -> None:
        self._lines += stacked(blocks, width).lines

    def _add_cups(self, scene: Scene, trays: Sequence[Tray], width: int) -> None:
        cups = []
        for tray in trays:
            name = styled(scene.backdrop, tray.label)
            cup = TextBlock([Text(row, BACK_INK) for row in _CUP])
            cups.append(stacked([TextBlock([name]), cup], max(name.cell_len, cup.width)))
        self._add(wrapped(cups, width, _DIE_GAP), width)

    def _add_tray(self, scene: Scene, tray: Tray, width: int) -> None:
        if tray.owner:
            self._add([TextBlock([styled(scene.backdrop, tray.label)])], width)
        faces = [styled(scene.backdrop, die.face) for die in tray.dice]
        wide = max(DIE_WIDTH, *(face.cell_len + 2 for face in faces))
        across = max((width + _DIE_GAP) // (wide + _DIE_GAP), 1)
        for start in range(0, len(faces), across):
            numbers = range(start, min(start + across, len(faces)))
            left = max(width + _DIE_GAP - len(numbers) * (wide + _DIE_GAP), 0) // 2
            drawn = []
            for column, n in enumerate(numbers):
                number, button = self._buttons.get((tray.name, str(n)), (None, None))
                if number is not None:
                    x = left + column * (wide + _DIE_GAP)
                    self.places[number] = Region(x, len(self._lines), wide, _TRAY_ROWS)
                is_kept = button.is_ticked if button else tray.dice[n].is_kept
                is_current = number is not None and number == self._current
                die = die_rows(tray.dice[n].pips, faces[n].plain, wide, _KEPT if is_kept else DIE)
                die.append(_note(scene, wide, is_kept, is_current))
                drawn.append(die[:-1] if tray.owner else die)
            rows = zip(*drawn, strict=True)
            self._lines += [Text(" " * left) + Text(" " * _DIE_GAP).join(row) for row in rows]

    def _add_sheet(self, scene: Scene, sheet: Sheet, width: int) -> None:
        offers, numbers = {}, {}
        for line, row in enumerate(sheet.rows, 1):
            number, button = self._buttons.get((sheet.name, row.key), (None, None))
            if number is not None and button and button.action:
                gives = styled(scene.backdrop, button.action.gives or ()).plain
                shown = (
                    (f"[{gives}]", CURRENT) if number == self._current else (f"({gives})", _OFFER)
                )
                offers[row.key, scene.player], numbers[number] = Text(*shown), line
        lines = sheet_lines(scene.backdrop, sheet, width, offers)
        left = max(width - lines[0].cell_len, 0) // 2
        for number, line in numbers.items():
            self.places[number] = Region(left, len(self._lines) + line, lines[0].cell_len, 1)
        self._lines += [Text(" " * left) + line for line in lines]


def _note(scene: Scene, wide: int, is_kept: bool, is_current: bool) -> Text:
    """Under a die, it says in words what the colours do."""
    note = scene.backdrop.speaker.plain(say("die-kept")) if is_kept else "  " * is_current
    row = Text(f"[{note}]" if is_current else note)
    row.align("center", wide)
    return Text.assemble((row.plain, _OFFER if is_current else "#e8c872"))

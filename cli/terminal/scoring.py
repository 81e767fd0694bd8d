"""Lays out score sheets and handfuls of dice, for both the full screen and line mode."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.table.scene import Backdrop, Scene, Sheet, SheetRow, Tray
from rulelang.cli.terminal.styling import flowed, styled

_GAP = 2
_NARROWEST = 3
_WIDEST = 12
_COUNTER = "#e8c872"
_TOTAL = "bold #e8c872"


def tray_line(backdrop: Backdrop, tray: Tray) -> Text:
    if not tray.dice:
        return styled(backdrop, say("tray-hidden", name=tray.label, note=say("unseen-dice")))
    dice = [die.face for die in tray.dice]
    kept = [die.face for die in tray.dice if die.is_kept]
    words = say("tray-with-kept" if kept else "tray", name=tray.label, dice=dice, kept=kept)
    return styled(backdrop, words)


def shows_counters(scene: Scene) -> bool:
    """Whether they stand in the middle of the table, between the hands or the cups."""
    has_cups = scene.backdrop.has_secrets and scene.backdrop.has_handfuls and not scene.sheets
    return not scene.board.tiles and bool(scene.piles or has_cups)


def counter_lines(scene: Scene, width: int) -> list[Text]:
    return flowed((styled(scene.backdrop, one, _COUNTER) for one in scene.counters), width, "   ")


def sheet_lines(
    backdrop: Backdrop,
    sheet: Sheet,
    width: int,
    offers: Mapping[tuple[str, str], Text] | None = None,
) -> list[Text]:
    """The heading, and then a line for each row and total. `offers` are by key and player."""

    def words(phrase: Phrase | None, style: str = "") -> Text:
        return styled(backdrop, phrase, style) if phrase else Text("-", "dim")

    def cells(row: SheetRow, style: str = "") -> list[Text]:
        pairs = zip(players, row.cells, strict=True)
        shown = [(offers or {}).get((row.key, p)) or words(cell, style) for p, cell in pairs]
        return [words(row.label, style), *shown]

    players = list(backdrop.names)
    table = [
        [words(sheet.label, "dim"), *(words(say("seat", player=player)) for player in players)],
        *map(cells, sheet.rows),
        *(cells(row, _TOTAL) for row in sheet.totals),
    ]
    widths = [max(cell.cell_len for cell in column) for column in zip(*table, strict=True)]
    # All players' columns are alike, and wide enough that an offer does not move them.
    room = (width - min(widths[0], width // 2)) // len(players) - _GAP
    each = max(min(max(*widths[1:], _WIDEST // 2), _WIDEST, room), _NARROWEST)
    first = max(min(widths[0], width - len(players) * (each + _GAP)), _NARROWEST)
    return [_line(row, first, each) for row in table]


def _line(cells: Sequence[Text], first: int, each: int) -> Text:
    label, *figures = (cell.copy() for cell in cells)
    label.truncate(first, overflow="crop", pad=True)
    for figure in figures:
        figure.truncate(each, overflow="ellipsis" if figure.plain[:1].isdigit() else "crop")
    padded = (Text(" " * (_GAP + each - figure.cell_len)) + figure for figure in figures)
    return Text.assemble(label, *padded, no_wrap=True)

"""Draws each sign of a legend as it looks on the board."""

from typing import assert_never

from rich.text import Text

from rulelang.cli.table.scene import LegendEntry, Scene
from rulelang.cli.terminal.board.painting import LAST_MOVE, TextPainter
from rulelang.cli.terminal.board.runs import TextRun
from rulelang.cli.terminal.styling import flowed, styled

_STACK_ROOM = 4


def legend_lines(painter: TextPainter, scene: Scene, width: int) -> list[Text]:
    def drawn(entry: LegendEntry) -> Text:
        signs = [
            (run.text, f"bold {run.ink}" + (f" on {run.background}" if run.background else ""))
            for run in _sign(painter, entry)
        ]
        return Text.assemble(*signs, (" ", "dim"), styled(scene.backdrop, entry.label, "dim"))

    return flowed(map(drawn, scene.legend), width)


def _sign(painter: TextPainter, entry: LegendEntry) -> list[TextRun]:
    match entry.sign:
        case "pieces":
            return [painter.fitter.token(piece) for piece in entry.pieces]
        case "stack":
            return painter.fitter.stack(entry.pieces, _STACK_ROOM)
        case "tile":
            return [TextRun(entry.glyph, painter.fitter.kind_colour(entry.name))]
        case "item":
            return [TextRun(entry.glyph, "")]
        case "owner":
            owner = painter.plan.symbols.owners[entry.name]
            return [TextRun(owner.letter.lower(), owner.colour)]
        case "area":
            return [painter.sample(entry.name)]
        case "last-move":
            return [TextRun("   ", LAST_MOVE, LAST_MOVE) if painter.shaded else TextRun("<>", "")]
    assert_never(entry.sign)

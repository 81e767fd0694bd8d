"""Draws each sign of a legend as it looks on the board."""

from typing import assert_never

from rich.text import Text

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import LegendEntry, Scene
from rulelang.cli.terminal.board.painting import LAST_MOVE, WAY, TextPainter
from rulelang.cli.terminal.runs import SHADES, TextRun, against
from rulelang.cli.terminal.styling import flowed, legible, styled

_STACK_ROOM = 4


def legend_lines(painter: TextPainter, scene: Scene, width: int) -> list[Text]:
    def drawn(entry: LegendEntry) -> Text:
        signs = [
            (run.text, f"bold {run.ink}" + (f" on {run.background}" if run.background else ""))
            for run in _sign(painter, entry)
        ]
        return Text.assemble(*signs, (" ", "dim"), styled(scene.backdrop, entry.label, "dim"))

    said_above = "owner" if painter.plan.sides else ""
    entries = [drawn(entry) for entry in scene.legend if entry.sign != said_above]
    if scene.backdrop.has_ways:
        words = styled(scene.backdrop, say("last-way"), "dim")
        entries.append(Text.assemble(("→", f"bold {legible(WAY)}"), (" ", "dim"), words))
    return flowed(entries, width)


def _sign(painter: TextPainter, entry: LegendEntry) -> list[TextRun]:
    match entry.sign:
        case "pieces" if painter.plan.sides:
            tokens = [painter.fitter.token(piece, home=piece.owner) for piece in entry.pieces]
            return against(SHADES[0], list({token.text: token for token in tokens}.values()))
        case "pieces":
            return against(SHADES[0], [painter.fitter.token(piece) for piece in entry.pieces])
        case "stack":
            return painter.fitter.stack(entry.pieces, _STACK_ROOM)
        case "tile":
            return [painter.fitter.sample(entry.name, entry.glyph)]
        case "item":
            colour = painter.plan.symbols.colours.get(entry.name)
            return [TextRun(entry.glyph, legible(colour) if colour else "")]
        case "owner":
            owner = painter.plan.symbols.owners[entry.name]
            return [TextRun(owner.letter.lower(), legible(owner.colour))]
        case "area":
            return [painter.sample(entry.name)]
        case "last-move":
            return [TextRun("   ", LAST_MOVE, LAST_MOVE) if painter.shaded else TextRun("<>", "")]
    assert_never(entry.sign)

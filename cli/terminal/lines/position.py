"""Prints a scene: the board, its legend, and what everybody holds."""

from attrs import evolve
from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from rulelang.cli.languages.phrases import Phrase
from rulelang.cli.output.terminal import has_shades
from rulelang.cli.table.scene import Backdrop, Outcome, Passage, Scene
from rulelang.cli.terminal.board.legend import legend_lines
from rulelang.cli.terminal.board.painting import Highlights, TextPainter
from rulelang.cli.terminal.board.scale import fitting
from rulelang.cli.terminal.board.sides import side_names
from rulelang.cli.terminal.cards.piles import PilePainter, in_lines
from rulelang.cli.terminal.scoring import sheet_lines, tray_line
from rulelang.cli.terminal.styling import heading, styled

_ROWS = 15
"""A taller board than need be would push the story off the screen."""


class ScenePrinter:
    def __init__(self, out: Console, backdrop: Backdrop) -> None:
        self._out = out
        self._backdrop = backdrop
        self._painter = TextPainter(backdrop.board, shaded=has_shades(out))

    def title(self, note: str) -> None:
        title = Text.assemble((self._backdrop.title, "bold"), (note and f"  {note}", "dim"))
        self._out.print(title, soft_wrap=True)
        if self._backdrop.about:
            self._out.print(self._backdrop.about)

    def line(self, phrases: Phrase | tuple[Phrase, ...], style: str = "") -> None:
        self._out.print(styled(self._backdrop, phrases, style), soft_wrap=True)

    def passage(self, passage: Passage) -> None:
        if passage.sentences:
            text = styled(self._backdrop, passage.sentences)
            self._out.print(text, soft_wrap=not self._out.is_terminal)

    def position(self, scene: Scene) -> None:
        out, backdrop = self._out, self._backdrop
        with out:
            out.print()
            if self._painter.scales:
                self._board(scene)
            for line in legend_lines(self._painter, scene, out.width):
                out.print(line)
            for sheet in scene.sheets:
                for line in sheet_lines(backdrop, evolve(sheet, totals=()), out.width - 2):
                    out.print(Text("  ") + line)
            for standing in scene.standings:
                held = Text(", ").join(styled(backdrop, label) for label in standing.holdings)
                lead = heading(backdrop, standing)
                out.print(lead + "  " + held if held else lead)
            shared = [tray_line(backdrop, tray) for tray in scene.trays]
            if shared := shared + [styled(backdrop, counter) for counter in scene.counters]:
                out.print(Text("  ") + Text("  ").join(shared))
            for line in in_lines(PilePainter(scene, shaded=self._painter.shaded), out.width - 2):
                out.print(Text("  ") + line, soft_wrap=True)

    def outcome(self, outcome: Outcome) -> None:
        """The result is the last line, for scripts."""
        if outcome.seed:
            self.line(outcome.seed, "dim")
        if outcome.places:
            self.line(outcome.places)
        self.line(outcome.line, "bold")

    def _board(self, scene: Scene) -> None:
        scales = self._painter.scales_for(scene.board.tiles)
        flat = [scale for scale in scales if scale.is_named or scale.down == 1]
        scale, marks = fitting(flat, self._out.width, _ROWS), Highlights.after(scene.passage)
        if self._backdrop.board.sides:
            self._out.print(side_names(scene, scale), soft_wrap=True)
        for number in range(scale.height):
            line = self._painter.line(scale, scene.board.tiles, marks, number, scene.board.layout)
            self._out.print(Segments(line), crop=False)
            self._out.print()
        self._out.print()

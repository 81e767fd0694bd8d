"""Prints a position: the board, its legend, and what everybody holds."""

from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from rulelang.cli.output.terminal import has_shades
from rulelang.cli.table import holdings
from rulelang.cli.table.narration import last_move
from rulelang.cli.table.scene import Scene
from rulelang.cli.terminal.board.drawing import Marks
from rulelang.cli.terminal.board.legend import flowed, legend
from rulelang.cli.terminal.board.scale import fitting
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import Setting

_ROWS = 15
"""A taller board than need be would push the story off the screen."""


def scene_for(out: Console, match: Match, setting: Setting) -> Scene:
    return Scene(match, setting.seats, shaded=has_shades(out), encoding=out.encoding)


def show_title(out: Console, scene: Scene, note: str) -> None:
    ruleset = scene.match.game.ruleset
    out.print(Text.assemble((ruleset.title, "bold"), (f"  {note}", "dim")), soft_wrap=True)
    if ruleset.stack.about:
        out.print(ruleset.stack.about)


def show_position(out: Console, scene: Scene, moment: int) -> None:
    history, board = scene.match.history[: moment + 1], scene.board
    state = history[-1].state
    with out:
        out.print()
        if board.scales:
            flat = [scale for scale in board.scales if scale.is_named or scale.down == 1]
            scale, marks = fitting(flat, out.width, _ROWS), Marks(last_move(history))
            for number in range(scale.height):
                out.print(Segments(board.line(scale, state.position, marks, number)), crop=False)
                out.print()
            out.print()
        for line in flowed(legend(board, state.position), out.width):
            out.print(line)
        for seat in scene.cast.seats:
            held = Text(", ").join(holdings.holdings(scene.cast, state, seat.player))
            heading = holdings.heading(scene.cast, state, seat)
            out.print(heading + "  " + held if held else heading)
        if shared := holdings.dice(state) + holdings.counters(state):
            out.print(Text("  ") + Text("  ").join(shared))

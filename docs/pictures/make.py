"""Makes cave.svg, the README's picture, from a seeded game of the cave.

Run it in the project's environment: python docs/pictures/make.py
"""

import asyncio
import io
from collections.abc import Iterator
from html import escape
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color
from rich.console import Console
from rich.segment import Segment

from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.table import Table
from rulelang.cli.terminal.screen.app import PlayApp
from rulelang.interpreter.bots.policies import GreedyBot
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.match import Match
from rulelang.interpreter.runtime.saves import HUMAN, Seat, Setting

SEED = 1
COLUMNS, ROWS = 112, 34
WIDE, HIGH, BORDER = 9, 18, 10
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"
BLOCKS = {"▀": (0, 0.5), "▄": (0.5, 0.5), "█": (0, 1)}
"""Drawn as shapes, from this far down a row and this tall, since fonts leave seams."""


def game_in_progress() -> Table:
    """Played on until Ann is to move, with a 3 rolled and a clover card in hand."""
    seats = (Seat("red", HUMAN, "Ann"), Seat("blue", HUMAN, "Boris"), Seat("green", "search"))
    table = Table(Match(Game.load("cave", players=3), SEED), Setting(seats))
    while not table.is_finished:
        state, match = table.state, table.match
        hand = state.position.items["red"]
        asked = table.waits_for_person and state.player == "red"
        if asked and hand["clover_card"] and state.position.dice["pips"] == 3:
            return table
        table.play(match.roll() if state.is_chance else GreedyBot().choose(state, match.random()))
    raise SystemExit("With this seed, the game ends before that. Choose another.")


async def screen_of(table: Table) -> list[list[Segment]]:
    app = PlayApp(table, Wishes())
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.pause(0.5)
        paper = Console(width=COLUMNS, file=io.StringIO(), color_system="truecolor")
        update = app.screen._compositor.render_update(full=True, simplify=True)
        assert update
        return list(Segment.split_lines(paper.render(update)))


def shapes(line: list[Segment], y: int) -> Iterator[str]:
    """Every character has its own place, so that the columns line up in any font."""
    x = 0
    for text, style, control in line:
        if control or not style:
            continue
        ink = colour(style.color)
        yield box(x, y, cell_len(text) * WIDE, HIGH, colour(style.bgcolor))
        placed = []
        for sign in text:
            if sign in BLOCKS:
                yield box(x, y + BLOCKS[sign][0] * HIGH, WIDE, BLOCKS[sign][1] * HIGH, ink)
            elif sign != " ":
                placed.append((x, sign))
            x += cell_len(sign) * WIDE
        if placed:
            places = " ".join(str(at) for at, _ in placed)
            face = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(
                style.italic
            )
            words = escape("".join(sign for _, sign in placed))
            yield f'<text x="{places}" y="{y + 14}" fill="{ink}"{face}>{words}</text>'


def colour(of: Color | None) -> str:
    return of.get_truecolor().hex if of else "none"


def box(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"/>'


def picture(lines: list[list[Segment]]) -> str:
    width, height = COLUMNS * WIDE + 2 * BORDER, ROWS * HIGH + 2 * BORDER
    drawn = [shape for row, line in enumerate(lines) for shape in shapes(line, row * HIGH)]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img">',
        "<title>A game of the Dwarves' Cave in a terminal</title>",
        f'<rect width="{width}" height="{height}" rx="{BORDER}" fill="#16181d"/>',
        f'<g transform="translate({BORDER} {BORDER})" font-family="{FONTS}" font-size="15"',
        ' shape-rendering="crispEdges">',
        *sorted(drawn, key=lambda shape: shape.startswith("<text")),
        "</g></svg>\n",
    ])  # fmt: skip


if __name__ == "__main__":
    svg = picture(asyncio.run(screen_of(game_in_progress())))
    Path(__file__).with_name("cave.svg").write_text(svg, encoding="utf-8", newline="\n")

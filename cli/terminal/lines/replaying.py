"""Prints a saved game, with the position after each decision."""

import sys

from rich.console import Console
from rich.text import Text

from rulelang.cli.table.table import Table
from rulelang.cli.terminal.lines.position import scene_for, show_position, show_title
from rulelang.diagnostics import counted


def replay(out: Console, table: Table) -> None:
    scene = scene_for(out, table.match, table.setting)
    passages = scene.story.passages()
    last = len(passages) - 1
    show_title(out, scene, counted(last, "action"))
    for number, passage in enumerate(passages):
        if passage.text:
            out.print(passage.text, soft_wrap=not out.is_terminal)
        if number in (0, last) or not passages[number - 1].moment.state.is_chance:
            show_position(out, scene, number)
            out.print()
            if number < last and not _goes_on(out):
                return
    over = table.state.is_over
    result = scene.cast.result(table.state) if over else table.halt or "the game is unfinished"
    out.print(Text.assemble(result, style="bold"), soft_wrap=True)


def _goes_on(out: Console) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and out.is_terminal):
        return True
    out.print(Text("Enter goes on, and q stops. ", "dim"), end="")
    line = sys.stdin.readline()
    return bool(line) and line.strip().lower() not in ("q", "quit")

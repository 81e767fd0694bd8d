"""Prints a saved game, with the position after each decision."""

import sys

from rich.console import Console

from rulelang.cli.languages.phrases import say
from rulelang.cli.table.scene import Passage, Scene
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.lines.commands import command
from rulelang.cli.terminal.lines.position import ScenePrinter
from rulelang.cli.terminal.styling import styled


def replay(out: Console, view: SeatView, note: str = "") -> None:
    """`note` says whose side is shown."""
    printer, last = ScenePrinter(out, view.backdrop), view.last_moment
    printer.title(view.speaker.plain(say("so-many-actions", count=last)))
    if note:
        out.print(note, style="yellow")
    for moment, passage in enumerate(view.passages(0)):
        printer.passage(passage)
        if scene := _worth_a_picture(view, moment, passage):
            printer.position(scene)
            out.print()
            if moment < last and not _goes_on(out, view):
                return
    if outcome := view.scene().outcome:
        printer.outcome(outcome)
    else:
        printer.line(say("result-unfinished"), "bold")


def _worth_a_picture(view: SeatView, moment: int, passage: Passage) -> Scene | None:
    """After each decision, or after the deal that follows it."""
    if moment == view.last_moment:
        return view.scene(moment)
    if passage.is_roll and not (view.backdrop.has_piles and view.scene(moment - 1).is_deal):
        return None
    return None if (scene := view.scene(moment)).is_deal else scene


def _goes_on(out: Console, view: SeatView) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and out.is_terminal):
        return True
    out.print(styled(view.backdrop, say("enter-or-stop"), "dim") + " ", end="")
    line = sys.stdin.readline()
    return bool(line) and command(line, view.backdrop.language) != "quit"

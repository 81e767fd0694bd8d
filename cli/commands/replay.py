"""`rulelang replay`."""

import sys
from pathlib import Path

import click

from rulelang.cli.output.console import console
from rulelang.cli.output.terminal import has_full_screen
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.diagnostics import error
from rulelang.interpreter.runtime import saves


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--plain", is_flag=True, help="Print the game, and do not use the full screen.")
def command(file: Path | None, plain: bool) -> None:
    """Step through a saved game. With no FILE, the last one that was finished."""
    path = file or next(iter(autosaves(finished=True)), None)
    if path is None:
        hint = "Name a saved game, as in `rulelang replay game.json`."
        raise error("missing-file", "No game has been finished yet.", None, hint)
    save = saves.read(path)
    table = Table(saves.restore(path, save), save.setting, max_turns=sys.maxsize)
    if plain or not has_full_screen():
        from rulelang.cli.terminal.lines.replaying import replay

        out = console()
        replay(out, SeatView(table, None, out.encoding))
    else:
        from rulelang.cli.terminal.screen.app import step_through

        step_through(SeatView(table, None))

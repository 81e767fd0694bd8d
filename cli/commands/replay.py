"""`rulelang replay`."""

import sys
from enum import Enum
from pathlib import Path

import click

from rulelang.cli import options
from rulelang.cli.languages.phrases import say
from rulelang.cli.output.console import console
from rulelang.cli.output.terminal import has_full_screen
from rulelang.cli.table.autosave import autosaves
from rulelang.cli.table.table import Table
from rulelang.cli.table.view import SeatView
from rulelang.diagnostics import error, one_line
from rulelang.interpreter.runtime import saves


class Watcher(Enum):
    ONLOOKER = "onlooker"
    ALL = "all"


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option(
    "--seat",
    metavar="WHO",
    help="In a game with secrets, whose side to show: a player's, `onlooker` or `all`."
    " The default is `all` once the game is over.",
)
@click.option("--plain", is_flag=True, help="Print the game, and do not use the full screen.")
@options.language_option
def command(file: Path | None, seat: str | None, plain: bool, language: str) -> None:
    """Step through a saved game. With no FILE, the last one that was finished."""
    path = file or next(iter(autosaves(finished=True)), None)
    if path is None:
        hint = "Name a saved game, as in `rulelang replay game.json`."
        raise error("missing-file", "No game has been finished yet.", None, hint)
    save = saves.read(path)
    table = Table(saves.restore(path, save), save.setting, max_turns=sys.maxsize)
    side = _default_side(table) if seat is None else _named_side(table, seat, language)
    if plain or not has_full_screen():
        from rulelang.cli.terminal.lines.replaying import replay

        out = console()
        replay(out, *_seen_from(table, side, out.encoding, language))
    else:
        from rulelang.cli.terminal.screen.app import step_through

        step_through(*_seen_from(table, side, "utf-8", language))


def _default_side(table: Table) -> str | Watcher:
    """A game that may go on is not spoiled for those who play it."""
    if table.state.is_over:
        return Watcher.ALL
    return table.people[0] if len(table.people) == 1 else Watcher.ONLOOKER


def _named_side(table: Table, given: str, language: str) -> str | Watcher:
    """A seat's own word comes first, then what its player is called."""
    seats, called = table.setting.seats, table.match.game.ruleset.called
    sides: list[tuple[str, str | Watcher]] = [(seat.player, seat.player) for seat in seats]
    sides += [(watcher.value, watcher) for watcher in Watcher]
    sides += [(seat.name or called(seat.player), seat.player) for seat in seats]
    called = table.match.game.in_language(language).ruleset.called
    sides += [(called(seat.player), seat.player) for seat in seats if not seat.name]
    for word, side in sides:
        if word.casefold() == given.strip().casefold():
            return side
    words = ", ".join(dict.fromkeys(word for word, _ in sides))
    problem = f"This game has no seat `{one_line(given)}`. Choose from: {words}."
    raise click.BadParameter(problem, param_hint="--seat")


def _seen_from(
    table: Table, side: str | Watcher, encoding: str, language: str
) -> tuple[SeatView, str]:
    """With a note on whose side it is."""
    if not table.match.game.ruleset.secrets:
        return SeatView(table, None, encoding, language), ""
    seat = side if isinstance(side, str) else None
    view = SeatView(table, seat, encoding, language, sees_all=side is Watcher.ALL)
    if seat:
        return view, view.speaker.plain(say("as-seat-saw", player=seat))
    return view, view.speaker.plain(
        say("all-is-shown" if side is Watcher.ALL else "as-onlooker-saw")
    )

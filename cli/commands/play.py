"""`rulelang play`."""

from pathlib import Path
from typing import Any

import click

from rulelang.cli import options
from rulelang.cli.drawing.symbols import symbols
from rulelang.cli.output.console import console
from rulelang.cli.output.terminal import has_full_screen, quoted
from rulelang.cli.table import opening
from rulelang.cli.table.opening import Wishes
from rulelang.cli.table.table import MAX_TURNS, Table
from rulelang.cli.table.words import Cast
from rulelang.diagnostics import suggest
from rulelang.interpreter.runtime.bot_names import BOTS, LEVELS, check_bot
from rulelang.interpreter.runtime.saves import DICE, HUMAN


def _seats(ctx: click.Context, param: click.Parameter, given: str | None) -> tuple[str, ...]:
    seats = () if given is None else tuple(seat.strip() for seat in given.split(","))
    for seat in seats:
        if seat != HUMAN and seat.partition(":")[0] not in BOTS:
            hint = suggest(seat, (HUMAN, *BOTS))
            raise click.BadParameter(f"`{seat}` cannot take a seat. {hint}")
        if seat != HUMAN and (problem := check_bot(seat)):
            raise click.BadParameter(problem)
    return seats


def _names(ctx: click.Context, param: click.Parameter, given: str | None) -> tuple[str, ...]:
    # Where the locale is not UTF-8, Python hands over the bytes that it could not read.
    given = given and given.encode(errors="surrogateescape").decode(errors="replace")
    names = () if given is None else tuple(name.strip() for name in given.split(","))
    if not all(name.isprintable() and len(name) <= opening.LONGEST_NAME for name in names):
        raise click.BadParameter(f"A name is plain text of at most {opening.LONGEST_NAME} letters.")
    return names


@click.command()
@options.ruleset_argument(required=False)
@click.option(
    "--seats",
    metavar="WHO,WHO",
    callback=_seats,
    help="Who sits where: human, search, greedy or random. The default is one person against bots.",
)
@click.option("--names", metavar="NAME,NAME", callback=_names, help="The players' names, by seat.")
@options.players_option
@options.set_option
@click.option(
    "--level", type=click.Choice(list(LEVELS)), help="How well `search` plays.  [default: normal]"
)
@click.option("--auto", is_flag=True, help="Play an action without asking if it is the only one.")
@click.option(
    "--dice",
    type=click.Choice(DICE),
    help="With `table`, you roll real dice and enter the results.",
)
@options.seed_option()
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Keep the game in this file too.",
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Go on with a saved game, or with the latest unfinished one.",
)
@click.option(
    "--max-turns",
    type=click.IntRange(1),
    metavar="N",
    default=MAX_TURNS,
    help=f"Stop after so many turns in which no person is asked.  [default: {MAX_TURNS}]",
)
@click.option("--plain", is_flag=True, help="Play line by line, and not on the full screen.")
@options.backend_option
def command(resume: str | None, plain: bool, **asked: Any) -> None:
    """Play a game. With no RULESET, choose one from a menu."""
    wishes, full_screen = Wishes(**asked), not plain and has_full_screen()
    if wishes.seats and wishes.players not in (None, len(wishes.seats)):
        raise click.UsageError(
            f"--players is {wishes.players}, but --seats names {len(wishes.seats)}."
        )
    if wishes.ruleset is None and resume is None and not full_screen:
        raise click.UsageError(
            "Name a game, as in `rulelang play cave`. `rulelang list` shows them."
        )
    saved = Path(resume) if resume else None
    if resume == "":
        saved = opening.latest_autosave(wishes.ruleset)
    if wishes.save:
        opening.check_save_file(wishes.save, saved)
    table: Table | None = None
    notes: list[str] = []
    if saved:
        table, notes = opening.resumed_table(saved, wishes)
    elif wishes.ruleset is not None:
        table = opening.new_table(wishes)
    if table and not full_screen:
        _play_by_lines(table, notes)
    else:
        _play_on_screen(table, notes, wishes)


def _play_by_lines(table: Table, notes: list[str]) -> None:
    from rulelang.cli.terminal.lines.playing import LineGame

    try:
        LineGame(console(), table).run(notes)
    except KeyboardInterrupt:
        click.echo()
        _take_leave(table)
        raise
    _take_leave(table)


def _play_on_screen(table: Table | None, notes: list[str], wishes: Wishes) -> None:
    from rulelang.cli.terminal.screen.app import play

    if played := play(table, notes, wishes):
        if played.is_finished:
            cast = Cast(played.setting.seats, symbols(played.game.ruleset))
            console().print(played.halt or cast.result(played.state))
        _take_leave(played)


def _take_leave(table: Table) -> None:
    keeper = table.keeper
    assert keeper
    if keeper.safe_in and not table.is_finished:
        file = f" {quoted(str(keeper.file))}" if keeper.safe_in == keeper.file else ""
        click.echo(f"The game is saved. To go on: rulelang play --resume{file}")
    if keeper.file_failure:
        copy = f" It is in {keeper.safe_in}." if keeper.safe_in else ""
        raise click.ClickException(keeper.file_failure + copy)

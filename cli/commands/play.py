"""`rulelang play`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from attrs import evolve, frozen

from rulelang.cli import options
from rulelang.cli.languages.phrases import say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.output.console import console
from rulelang.cli.output.terminal import has_full_screen, quoted
from rulelang.cli.table import opening
from rulelang.cli.table.autosave import readable, same_file
from rulelang.cli.table.opening import BadWish, Wishes
from rulelang.cli.table.table import MAX_TURNS, Table
from rulelang.cli.table.view import SeatView
from rulelang.cli.terminal.styling import styled
from rulelang.diagnostics import suggest
from rulelang.interpreter.runtime.bot_names import BOTS, LEVELS, check_bot
from rulelang.interpreter.runtime.files import Claim, FileInUse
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
    if not all(map(opening.is_name, names)):
        raise click.BadParameter(f"A name is plain text of at most {opening.LONGEST_NAME} letters.")
    return names


@frozen
class _Web:
    is_wanted: bool
    is_lan: bool
    port: int | None
    no_browser: bool

    def check(self, *, is_plain: bool, saves_nothing: bool) -> None:
        if not self.is_wanted and (self.is_lan or self.no_browser or self.port is not None):
            raise click.UsageError("--lan, --port and --no-browser need --web.")
        if self.is_wanted and is_plain:
            raise click.UsageError("--plain is for the terminal, so it does not go with --web.")
        if self.is_wanted and saves_nothing:
            raise click.UsageError("With --web, --save needs a RULESET or --resume.")


@click.command()
@options.ruleset_argument(required=False)
@click.option(
    "--seats",
    metavar="WHO,WHO",
    callback=_seats,
    help="Who sits where: human, search, greedy, older_child, young_child or random. "
    "The default is one person, with bots in any other seats that the game needs.",
)
@click.option("--names", metavar="NAME,NAME", callback=_names, help="The players' names, by seat.")
@options.players_option()
@options.set_option
@click.option(
    "--level", type=click.Choice(list(LEVELS)), help="How well `search` plays.  [default: normal]"
)
@click.option("--auto", is_flag=True, help="Roll, and play an only action, without asking.")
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
@options.number_option(
    "--max-turns",
    1,
    None,
    default=MAX_TURNS,
    help=f"Stop after so many turns in which no person is asked.  [default: {MAX_TURNS}]",
)
@click.option(
    "--watch",
    is_flag=True,
    help="Take up each save of the ruleset, and keep the game as far as it is still legal.",
)
@click.option("--plain", is_flag=True, help="Play line by line, and not on the full screen.")
@click.option("--web", is_flag=True, help="Play in a browser.")
@click.option("--lan", is_flag=True, help="With --web, let other devices at home join.")
@options.number_option("--port", 0, 65535, help="With --web. 0 takes a free one.")
@click.option("--no-browser", is_flag=True, help="With --web, only print the address.")
@options.language_option
@options.backend_option
def command(resume: str | None, save: Path | None, plain: bool, **asked: Any) -> None:
    """Play a game. With no RULESET, choose one from a menu."""
    web = _Web(*map(asked.pop, ("web", "lan", "port", "no_browser")))
    wishes, full_screen = Wishes(**asked), not plain and has_full_screen()
    if wishes.seats and wishes.players not in (None, len(wishes.seats)):
        raise click.UsageError(
            f"--players is {wishes.players}, but --seats names {len(wishes.seats)}."
        )
    has_game = wishes.ruleset is not None or resume is not None
    web.check(is_plain=plain, saves_nothing=bool(save) and not has_game)
    if not (has_game or full_screen or web.is_wanted):
        raise click.UsageError(
            "Name a game, as in `rulelang play cave`. `rulelang list` shows them."
        )
    saved = Path(resume) if resume else None
    if resume == "":
        saved = opening.latest_autosave(wishes.ruleset)
    with ExitStack() as held:
        if save:
            wishes = evolve(wishes, save=held.enter_context(_claim(save)))
            _confirm_replacing(save, saved)
        if web.is_wanted:
            _play_in_browser(saved, wishes, web)
            return
        table = _open(saved, wishes)
        if table and not full_screen:
            _play_by_lines(table, wishes)
        else:
            _play_on_screen(table, wishes)


def _claim(path: Path) -> Claim:
    if not path.exists() and not path.parent.is_dir():
        raise click.BadParameter(f"There is no folder `{path.parent}`.", param_hint="--save")
    if path.exists() and not path.is_file():
        raise click.BadParameter(f"`{path}` is not a plain file.", param_hint="--save")
    try:
        return Claim(path)
    except FileInUse:
        raise opening.in_use(path, "Quit that game first, or choose another name.") from None


def _confirm_replacing(path: Path, resumed: Path | None) -> None:
    """Asks before a file is replaced that is not this game's own."""
    if path.exists() and path.stat().st_size and not (resumed and same_file(path, resumed)):
        is_game = any(readable([path]))
        what = f"`{path}` already {'holds another saved game' if is_game else 'exists'}."
        if not (sys.stdin and sys.stdin.isatty()):
            advice = "Go on with it by --resume, or choose" if is_game else "Choose"
            raise click.BadParameter(f"{what} {advice} another name.", param_hint="--save")
        click.confirm(f"{what} Replace it?", abort=True, err=True)


def _open(saved: Path | None, wishes: Wishes) -> Table | None:
    """None if the game is still to be chosen from the menu."""
    try:
        if saved:
            return opening.resumed_table(saved, wishes)
        return None if wishes.ruleset is None else opening.new_table(wishes)
    except BadWish as bad:
        if bad.option:
            raise click.BadParameter(str(bad), param_hint=bad.option) from None
        raise click.UsageError(str(bad)) from None


def _play_by_lines(table: Table, wishes: Wishes) -> None:
    from rulelang.cli.terminal.lines.playing import LineGame

    out, match, speaker = console(), table.match, Speaker(wishes.language)
    rewatcher = None
    if wishes.watch:
        from rulelang.cli.table.rewatching import Rewatcher

        rewatcher = Rewatcher(table, wishes)
        table.notices.append((rewatcher.greeting,))
    seed = speaker.plain(say("seed-note", seed=str(match.seed)))

    def show_rules() -> None:
        from rulelang.cli.output.rules import show_rulebook

        show_rulebook(out, game.table.match.game.ruleset, wishes.language)

    game = LineGame(out, table, show_rules, wishes.language, rewatcher)
    try:
        try:
            game.run("" if match.game.ruleset.secrets else seed)
        finally:
            game.table.close()
    except KeyboardInterrupt:
        click.echo()
        _take_leave(game.table, speaker)
        raise
    _take_leave(game.table, speaker)


def _play_on_screen(table: Table | None, wishes: Wishes) -> None:
    from rulelang.cli.terminal.screen.app import play

    if played := play(table, wishes):
        view = SeatView(played, None, language=wishes.language)
        if played.is_finished and (outcome := view.scene().outcome):
            for phrase in filter(None, (outcome.seed, outcome.line)):
                console().print(styled(view.backdrop, phrase))
        _take_leave(played, view.speaker)


def _play_in_browser(saved: Path | None, wishes: Wishes, web: _Web) -> None:
    from rulelang.cli.web.serving import listen, serve

    listener, is_given = listen(web.port, is_lan=web.is_lan), options.is_language_given()
    with listener.socket:
        table = _open(saved, wishes)
        table = serve(listener, table, wishes, is_one_language=is_given, opens=not web.no_browser)
    if table:
        _take_leave(table, Speaker(wishes.language))


def _take_leave(table: Table, speaker: Speaker) -> None:
    saver = table.saver
    assert saver
    if saver.safe_in and not table.is_finished:
        is_own = saver.file and not saver.file_failure
        file = f" {quoted(str(saver.safe_in))}" if is_own else ""
        click.echo(speaker.plain(say("saved-to-go-on", command=f"rulelang play --resume{file}")))
    if saver.file_failure:
        copy = [say("it-is-in", path=str(saver.safe_in))] if saver.safe_in else []
        raise click.ClickException(speaker.plain([saver.file_failure, *copy]))

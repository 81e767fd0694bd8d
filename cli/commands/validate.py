"""`rulelang validate`."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress

import click
from rich.console import Console

from rulelang.cli.options import (
    backend_option,
    json_option,
    players_option,
    ruleset_argument,
    seed_option,
    set_option,
)
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress
from rulelang.cli.output.status import FAULTY
from rulelang.cli.reports.validation import diagnostics_json, show_verdict, verdict_json
from rulelang.cli.watching import POLL_SECONDS, WatchedDisk
from rulelang.diagnostics import RulesetError
from rulelang.interpreter.studies.counterexamples import Counterexample
from rulelang.interpreter.studies.validation import validate
from rulelang.variants.sources import SUFFIX


@click.command()
@ruleset_argument("rulesets", nargs=-1, required=True)
@click.option("--static", is_flag=True, help="Check and run the examples, but play no games.")
@click.option("--watch", is_flag=True, help="Check again at every save, until Ctrl-C.")
@players_option("to try every number")
@set_option
@seed_option(0)
@backend_option
@json_option
def command(
    rulesets: tuple[str, ...],
    static: bool,
    watch: bool,
    players: int | None,
    options: dict[str, str],
    seed: int,
    backend: str,
    as_json: bool,
) -> None:
    """Look for faults in rulesets.

    It checks them, runs their examples, plays them, and searches for ways to break them.
    """

    def check(shelf: WatchedDisk) -> bool:
        verdicts = []
        for name in rulesets:
            with progress(f"Playing {name}", 100) if not static else nullcontext(int) as advance:
                verdicts.append(
                    validate(
                        name, shelf, static=static, players=players, options=options, seed=seed,
                        backend=backend, progress=advance,
                    )
                )  # fmt: skip
            if not as_json:
                show_verdict(console(), verdicts[-1], _show_last_position)
        ok = all(verdict.ok for verdict in verdicts)
        if as_json:
            found = [problem for verdict in verdicts for problem in diagnostics_json(verdict)]
            print_json(
                {"ok": ok, "diagnostics": found, "rulesets": list(map(verdict_json, verdicts))}
            )
        return ok

    if watch:
        with suppress(KeyboardInterrupt):
            _watch(check)
    elif not check(WatchedDisk()):
        raise click.exceptions.Exit(FAULTY)


def _show_last_position(out: Console, way: Counterexample) -> None:
    from rulelang.cli.table.table import Table
    from rulelang.cli.table.view import SeatView
    from rulelang.cli.terminal.lines.position import ScenePrinter
    from rulelang.interpreter.runtime.match import Match
    from rulelang.interpreter.runtime.saves import Seat, Setting

    match = Match(way.last.game, 0)
    with suppress(RulesetError):
        for action in way.actions:
            match.play(action)
    out.print("\n    The last position:")
    setting = Setting(tuple(Seat(player, "human") for player in match.game.players))
    view = SeatView(Table(match, setting), None, out.encoding, sees_all=True)
    ScenePrinter(out, view.backdrop).position(view.scene())


def _watch(check: Callable[[WatchedDisk], bool]) -> None:
    while True:
        shelf = WatchedDisk()
        check(shelf)
        if not shelf.paths:
            raise click.UsageError(f"There is nothing to watch. Name a {SUFFIX} file of your own.")
        click.echo(f"Watching {', '.join(map(str, shelf.paths))}. Ctrl-C stops.", err=True)
        while not shelf.has_changed():
            time.sleep(POLL_SECONDS)
        click.echo(time.strftime("\nSaved at %H:%M:%S."), err=True)

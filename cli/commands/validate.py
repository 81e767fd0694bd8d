"""`rulelang validate`."""

import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from pathlib import Path

import click
from rich.console import Console

from rulelang.cli.main import FAULTY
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
from rulelang.cli.reports.validation import diagnostics_json, show_verdict, verdict_json
from rulelang.diagnostics import RulesetError, Source, Span
from rulelang.interpreter.studies.shrinking import Counterexample
from rulelang.interpreter.studies.validation import validate
from rulelang.variants.sources import SUFFIX, Disk

_POLL_SECONDS = 0.2


@click.command()
@ruleset_argument("rulesets", nargs=-1, required=True)
@click.option("--static", is_flag=True, help="Check and run the examples, but play no games.")
@click.option("--watch", is_flag=True, help="Check again at every save, until Ctrl-C.")
@players_option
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
    """Check rulesets, run their examples, and play them with every number of players."""

    def check(shelf: _Noting) -> bool:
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
    elif not check(_Noting()):
        raise click.exceptions.Exit(FAULTY)


def _show_last_position(out: Console, way: Counterexample) -> None:
    from rulelang.cli.terminal.lines.position import scene_for, show_position
    from rulelang.interpreter.runtime.match import Match
    from rulelang.interpreter.runtime.saves import Seat, Setting

    match = Match(way.last.game, 0)
    with suppress(RulesetError):
        for action in way.actions:
            match.play(action)
    out.print("\n    The last position:")
    setting = Setting(tuple(Seat(player, "human") for player in match.game.players))
    show_position(out, scene_for(out, match, setting), len(match.history) - 1)


class _Noting:
    """The disk, noting each file that is asked for, be it there or not, as it was then."""

    def __init__(self) -> None:
        self._disk = Disk()
        self.stamps: dict[Path, object] = {}

    def find(self, reference: str, beside: str, span: Span | None) -> Source:
        if reference.lower().endswith(SUFFIX):
            path = Path(beside).parent / reference.replace("\\", "/")
            self.stamps = _stamps([path]) | self.stamps
        return self._disk.find(reference, beside, span)


def _watch(check: Callable[[_Noting], bool]) -> None:
    while True:
        shelf = _Noting()
        check(shelf)
        if not shelf.stamps:
            raise click.UsageError(f"There is nothing to watch. Name a {SUFFIX} file of your own.")
        click.echo(f"Watching {', '.join(map(str, shelf.stamps))}. Ctrl-C stops.", err=True)
        # An editor may save in several steps, so wait until two looks agree.
        latest = shelf.stamps
        while True:
            time.sleep(_POLL_SECONDS)
            before, latest = latest, _stamps(latest)
            if before == latest != shelf.stamps:
                break
        click.echo(time.strftime("\nSaved at %H:%M:%S."), err=True)


def _stamps(paths: Iterable[Path]) -> dict[Path, object]:
    stamps: dict[Path, object] = dict.fromkeys(paths)
    for path in stamps:
        with suppress(OSError, ValueError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps

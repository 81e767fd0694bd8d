"""`rulelang solve`."""

import click
from attrs import asdict

from rulelang.cli.options import (
    backend_option,
    json_option,
    number_option,
    players_option,
    ruleset_argument,
    set_option,
)
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.diagnostics import counted
from rulelang.interpreter import Game


@click.command()
@ruleset_argument()
@players_option()
@set_option
@number_option(
    "--max-positions",
    1,
    100_000_000,
    help="Refuse a larger game. The default is 3,000,000, or 200,000 on the Python back end.",
)
@backend_option
@json_option
def command(
    ruleset: str,
    players: int | None,
    options: dict[str, str],
    max_positions: int | None,
    backend: str,
    as_json: bool,
) -> None:
    """Work out exact odds under best play, for a small game."""
    from rulelang.interpreter.studies.solving.odds import solve

    game = Game.load(ruleset, players=players, options=options, backend=backend)
    warn_if_slow(game)
    odds = solve(game, max_positions, progress)
    if as_json:
        print_json(asdict(odds))
        return
    others = {"tie": odds.ties, "all lose": odds.all_lose, "never ends": odds.never_ends}
    chances = {f"{name} wins": chance for name, chance in odds.wins.items()}
    chances |= {label: chance for label, chance in others.items() if chance}
    rows = {label: f"{chance:.10f}" for label, chance in chances.items()}
    rows["turns"] = "no average" if odds.turns is None else f"{odds.turns:.7f} on average"
    out, width = console(), max(map(len, rows)) + 2
    sizes = f"{counted(len(game.players), 'player')}, {counted(odds.positions, 'position')}"
    out.print(f"{game.title}: {sizes}", style="bold", soft_wrap=True)
    for label, figure in rows.items():
        out.print(label.ljust(width) + figure, soft_wrap=True)

"""`rulelang perft`."""

import click

from rulelang.cli.options import (
    backend_option,
    json_option,
    number_option,
    players_option,
    ruleset_argument,
    set_option,
)
from rulelang.cli.output.console import print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.interpreter import Game
from rulelang.interpreter.studies.perft import perft


@click.command()
@ruleset_argument()
@click.argument("depth", type=click.IntRange(0, 1_000_000), required=False)
@click.option("--to-end", is_flag=True, help="Count whole games, and take no DEPTH.")
@number_option(
    "--max-positions",
    1,
    100_000_000,
    help="With --to-end, refuse a larger game. The default is 500,000, or 10,000 on the Python "
    "back end.",
)
@players_option()
@set_option
@backend_option
@json_option
def command(
    ruleset: str,
    depth: int | None,
    to_end: bool,
    max_positions: int | None,
    players: int | None,
    options: dict[str, str],
    backend: str,
    as_json: bool,
) -> None:
    """Count the ways to play DEPTH whole turns, or whole games."""
    if to_end == (depth is not None):
        raise click.UsageError("Give either a DEPTH or --to-end.")
    if max_positions and not to_end:
        raise click.UsageError("--max-positions goes with --to-end.")
    game = Game.load(ruleset, players=players, options=options, backend=backend)
    warn_if_slow(game)
    if depth is None:
        from rulelang.interpreter.studies.solving.whole_games import whole_games

        with progress("Finding positions") as advance:
            ways = whole_games(game, max_positions, advance)
    else:
        with progress("Counting ways") as advance:
            ways = perft(game, depth, advance)
    if as_json:
        print_json({"depth": depth, "ways": ways})
    else:
        click.echo(ways)

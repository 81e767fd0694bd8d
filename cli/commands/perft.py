"""`rulelang perft`."""

import click

from rulelang.cli.options import (
    backend_option,
    json_option,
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
@click.argument("depth", type=click.IntRange(0, 1_000_000))
@players_option
@set_option
@backend_option
@json_option
def command(
    ruleset: str,
    depth: int,
    players: int | None,
    options: dict[str, str],
    backend: str,
    as_json: bool,
) -> None:
    """Count the ways to play DEPTH whole turns."""
    game = Game.load(ruleset, players=players, options=options, backend=backend)
    warn_if_slow(game)
    with progress("Counting ways") as advance:
        ways = perft(game, depth, advance)
    if as_json:
        print_json({"depth": depth, "ways": ways})
    else:
        click.echo(ways)

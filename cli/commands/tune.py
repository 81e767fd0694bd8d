"""`rulelang tune`."""

from functools import partial
from typing import Any

import click

from rulelang.cli.options import number_option, ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.cli.reports.tuning import show_tuning, tuning_json
from rulelang.cli.studying import Plan, study_options
from rulelang.interpreter.runtime.bot_names import greediness
from rulelang.interpreter.studies.tuning.race import NothingToTune, Race
from rulelang.interpreter.studies.tuning.settings import space_of
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset

_GAMES, _SLOW_GAMES = 10_000, 1_000
_tune_options = partial(
    study_options,
    games=None,
    meaning="The most games that one setting plays in the race, and how many confirm the winner. "
    f"The default is {_GAMES:,}, or {_SLOW_GAMES:,} where bots search or must guess at secrets.",
)


def _varied(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    varied = {}
    for each in given:
        name, equals, values = (part.strip() for part in each.partition("="))
        if not name or (equals and not values):
            raise click.BadParameter(f"`{each}` is not NAME or NAME=A..B, as in `goal=50..100`.")
        if name in varied:
            raise click.BadParameter(f"`{name}` is given twice.")
        varied[name] = values
    return varied


@click.command()
@ruleset_argument()
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME[=A..B]",
    callback=_varied,
    help="An option to try, with all its values, those from A to B, or a list A,B,C. "
    "May be repeated.",
)
@number_option(
    "--turns",
    1,
    10**9,
    help="Aim for games of N turns, counting every player's, instead of equal chances.",
)
@_tune_options
def command(ruleset: str, vary: dict[str, str], turns: int | None, **given: Any) -> None:
    """Find the options that make a game fair, or as long as you like.

    \b
    rulelang tune cave/head_start --vary free_gems --seats young_child,greedy
    rulelang tune pig --vary goal --turns 40
    """
    loaded = load(ruleset)
    given["games"] = given["games"] or _default_games(loaded, given["seats"])
    plan = Plan(**given)
    if turns and turns >= plan.max_turns:
        raise click.UsageError(
            f"Games are cut off at {plan.max_turns:,} turns, so they cannot take {turns:,} "
            "on average. Raise --max-turns."
        )
    space = space_of(loaded, plan.seated, plan.options, vary)
    race = Race(space, lambda tried: plan.study(loaded, plan.seated, plan.options | tried), turns)
    warn_if_slow(race.sample.game)
    with plan.workers(race.sample.game) as workers, progress("Games") as advance:
        try:
            tuning = race.run(workers, advance)
        except NothingToTune as problem:
            raise click.ClickException(str(problem)) from None
    if plan.as_json:
        print_json(tuning_json(tuning))
    else:
        show_tuning(console(), tuning)


def _default_games(ruleset: Ruleset, seats: tuple[str, ...]) -> int:
    greeds = [greediness(seat) for seat in seats]
    return _SLOW_GAMES if None in greeds or (ruleset.secrets and any(greeds)) else _GAMES

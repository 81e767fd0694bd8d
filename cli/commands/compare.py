"""`rulelang compare`."""

from functools import partial
from typing import Any

import click
from attrs import evolve
from click.core import ParameterSource

from rulelang.cli.options import ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.cli.reports.comparison import Compared, comparison_json, show_comparison
from rulelang.cli.reports.differences import differences_json, show_differences
from rulelang.cli.studying import Plan, study_options
from rulelang.describing.bearing import bearing
from rulelang.describing.differences import differences
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies.casting import Casting, cast
from rulelang.interpreter.studies.comparison import measure
from rulelang.interpreter.studies.divergence import find_divergence
from rulelang.interpreter.studies.skill import pairing
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset

_WEIGHED = range(500)
_GAMES = "How many games to play of each. The default is 1,000, or fewer if they are costly."


@click.command()
@ruleset_argument("a")
@ruleset_argument("b")
@partial(study_options, meaning=_GAMES)
def command(a: str, b: str, **given: Any) -> None:
    """Say what a change did, to the rules and to play.

    Without --seats, `search` plays if there is time for it and it beats `greedy`.
    """
    plan, rulesets = Plan(**given), (load(a), load(b))
    studies = [evolve(s, closely=True, weighed=_WEIGHED) for s in _studies(plan, rulesets)]
    found, out = differences(*rulesets), console()
    differing = bearing(found, *rulesets, plan.options)
    if not plan.as_json:
        show_differences(out, found)
    warn_if_slow(studies[0].game)
    sides, casting = [], Casting(studies, pairing(*studies))
    with plan.workers(studies[0].game) as workers:
        if _is_default("seats"):
            with progress("Choosing the bots"):
                casting = cast(studies, differing.rules, workers, may_cut=_is_default("games"))
        for study in casting.studies:
            total = sum(len(games.numbers) for games in (study, *casting.pairing.tables(study)))
            with progress(f"Games of {study.game.ruleset.name}", total) as advance:
                sides.append(measure(study, casting.pairing, workers, advance))
    divergence = find_divergence(studies[0].game, studies[1].game, plan.seed)
    compared = Compared(sides[0], sides[1], casting, differing, divergence)
    if plan.as_json:
        print_json(comparison_json(compared) | {"diff": differences_json(found)})
    else:
        show_comparison(out, compared)


def _is_default(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.DEFAULT


def _studies(plan: Plan, rulesets: tuple[Ruleset, Ruleset]) -> list[Batch]:
    """Both get the fewest players that both allow. An option is set wherever it exists."""
    shared = set(rulesets[0].player_counts) & set(rulesets[1].player_counts)
    if not shared:
        raise click.UsageError(
            "No number of players suits both. `rulelang diff` shows what differs."
        )
    players = min(shared) if plan.seated is None else plan.seated
    known = {*rulesets[0].options, *rulesets[1].options}
    return [
        plan.study(
            ruleset,
            players,
            {n: v for n, v in plan.options.items() if n in ruleset.options or n not in known},
        )
        for ruleset in rulesets
    ]

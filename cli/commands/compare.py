"""`rulelang compare`."""

from typing import Any

import click

from rulelang.cli.options import ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.cli.reports.comparison import comparison_json, show_comparison
from rulelang.cli.reports.differences import differences_json, show_differences
from rulelang.cli.studying import Plan, study_options
from rulelang.describing.differences import differences
from rulelang.interpreter.bots.selfplay import Batch
from rulelang.interpreter.studies.comparison import measure, pairing, skill_games
from rulelang.interpreter.studies.divergence import find_divergence
from rulelang.loading import load
from rulelang.model.ruleset import Ruleset


@click.command()
@ruleset_argument("a")
@ruleset_argument("b")
@study_options
def command(a: str, b: str, **given: Any) -> None:
    """Say what a change did: what differs in the rules, and then in play."""
    plan, rulesets = Plan(**given), (load(a), load(b))
    studies = _studies(plan, rulesets)
    found, out, bots = differences(*rulesets), console(), pairing(*studies)
    if not plan.as_json:
        show_differences(out, found)
    warn_if_slow(studies[0].game)
    sides = []
    with plan.workers(studies[0].game) as workers:
        for study in studies:
            total = plan.games + skill_games(study, bots) * (len(study.seats) + 1)
            with progress(f"Games of {study.game.ruleset.name}", total) as advance:
                sides.append(measure(study, bots, workers, advance))
    divergence = find_divergence(studies[0].game, studies[1].game, plan.seed)
    if plan.as_json:
        print_json(
            comparison_json(sides[0], sides[1], divergence) | {"diff": differences_json(found)}
        )
    else:
        show_comparison(out, sides[0], sides[1], divergence)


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

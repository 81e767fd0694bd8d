"""`rulelang simulate`."""

from typing import Any

import click

from rulelang.cli.options import ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.progress import progress, warn_if_slow
from rulelang.cli.reports.simulation import show_simulation, simulation_json
from rulelang.cli.studying import Plan, study_options
from rulelang.interpreter.studies.simulation import simulate
from rulelang.loading import load


@click.command()
@ruleset_argument()
@study_options
def command(ruleset: str, **given: Any) -> None:
    """Play many games between bots: who wins, and how soon."""
    plan = Plan(**given)
    study = plan.study(load(ruleset), plan.seated, plan.options)
    warn_if_slow(study.game)
    with plan.workers(study.game) as workers, progress("Games", plan.games) as advance:
        tally = simulate(study, workers, advance)
    if plan.as_json:
        print_json(simulation_json(study, tally))
    else:
        show_simulation(console(), study, tally)

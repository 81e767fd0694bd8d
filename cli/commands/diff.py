"""`rulelang diff`."""

import click

from rulelang.cli.options import json_option, ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.reports.differences import differences_json, show_differences
from rulelang.describing.differences import differences
from rulelang.loading import load


@click.command()
@ruleset_argument("a")
@ruleset_argument("b")
@click.option("--source", is_flag=True, help="Show the text of each change too.")
@json_option
def command(a: str, b: str, source: bool, as_json: bool) -> None:
    """Say what differs between two rulesets."""
    found = differences(load(a), load(b))
    if as_json:
        print_json(differences_json(found))
    else:
        show_differences(console(), found, with_source=source)

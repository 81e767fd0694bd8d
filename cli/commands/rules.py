"""`rulelang rules`."""

import click

from rulelang.cli.options import json_option, ruleset_argument
from rulelang.cli.views.console import console, print_json
from rulelang.cli.views.rulebook import rulebook_json, show_rulebook
from rulelang.describing.rulebook import rulebook
from rulelang.loading import load


@click.command()
@ruleset_argument()
@click.option("--source", is_flag=True, help="Show the text of each too, to copy and change.")
@json_option
def command(ruleset: str, source: bool, as_json: bool) -> None:
    """Show the rules in force, by name and in words."""
    book = rulebook(load(ruleset))
    if as_json:
        print_json(rulebook_json(book))
    else:
        show_rulebook(console(), book, with_source=source)

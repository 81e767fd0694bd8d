"""`rulelang list`."""

import click
from rich.text import Text

from rulelang.cli.options import json_option
from rulelang.cli.output.console import console, print_json
from rulelang.variants.catalogue import catalogue


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the bundled rulesets."""
    entries = catalogue()
    if as_json:
        print_json([{"name": e.name, "title": e.title, "about": e.about} for e in entries])
        return
    out = console()
    width = max(len(entry.name) for entry in entries) + 2
    for entry in entries:
        style = "bold" if entry.name.endswith("/base") else ""
        out.print(Text.assemble((entry.name.ljust(width), style), entry.title), soft_wrap=True)

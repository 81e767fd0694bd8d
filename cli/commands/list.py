"""`rulelang list`."""

import click
from attrs import asdict, evolve
from rich.text import Text

from rulelang.cli.options import json_option
from rulelang.cli.output.console import console, print_json
from rulelang.variants.catalogue import Listing, catalogue


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the bundled rulesets."""
    entries = _with_facts(catalogue())
    if as_json:
        print_json([asdict(entry) for entry in entries])
        return
    out = console()
    width = max(len(entry.name) for entry in entries) + 2
    for entry in entries:
        is_base = entry.name.endswith("/base")
        line = Text.assemble((entry.name.ljust(width), "bold" * is_base), entry.title)
        facts = _facts(entry) * is_base
        # A script takes the rest of a line for the title.
        if facts and out.is_terminal and line.cell_len + len(facts) + 2 <= out.width:
            line.append(f"  {facts}", "dim")
        out.print(line, soft_wrap=True)


def _with_facts(entries: list[Listing]) -> list[Listing]:
    """A variant has its game's age and minutes, unless it states its own."""
    named = {entry.name: entry for entry in entries}
    bases = (named[f"{entry.name.partition('/')[0]}/base"] for entry in entries)
    return [
        evolve(
            own, age=base.age if own.age is None else own.age, minutes=own.minutes or base.minutes
        )
        for own, base in zip(entries, bases, strict=True)
    ]


def _facts(entry: Listing) -> str:
    facts = [] if entry.age is None else [f"from age {entry.age}"]
    if entry.minutes:
        facts.append(" to ".join(map(str, dict.fromkeys(entry.minutes))) + " min")
    return ", ".join(facts)

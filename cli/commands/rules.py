"""`rulelang rules`."""

from pathlib import Path

import click

from rulelang.cli.options import is_language_given, json_option, language_option, ruleset_argument
from rulelang.cli.output.console import console, print_json
from rulelang.cli.output.rules import show_as_ruleset, show_rulebook
from rulelang.cli.reports.rules import rulebook_json
from rulelang.cli.rulebook.destination import objection
from rulelang.describing.rulebook import rulebook
from rulelang.diagnostics import counted
from rulelang.interpreter.runtime.files import replace_whole
from rulelang.loading import load
from rulelang.translating.applying import translated


@click.command()
@ruleset_argument()
@click.option("--source", is_flag=True, help="Print them as one ruleset, to copy and change.")
@json_option
@click.option(
    "--html",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write an illustrated rulebook and a print kit, as one web page.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="The paper that --html lays out for. The default is A4.",
)
@language_option
def command(
    ruleset: str, source: bool, as_json: bool, html: Path | None, paper: str | None, language: str
) -> None:
    """Show the rules in force, by name and in words."""
    if html and (source or as_json):
        raise click.UsageError("`--html` cannot be combined with `--source` or `--json`.")
    if paper and not html:
        raise click.UsageError("`--paper` needs `--html FILE`.")
    if html:
        _write_page(ruleset, html, paper or "a4", language)
    elif as_json:
        words = translated(load(ruleset), language) if is_language_given() else load(ruleset)
        print_json(rulebook_json(rulebook(words)))
    elif source:
        show_as_ruleset(console(), rulebook(load(ruleset)))
    else:
        show_rulebook(console(), load(ruleset), language)


def _write_page(ruleset: str, path: Path, paper: str, language: str) -> None:
    if problem := objection(path):
        raise click.BadParameter(problem, param_hint="--html")
    from rulelang.cli.rulebook.page import page  # It brings in the interpreter, which is slow.

    made = page(load(ruleset), paper, language)
    replace_whole(path, made.html)
    for example in made.failed:
        warning = f"The example “{example.sentence}” fails, so it is not drawn."
        click.echo(f"{warning} `rulelang validate` says why.", err=True)
    kit = f" and a print kit of {counted(made.sheets, 'sheet')}" if made.sheets else ""
    click.echo(f"Wrote {click.format_filename(path)}: the rulebook{kit}, for {paper.capitalize()}.")

"""`rulelang translate`."""

import click

from rulelang.cli.languages import LANGUAGES
from rulelang.cli.options import ruleset_argument
from rulelang.diagnostics import Source, counted
from rulelang.interpreter.runtime.files import replace_whole
from rulelang.loading import load
from rulelang.translating import places
from rulelang.translating.applying import comes_translated
from rulelang.translating.originals import originals
from rulelang.translating.reading import read
from rulelang.translating.reviewing import missing, stale
from rulelang.translating.writing import updated
from rulelang.variants.sources import as_spelt_on_disk, bundled


@click.command()
@ruleset_argument()
@click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    required=True,
    help="The language to translate into.",
)
def command(ruleset: str, language: str) -> None:
    """Start a ruleset's translation, or bring it up to date."""
    loaded = load(ruleset)
    if not (file := loaded.stack.own):
        raise click.UsageError("A translation goes with one file. Name the parts one at a time.")
    path, wanted = as_spelt_on_disk(places.path_of(file, language)), originals(loaded, file)
    own = places.users(file, language)
    text = updated(file, wanted, own or places.shipped(file, language), language)
    if is_new := not (own and own.text == text):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_whole(path, text)
    entries = read(Source(str(path), text), language).entries
    empty, changed = len(missing(wanted, entries)), len(stale(wanted, entries))
    click.echo(f"{'Updated' if own else 'Wrote'} {path}." if is_new else f"{path} is up to date.")
    if empty:
        click.echo(f"Fill in {counted(empty, 'text')}.")
    if changed:
        click.echo(f"Check {counted(changed, 'text')} whose original has changed: look for `was`.")
    for parent, _ in loaded.bundle.texts[:-1]:
        is_worded = comes_translated(parent, language) or places.path_of(parent, language).exists()
        if not (is_worded or (language == "en" and parent in bundled())):
            click.echo(f"It also has words from {parent}, which has no such translation yet.")

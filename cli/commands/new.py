"""`rulelang new`."""

import os
import shlex
import textwrap
import unicodedata
from importlib import resources
from pathlib import Path

import click

from rulelang.cli.options import complete_ruleset
from rulelang.loading import load
from rulelang.variants.sources import SUFFIX, bundled


def _new_file(ctx: click.Context, param: click.Parameter, text: str) -> Path:
    """Refuses a name by which the file could not be made, or not be read again."""
    name = os.path.basename(text)  # noqa: PTH119 (A `Path` drops a last `/` or `/.`.)
    if not name.lower().removesuffix(SUFFIX).strip(" ."):
        raise click.BadParameter("The file needs a name, as in `rulelang new race`.")
    if any(unicodedata.category(sign) == "Cc" for sign in text):
        raise click.BadParameter("A name cannot hold a line break or another control character.")
    if "\\" in text and os.sep != "\\":
        raise click.BadParameter("A name cannot hold a `\\`, which is read as `/`.")
    return Path(text if name.lower().endswith(SUFFIX) else text + SUFFIX)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False), callback=_new_file)
@click.option(
    "--extends",
    metavar="RULESET",
    shell_complete=complete_ruleset,
    help="Start a variant of this ruleset. Without it, start a small whole game.",
)
def command(file: Path, extends: str | None) -> None:
    """Start a ruleset of your own."""
    words = "".join(c if c.isalnum() else " " for c in file.stem).split()
    title = " ".join(words).capitalize() or "My game"
    template = resources.files("rulelang.cli").joinpath("templates", "game.rules")
    body = _variant(extends, file) if extends else template.read_text(encoding="utf-8")
    try:
        with file.open("x", encoding="utf-8", errors="surrogateescape") as stream:
            stream.write(f'game "{title}"\n{body}')
    except FileExistsError:
        raise click.UsageError(f"{file} exists already. Choose another name.") from None
    typed = f"./{file}" if str(file).startswith("-") else str(file)
    name = shlex.quote(typed) if os.name == "posix" else f'"{typed}"'
    click.echo(f"Wrote {file}. Edit it, then:\n  rulelang validate {name}\n  rulelang play {name}")


def _variant(extends: str, file: Path) -> str:
    ruleset = load(extends)
    parents = [name for beside, _, name in ruleset.bundle.links if not beside]
    names = textwrap.fill(
        ", ".join(ruleset.rules), 96, initial_indent="#   ", subsequent_indent="#   "
    )
    return (
        f"extends {', '.join(_reference(name, file) for name in parents)}\n\n"
        "# Say only what differs. The rules that you begin with are:\n"
        f"{names}\n"
        f"# To read and copy them: rulelang rules {' '.join(extends.split())} --source\n"
        "#\n"
        "# Drop a rule:    remove NAME\n"
        '# Change a rule:  replace rule NAME "What it now does.":\n'
        '# Add a rule:     rule NEW_NAME "What it does.":\n'
    )


def _reference(name: str, file: Path) -> str:
    if name in bundled():
        return name
    try:
        path = Path(os.path.relpath(name, file.parent))
    except ValueError:  # On Windows, there is no way from one drive to another.
        path = Path(name).resolve()
    if any(sign in str(path) for sign in '"\n'):
        raise click.UsageError("`extends` cannot name a file with a quote or a line break in it.")
    return f'"{path.as_posix()}"'

"""Plants mistakes in a copy of the source, one at a time, and sees how soon each is caught.

PYTHONPATH=tests python -m reference.planting
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from reference.long_run import outcome, written
from reference.mistakes import MISTAKES

ROOT = Path(__file__).parents[2]
_FOLDERS = ("rulelang", "interpreter", "cli", "rulesets", "tests/reference")


def planted(mistake):
    """The text of its file, with the mistake in it."""
    text = (ROOT / mistake.file).read_text(encoding="utf-8")
    if text.count(mistake.right) != 1:
        raise click.ClickException(f"{mistake.file} must say `{mistake.right}` exactly once.")
    return text.replace(mistake.right, mistake.wrong)


def hunt(mistake, most, start=0):
    """How many rulesets it takes to catch it, and what shows it."""
    seeds = [str(most - start), "--start", str(start), *(f"--{flag}" for flag in mistake.flags)]
    with tempfile.TemporaryDirectory() as copy:
        for folder in _FOLDERS:
            shutil.copytree(ROOT / folder, Path(copy, folder), symlinks=True)
        Path(copy, mistake.file).write_text(planted(mistake), encoding="utf-8")
        run = subprocess.run(
            [sys.executable, "-m", "reference.long_run", *seeds, "--first"],
            cwd=copy,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([copy, str(Path(copy, "tests"))])},
            capture_output=True,
            text=True,
        )
    if found := re.match(r"Seed (\d+): (.*?)(, after|\n)", run.stdout):
        seed = int(found[1])
        if outcome(written(seed, mistake.flags), seed, mistake.flags)[1]:
            click.echo(f"Seed {seed} is passed over: it disagrees with no mistake planted.")
            return hunt(mistake, most, seed + 1) if seed + 1 < most else None
        return seed + 1, "the compiler crashes" if "Traceback" in found[2] else found[2]
    if run.returncode:
        raise click.ClickException(f"The run with `{mistake.name}` broke down:\n{run.stderr}")
    return None


@click.command(help=__doc__.splitlines()[0])
@click.argument("words", nargs=-1)
@click.option("--most", default=3_000, help="How many rulesets to try on each.")
def main(words, most):
    chosen = [m for m in MISTAKES if not words or any(word in m.name for word in words)]
    caught = 0
    for mistake in chosen:
        found = hunt(mistake, most)
        caught += bool(found)
        count, topic = found or ("missed", f"not in {most:,} rulesets")
        click.echo(f"{count:>6}  {mistake.name} ({topic})")
    click.echo(f"{caught} of {len(chosen)} caught.")
    raise SystemExit(caught < len(chosen))


if __name__ == "__main__":
    main()

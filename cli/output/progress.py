"""What long work says on standard error while it runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from rulelang.cli.output.console import console
from rulelang.interpreter import Game


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the amount done so far. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return

    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    amount = "{task.completed:,}" if total is None else "{task.completed:,} of {task.total:,}"
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn(amount),
        TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        task = display.add_task(description, total=total)
        yield lambda done: display.update(task, completed=done)


def warn_if_slow(game: Game) -> None:
    """Say so if `auto` has to do bulk work in Python."""
    if reason := game.engine.fallback_reason:
        click.echo(f"{reason} Using the slower Python back end.", err=True)

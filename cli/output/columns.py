"""Figures in columns, without rules or padding."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text


def columns(*headings: str, right: Sequence[int] = ()) -> Table:
    grid = Table(box=None, show_header=any(headings), pad_edge=False)
    for number, heading in enumerate(headings):
        grid.add_column(
            Text(heading), justify="right" if number in right else "left", overflow="fold"
        )
    return grid


def show_columns(out: Console, grid: Table) -> None:
    """After an empty line, and without the spaces that would pad each row."""
    out.print()
    for line in out.render_lines(grid, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        out.print(text, soft_wrap=True)

"""The one place that makes consoles."""

import json
import os
import sys

from rich.console import Console
from rich.text import Text

from rulelang.cli.output.encoding import writes_utf8

_PIPE_WIDTH = 100


def console(*, stderr: bool = False) -> Console:
    """A console that prints strings as they are, since they may come from a ruleset.

    Style with `rich.text.Text`. Results go to standard output, and progress to standard error.
    """
    stream = sys.stderr if stderr else sys.stdout
    # What goes to a file or a pipe must not depend on the window that it was started from.
    width = None if stream.isatty() or "COLUMNS" in os.environ else _PIPE_WIDTH
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def hanging(out: Console, text: Text, indent: int = 0, lead: Text | None = None) -> None:
    """Print a paragraph, indented, whose later lines stand clear of its lead."""
    start = Text(" " * indent) + (lead or "")
    for number, line in enumerate(text.wrap(out, max(out.width - start.cell_len, 1))):
        line.rstrip()
        out.print(Text(" " * start.cell_len) + line if number else start + line, soft_wrap=True)


def print_json(value: object) -> None:
    """Escapes keep the text whole where the output is not UTF-8."""
    text = json.dumps(value, indent=2, ensure_ascii=not writes_utf8())
    print(text.encode("utf-8", "backslashreplace").decode("utf-8"))

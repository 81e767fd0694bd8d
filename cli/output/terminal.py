"""What the user's terminal can do."""

import os
import re
import sys

from rich.console import Console

from rulelang.cli.output.encoding import writes_utf8


def has_full_screen() -> bool:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    return writes_utf8() and os.environ.get("TERM") != "dumb"


def has_shades(out: Console) -> bool:
    """Whether there are colours enough to tell tiles apart by their backgrounds."""
    return out.color_system in ("256", "truecolor") and not out.no_color


def quoted(word: str) -> str:
    """As one would type it. Double quotes serve in the shells of Windows too."""
    return word if re.fullmatch(r"[\w./:+-]+", word) else f'"{word}"'

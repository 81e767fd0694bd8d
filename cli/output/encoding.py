"""Lets input and output survive a terminal that is not UTF-8."""

import codecs
import io
import os
import sys
from pathlib import Path

_HANDLER = "rulelang-stand-ins"
_STAND_INS = dict(zip("─━│┃╭╮╰╯┌┐└┘·•…→←–—‘’“”", "--||++++++++.*.><--''\"\"", strict=True))
_STAND_INS |= dict(zip("├┤┬┴┼╋╴╶╵╷╱╲╳", "+++++*--||/\\X", strict=True))
_STAND_INS |= dict(zip("♣♦♥♠×", "CDHSx", strict=True))
_STAND_INS |= dict(zip("↑↓↖↗↘↙◎⚑", "^v\\/\\/O!", strict=True))


def make_streams_forgiving() -> None:
    codecs.register_error(_HANDLER, _stand_in)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before the program began.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, _HANDLER), (sys.stderr, _HANDLER)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def writes_utf8() -> bool:
    return (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"


def _stand_in(problem: UnicodeError) -> tuple[str, int]:
    """Each stand-in is as wide as its character, so that columns still line up."""
    from rich.cells import cell_len

    assert isinstance(problem, UnicodeEncodeError)
    lost = problem.object[problem.start : problem.end]
    return "".join(_STAND_INS.get(sign) or "?" * cell_len(sign) for sign in lost), problem.end

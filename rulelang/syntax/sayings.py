"""Finds the values that stand in braces in the text of a `say`."""

import re
from collections.abc import Iterator

from rulelang.diagnostics import Diagnostic, RulesetError, Span, error
from rulelang.syntax.grammar import read
from rulelang.syntax.mistakes import explain
from rulelang.syntax.tokens import scan
from rulelang.syntax.tree import Line, ParsedExpr, Word

BRACES = re.compile(r"\{\{|\}\}|\{(?P<hole>[^{}]*)(?P<closed>\})?")
_HINT = "Braces hold a value, as in `{me}`. For a brace itself, write `{{`."


def texts(saying: str) -> tuple[str, ...]:
    """What stands before, between and after the values."""
    found, start = [""], 0
    for braces in BRACES.finditer(saying):
        found[-1] += saying[start : braces.start()]
        if braces["hole"] is None:
            found[-1] += braces[0][0]
        else:
            found.append("")
        start = braces.end()
    return (*found[:-1], found[-1] + saying[start:])


def holes(saying: Word) -> Iterator[ParsedExpr]:
    source = saying.span.source
    for braces in BRACES.finditer(source.text, saying.span.start + 1, saying.span.end - 1):
        if braces["hole"] is None:
            continue
        if not braces["closed"]:
            brace = Span(source, braces.start(), braces.start() + 1)
            raise error("unclosed-bracket", "This `{` is never closed.", brace, _HINT)
        tokens = scan(source.text, *braces.span("hole"))
        if not tokens:
            raise error("syntax", "These braces are empty.", Span(source, *braces.span()), _HINT)
        line = read(source, tokens, "condition")
        if not isinstance(line, Line):
            problem = explain(source, tokens, "condition", line.index, alone=True)[0]
            if problem.code == "syntax":
                problem = Diagnostic(
                    "syntax", "What these braces hold is not a value.", problem.span, _HINT
                )
            raise RulesetError(problem)
        yield line.value

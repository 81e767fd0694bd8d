"""Draws diagnostics, for the terminal and as JSON."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from rulelang.cli.output.console import console
from rulelang.diagnostics import Diagnostic, Label, Span

_COLOURS = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}
_MARGIN = "bold blue"
_TAB = "    "
_CUT = "…"
_NARROWEST = 24


def show(diagnostics: Iterable[Diagnostic], *, stderr: bool = False) -> None:
    """Print each, with an empty line between two."""
    out = console(stderr=stderr)
    for number, diagnostic in enumerate(diagnostics):
        if number:
            out.print()
        out.print(render(diagnostic, out.width), soft_wrap=True)


def render(diagnostic: Diagnostic, width: int = 100) -> Text:
    """Source lines are clipped to the width. Sentences are left for the terminal to wrap."""
    colour = _COLOURS[diagnostic.severity]
    heading = f"{diagnostic.severity}[{diagnostic.code}]"
    lines = [Text.assemble((heading, colour), (f": {_visible(diagnostic.message)}", "bold"))]
    main = Label(diagnostic.span, "") if diagnostic.span else None
    places = [*([main] if main else []), *diagnostic.labels]
    gutter = max((len(str(place.span.line)) for place in places), default=1)
    for source in dict.fromkeys(place.span.source for place in places):
        here = [place for place in places if place.span.source == source]
        arrow = "-->" if here[0] is places[0] else ":::"
        lines.append(Text.assemble((f"{' ' * gutter}{arrow} ", _MARGIN), _visible(here[0].span)))
        if source.text:
            lines += _excerpt(here, main, colour, gutter, max(width - gutter - 3, _NARROWEST))
    if diagnostic.hint:
        lines.append(
            Text.assemble(
                (f"{' ' * gutter} = ", _MARGIN), ("hint: ", "bold"), _visible(diagnostic.hint)
            )
        )
    if diagnostic.details:
        details = (f"    {_visible(line)}".rstrip() for line in diagnostic.details.split("\n"))
        lines += [Text(), *map(Text, details)]
    return Text("\n").join(lines)


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        **_place(diagnostic.span),
        "labels": [{"message": label.text, **_place(label.span)} for label in diagnostic.labels],
        "details": diagnostic.details,
    }


def _place(span: Span | None) -> dict[str, object]:
    if span is None:
        return {"file": None, "line": None, "column": None}
    return {"file": span.source.name, "line": span.line, "column": span.column}


def _excerpt(
    places: list[Label], main: Label | None, colour: str, gutter: int, room: int
) -> Iterator[Text]:
    """The lines of one file that the places lie on, from the top down, each with its marks."""
    margin = (f"{' ' * gutter} |", _MARGIN)
    yield Text.assemble(margin)
    last = 0
    ordered = sorted(places, key=lambda place: place.span.start)
    for number, on_line in groupby(ordered, key=lambda place: place.span.line):
        if last and number > last + 1:
            yield Text("...", _MARGIN)
        last, shown = number, None
        for place in on_line:
            before, marked, after = _clipped(place.span, room)
            if shown != (line := f" {before}{marked}{after}".rstrip()):
                yield Text.assemble((f"{number:>{gutter}} |", _MARGIN), shown := line)
            sign, style = ("^", colour) if place is main else ("-", _MARGIN)
            mark = f"{sign * max(cell_len(marked), 1)} {_visible(place.text)}".rstrip()
            yield Text.assemble(margin, " " * (cell_len(before) + 1), (mark, style))


def _clipped(span: Span, room: int) -> tuple[str, str, str]:
    """A span's first line as what comes before it, the span and the rest, cut to fit."""
    text = span.source.text
    start, end = text.rfind("\n", 0, span.start) + 1, text.find("\n", span.start)
    end = len(text) if end < 0 else end
    stop = min(span.end, end)
    before, marked, after = (
        _visible(text[a:b]) for a, b in ((start, span.start), (span.start, stop), (stop, end))
    )
    if cell_len(before + marked + after) <= room:
        return before, marked, after
    if cell_len(before) + min(cell_len(marked), room // 2) + 2 > room:
        before = _head(before[::-1], room // 3)[::-1]
    room -= cell_len(before)
    if cell_len(marked) >= room:
        return before, _head(marked + after, room), ""
    return before, marked, _head(after, room - cell_len(marked))


def _head(text: str, room: int) -> str:
    if cell_len(text) <= room:
        return text
    text = text[:room]
    while text and cell_len(text) >= room:
        text = text[:-1]
    return text + _CUT


def _visible(value: object) -> str:
    """File names and actions come from outside a ruleset, and so may hold control codes."""
    text = str(value).replace("\t", _TAB)
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)

"""The rules in force as the text of one file, which plays as the ruleset does."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from attrs import frozen

from rulelang.describing.rulebook import Rulebook, RulebookEntry
from rulelang.diagnostics import Span
from rulelang.syntax.tokens import scan
from rulelang.syntax.tree import Line

_OF_ONE_THING = ("glyph", "sentence", "called", "coloured", "quietly")


@frozen
class Excerpt:
    """A declaration with its amendments, or several things that share a line."""

    entries: tuple[RulebookEntry, ...]
    text: str


def headings(book: Rulebook) -> Iterator[str]:
    yield f"game {_quoted(book.title)}"
    facts = [_quoted(book.about)] if book.about else []
    facts += [f"from age {book.age}"] if book.age is not None else []
    facts += ["..".join(map(str, sorted({*book.minutes}))) + " minutes"] if book.minutes else []
    if facts:
        yield f"about {', '.join(facts)}"
    for number, step in enumerate(book.kit):
        prop = book.props.get(number)
        glyph = f" with {_quoted(prop.glyph)}" if prop else ""
        colour = f" coloured {_quoted(prop.colour)}" if prop and prop.colour else ""
        yield f"kit {_quoted(step)}{glyph}{colour}"


def excerpts(entries: Sequence[RulebookEntry]) -> Iterator[Excerpt]:
    for (whole, *patches), alike in groupby(entries, lambda entry: entry.sources):
        sharing = tuple(alike)
        text = _standing_alone(whole, [entry.line for entry in sharing])
        yield Excerpt(sharing, "\n".join([text, *(patch.text for patch in patches)]))


def _standing_alone(whole: Span, lines: Sequence[Line]) -> str:
    """Without `replace`, `before` and `after`, since each declaration now stands in its place."""
    line, text = lines[0], whole.text
    if line.verb in ("tile", "piece", "item"):
        signs = [token for token in scan(text, 0, len(text)) if token.kind == "sign"]
        colon = next((sign.start for sign in signs if sign.text == ":"), len(text))
        if len(lines) <= sum(sign.text == "," and sign.start < colon for sign in signs):
            verb = "secret " * bool(line.part("secret")) + line.verb
            each = any(part.span.start < whole.start + colon for part in line.all("each"))
            return f"{verb} {', '.join(map(_one_thing, lines))}{' each' * each}{text[colon:]}"
    anchors = [part.span for part in line.parts if part.verb in ("before", "after")]
    for span in reversed(anchors):
        text = text[: span.start - whole.start].rstrip(" ") + text[span.end - whole.start :]
    return text.removeprefix("replace").lstrip() if line.part("replace") else text


def _one_thing(line: Line) -> str:
    """Its part of a line whose other things have been replaced or removed."""
    own = (part.span for part in line.parts if part.verb in _OF_ONE_THING)
    return line.name.span.to(max([line.name.span, *own], key=lambda span: span.end)).text


def _quoted(text: str) -> str:
    """A title that comes from a file's name may hold any sign."""
    return '"' + text.replace('"', "'").replace("\n", " ") + '"'

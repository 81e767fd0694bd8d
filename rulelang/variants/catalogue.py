"""What the bundled rulesets are called, without the cost of loading them."""

from attrs import frozen

from rulelang.diagnostics import Source
from rulelang.syntax.grammar import read
from rulelang.syntax.outline import outline, read_rows
from rulelang.syntax.tree import Line
from rulelang.variants import headings
from rulelang.variants.sources import Disk, bundled


@frozen
class Listing:
    name: str
    title: str
    about: str
    age: int | None = None
    minutes: tuple[int, int] | None = None
    """These three are as the file itself says them, without what it inherits."""


def catalogue() -> list[Listing]:
    """Each game's base comes before its variants."""
    return [_listing(Disk().find(name, "", None)) for name in bundled()]


def _listing(source: Source) -> Listing:
    entries = outline(source, read_rows(source), [])
    firsts = (entry.tokens for entry in entries if entry.tokens[0].text in ("game", "about"))
    lines = [
        line for tokens in firsts if isinstance(line := read(source, tokens, "declaration"), Line)
    ]
    title = headings.text([line for line in lines if line.verb == "game"]) or source.name
    abouts = [line for line in lines if line.verb == "about"]
    facts = headings.text(abouts), headings.age(abouts), headings.minutes(abouts)
    return Listing(source.name, title, *facts)

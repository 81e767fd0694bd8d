"""What the bundled rulesets are called, without the cost of loading them."""

from functools import lru_cache

from attrs import frozen

from rulelang.diagnostics import Source
from rulelang.syntax.grammar import read
from rulelang.syntax.outline import outline, read_rows
from rulelang.syntax.tree import Line, whole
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
    return [listing(Disk().find(name, "", None)) for name in bundled()]


def listing(source: Source) -> Listing:
    lines = _headings(source)
    title = headings.text([line for line in lines if line.verb == "game"]) or source.name
    abouts = [line for line in lines if line.verb == "about"]
    facts = headings.text(abouts), headings.age(abouts), headings.minutes(abouts)
    return Listing(source.name, title, *facts)


def players_of(base: str) -> tuple[int, int]:
    """The fewest and the most, of a bundled game."""
    lines = _headings(Disk().find(base, "", None))
    words = next(line for line in lines if line.verb == "players").all("numbers")[0].words
    return whole(words[0]), whole(words[-1])


@lru_cache(maxsize=128)
def _headings(source: Source) -> list[Line]:
    entries = outline(source, read_rows(source), [])
    firsts = (e.tokens for e in entries if e.tokens[0].text in ("game", "about", "players"))
    return [
        line for tokens in firsts if isinstance(line := read(source, tokens, "declaration"), Line)
    ]

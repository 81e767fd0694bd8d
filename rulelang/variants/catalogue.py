"""What the bundled rulesets are called, without the cost of loading them."""

from attrs import frozen

from rulelang.diagnostics import Source
from rulelang.syntax.outline import read_rows
from rulelang.syntax.tokens import Token
from rulelang.variants.sources import Disk, bundled


@frozen
class Listing:
    name: str
    title: str
    about: str


def catalogue() -> list[Listing]:
    """Each game's base comes before its variants."""
    return [_listing(Disk().find(name, "", None)) for name in bundled()]


def _listing(source: Source) -> Listing:
    lines = (row.tokens for row in read_rows(source) if not row.indent)
    said = {line[0].text: line[1].text[1:-1] for line in lines if _is_heading(line)}
    return Listing(source.name, said.get("game", source.name), said.get("about", ""))


def _is_heading(line: tuple[Token, ...]) -> bool:
    return len(line) > 1 and line[1].kind == "TEXT"

"""What is printed on a kind of piece, how a pile lies and what is secret."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from rulelang.checking.piles import facing
from rulelang.checking.tables import read_table
from rulelang.describing.edits import Edit, ticked
from rulelang.describing.tiles import some
from rulelang.diagnostics import counted, listing, one_line
from rulelang.model.ruleset import Facing
from rulelang.syntax.tree import Line


@frozen
class Nature:
    """Of most declarations there is nothing to say. As a text it is for `diff`."""

    pile: Facing | None = None
    product: str = ""
    """The faces as written after `for each`."""
    copies: str = ""
    """For each of that product, as written, if it is."""
    columns: tuple[str, ...] = ()
    """The faces of a table."""
    pieces: int = 0
    """In that table."""
    is_each: bool = False
    is_secret: bool = False

    def __bool__(self) -> bool:
        return self != Nature()

    def __str__(self) -> str:
        told = []
        if self.pile is Facing.HAND:
            told.append("a hand for each player")
        elif self.pile:
            told.append(f"a {self.pile.replace(' ', '-')} pile" + " for each player" * self.is_each)
        if self.product:
            told.append(f"{self.copies or 'one'} for each {self.product}")
        if self.columns:
            told.append(f"{counted(self.pieces, 'piece')} with {listing(self.columns)}")
        told += ["a set for each player"] * (self.is_each and not self.pile)
        return ", ".join(told + ["secret"] * self.is_secret)

    @property
    def printed(self) -> "Nature":
        return evolve(self, is_secret=False)


def nature(line: Line) -> Nature:
    found = Nature(is_secret=bool(line.part("secret")))
    if line.verb == "pile":
        is_each = bool(line.part("per")) or facing(line) is Facing.HAND
        return evolve(found, pile=facing(line), is_each=is_each)
    if product := line.part("faces"):
        faces = re.sub(r"^for\s+each\s+", "", one_line(product.span.text))
        copies = one_line(line.value.span.text) if line.values else ""
        found = evolve(found, product=faces, copies=copies)
    if line.part("table"):
        columns, rows = _table(line)
        found = evolve(found, columns=tuple(columns), pieces=rows.total())
    return evolve(found, is_each=bool(found.printed and line.part("each")))


def nature_changes(old: Line, new: Line) -> Iterator[Edit]:
    was, now = nature(old), nature(new)
    if was.is_secret != now.is_secret:
        yield (
            Edit("secret", "is now secret")
            if now.is_secret
            else Edit("open", "is no longer secret")
        )
    if old.part("table") and new.part("table"):
        yield from _table_changes(old, new)
    elif was.printed and now.printed and str(was.printed) != str(now.printed):
        yield Edit("nature", f"is now {now.printed}, and was {was.printed}")


def _table(piece: Line) -> tuple[list[str], Counter[str]]:
    """The names of its faces, and how many pieces have each row."""
    table = read_table(piece.all("table")[0], [])
    assert table, "A ruleset that has loaded has no faulty table."
    found: Counter[str] = Counter()
    for place, copies in enumerate(table.copies):
        found["/".join(column.cells[place].text or "-" for column in table.columns)] += copies
    return [column.name.text for column in table.columns], +found


def _table_changes(before: Line, after: Line) -> Iterator[Edit]:
    (had, old), (has, new) = _table(before), _table(after)
    if had != has:
        yield Edit("faces", f"now has the faces {listing(has)}, and had {listing(had)}", has, had)
        return
    if gone := [row for row in old if row not in new]:
        yield Edit("loses", f"loses {some(ticked(gone))}", was=gone)
    if added := [row for row in new if row not in old]:
        yield Edit("gains", f"gains {some(ticked(added))}", added)
    if rows := [row for row in new if row in old and old[row] != new[row]]:
        counts = [f"{new[row]} of `{row}` in place of {old[row]}" for row in rows]
        yield Edit("recounted", f"has {some(counts)}", map(new.get, rows), map(old.get, rows), rows)

"""What is printed on a kind of piece, how a pile lies and what is secret, in words."""

from collections import Counter
from collections.abc import Iterator

from rulelang.checking.piles import facing
from rulelang.checking.tables import read_table
from rulelang.describing.tiles import some
from rulelang.diagnostics import counted, listing, one_line
from rulelang.model.ruleset import Facing
from rulelang.syntax.tree import Line


def nature(line: Line) -> str:
    """Such as `a pile, face down`. Of most declarations there is nothing to say."""
    told = [_of_a_pile(line)] if line.verb == "pile" else []
    if product := line.part("faces"):
        count = one_line(line.value.span.text) if line.values else "one"
        told.append(f"{count} {one_line(product.span.text)}")
    if line.part("table"):
        columns, rows = _table(line)
        told.append(f"{counted(rows.total(), 'piece')} with {listing(columns)}")
    if told and line.part("each"):
        told.append("a set for each player")
    return ", ".join(told + ["secret"] * bool(line.part("secret")))


def nature_changes(old: Line, new: Line) -> Iterator[str]:
    if bool(old.part("secret")) != bool(new.part("secret")):
        yield "is now secret" if new.part("secret") else "is no longer secret"
    if old.part("table") and new.part("table"):
        yield from _table_changes(old, new)
    elif (was := _printed(old)) != (now := _printed(new)) and was and now:
        yield f"is now {now}, and was {was}"


def _printed(line: Line) -> str:
    return nature(line).removesuffix("secret").removesuffix(", ")


def _of_a_pile(pile: Line) -> str:
    if facing(pile) is Facing.HAND:
        return "a hand for each player"
    return f"a {facing(pile).replace(' ', '-')} pile" + " for each player" * bool(pile.part("per"))


def _table(piece: Line) -> tuple[list[str], Counter[str]]:
    """The names of its faces, and how many pieces have each row."""
    table = read_table(piece.all("table")[0], [])
    assert table, "A ruleset that has loaded has no faulty table."
    found: Counter[str] = Counter()
    for place, copies in enumerate(table.copies):
        found["/".join(column.cells[place].text or "-" for column in table.columns)] += copies
    return [column.name.text for column in table.columns], +found


def _table_changes(before: Line, after: Line) -> Iterator[str]:
    (had, old), (has, new) = _table(before), _table(after)
    if had != has:
        yield f"now has the faces {listing(has)}, and had {listing(had)}"
        return
    if gone := [f"`{row}`" for row in old if row not in new]:
        yield f"loses {some(gone)}"
    if added := [f"`{row}`" for row in new if row not in old]:
        yield f"gains {some(added)}"
    recounted = (row for row in new if row in old and old[row] != new[row])
    if counts := [f"{new[row]} of `{row}` in place of {old[row]}" for row in recounted]:
        yield f"has {some(counts)}"

"""Which tiles two boards do not share, and which of them they mark differently."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import frozen

from rulelang.diagnostics import counted, listing, one_line
from rulelang.model.parts import OWNER_OF_TILE
from rulelang.model.ruleset import Marks, Ruleset

MOST_NAMED = 10


@frozen
class Paint:
    """What a layout says of one tile. As a text it is for `diff`: `red gem with jewel = star`."""

    owner: str
    kind: str
    values: tuple[tuple[str, str], ...]
    """Of its variables, as written."""
    pieces: tuple[tuple[str, str], ...]
    """The owner and the kind of each."""

    def __str__(self) -> str:
        words = f"{self.owner} {self.kind or 'plain'}".strip()
        extras = [f"{name} = {value}" for name, value in self.values]
        extras += [" ".join(piece).strip() for piece in self.pieces]
        return f"{words} with {listing(extras)}" if extras else words


@frozen
class TileChange:
    """Tiles that all changed in the same way."""

    change: str
    """`added`, `removed` or `changed`."""
    tiles: tuple[str, ...]
    before: Paint | None = None
    after: Paint | None = None
    layout: str = ""
    """Which of several."""

    @property
    def summary(self) -> str:
        names, one = some(self.tiles), len(self.tiles) == 1
        where = f" in {self.layout}" if self.layout else ""
        if self.change == "removed":
            gone = f"{counted(len(self.tiles), 'tile')} {'is' if one else 'are'} gone"
            return f"{gone}: {names}."
        subject = f"{names}{where} {'is' if one else 'are'}"
        if self.change == "added":
            return f"{subject} new: {self.after}."
        return f"{subject} now {self.after}, and {'was' if one else 'were'} {self.before}."


def some(tiles: Sequence[str]) -> str:
    """The first of them, and how many more there are."""
    more = len(tiles) - MOST_NAMED
    return listing([*tiles[:MOST_NAMED], *[f"{more:,} more"] * (more > 0)]) if tiles else ""


def tile_changes(a: Ruleset, b: Ruleset) -> tuple[TileChange, ...]:
    gone = tuple(name for name in a.grid.names if name not in b.grid.numbers)
    changes = [TileChange("removed", gone)] if gone else []
    first = next(iter(a.layouts))
    for layout, marks in b.layouts.items():
        # A layout that `a` lacks is held against the one that `a` begins with.
        old = _described(a, a.layouts.get(layout, a.layouts[first]))
        groups: dict[tuple[Paint | None, Paint], list[str]] = defaultdict(list)
        for name, after in _described(b, marks).items():
            if old.get(name) != after:
                groups[old.get(name), after].append(name)
        named = layout if len(b.layouts) > 1 else ""
        changes += [
            TileChange("changed" if before else "added", tuple(tiles), before, after, named)
            for (before, after), tiles in groups.items()
        ]
    return tuple(changes)


def _described(ruleset: Ruleset, layout: tuple[Marks, ...]) -> dict[str, Paint]:
    paints = {marks: _paint(ruleset, marks) for marks in set(layout)}
    return {name: paints[marks] for name, marks in zip(ruleset.grid.names, layout, strict=True)}


def _paint(ruleset: Ruleset, marks: Marks) -> Paint:
    fields = {field: one_line(value.span.text) for field, value in marks.fields.items()}
    colours, kinds = ("", *ruleset.colours), ruleset.piece_kinds
    return Paint(
        fields.pop(OWNER_OF_TILE, ""),
        ruleset.tile_kinds[marks.kind - 1].name if marks.kind else "",
        tuple(sorted((field.name, value) for field, value in fields.items())),
        tuple((colours[owner], kinds[piece - 1].name) for owner, piece, _ in marks.pieces),
    )

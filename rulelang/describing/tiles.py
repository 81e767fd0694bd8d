"""Which tiles two boards do not share, and which of them they mark differently."""

from collections import defaultdict
from collections.abc import Sequence

from attrs import frozen

from rulelang.diagnostics import counted, listing, one_line
from rulelang.model.parts import OWNER_OF_TILE
from rulelang.model.ruleset import Marks, Ruleset

_MOST_NAMED = 10


@frozen
class TileChange:
    """Tiles that all changed in the same way."""

    change: str
    """`added`, `removed` or `changed`."""
    tiles: tuple[str, ...]
    before: str = ""
    """Such as `red gem with jewel = star`."""
    after: str = ""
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
    more = len(tiles) - _MOST_NAMED
    return listing([*tiles[:_MOST_NAMED], *[f"{more:,} more"] * (more > 0)]) if tiles else ""


def tile_changes(a: Ruleset, b: Ruleset) -> tuple[TileChange, ...]:
    gone = tuple(name for name in a.grid.names if name not in b.grid.numbers)
    changes = [TileChange("removed", gone)] if gone else []
    first = next(iter(a.layouts))
    for layout, marks in b.layouts.items():
        # A layout that `a` lacks is held against the one that `a` begins with.
        old = _described(a, a.layouts.get(layout, a.layouts[first]))
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, after in _described(b, marks).items():
            if old.get(name) != after:
                groups[old.get(name, ""), after].append(name)
        named = layout if len(b.layouts) > 1 else ""
        changes += [
            TileChange("changed" if before else "added", tuple(tiles), before, after, named)
            for (before, after), tiles in groups.items()
        ]
    return tuple(changes)


def _described(ruleset: Ruleset, layout: tuple[Marks, ...]) -> dict[str, str]:
    words = {marks: _in_words(ruleset, marks) for marks in set(layout)}
    return {name: words[marks] for name, marks in zip(ruleset.grid.names, layout, strict=True)}


def _in_words(ruleset: Ruleset, marks: Marks) -> str:
    fields = {field: one_line(value.span.text) for field, value in marks.fields.items()}
    kind = ruleset.tile_kinds[marks.kind - 1].name if marks.kind else "plain"
    words = f"{fields.pop(OWNER_OF_TILE, '')} {kind}".strip()
    colours = ("", *ruleset.colours)
    extras = sorted(f"{field.name} = {value}" for field, value in fields.items())
    extras += [
        f"{colours[owner]} {ruleset.piece_kinds[piece - 1].name}".strip()
        for owner, piece, _ in marks.pieces
    ]
    return f"{words} with {listing(extras)}" if extras else words

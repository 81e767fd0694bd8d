"""The shape of a board: which tiles there are, where they lie, and which of them touch."""

from collections.abc import Mapping
from functools import cached_property

from attrs import field, frozen

Cell = tuple[int, int]
"""A file and a rank, from 0. On hexes, a file runs up and to the left."""

COMPASS: Mapping[str, Mapping[str, Cell]] = {
    "squares": {
        "north": (0, 1), "north_east": (1, 1), "east": (1, 0), "south_east": (1, -1),
        "south": (0, -1), "south_west": (-1, -1), "west": (-1, 0), "north_west": (-1, 1),
    },
    "hexes": {
        "north_east": (1, 1), "east": (1, 0), "south_east": (0, -1),
        "south_west": (-1, -1), "west": (-1, 0), "north_west": (0, 1),
    },
}  # fmt: skip
"""Clockwise, so that the second half of each is the opposite of the first."""


@frozen(slots=False)
class Grid:
    """Tiles are numbered from 1: rank by rank from the bottom left, or in the order written."""

    shape: str = ""
    """`squares`, `hexes`, `links`, `line`, or nothing for a game without a board."""
    names: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    """Where each tile is drawn. A line, and links without a map, have none."""
    links: frozenset[tuple[int, int]] = field(factory=frozenset)
    style: str = ""
    """`snake` or `spiral`, for a line."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: tile for tile, name in enumerate(self.names, 1)}

    @cached_property
    def at(self) -> dict[Cell, int]:
        return {cell: tile for tile, cell in enumerate(self.cells, 1)}

    @property
    def compass(self) -> Mapping[str, Cell]:
        return COMPASS.get(self.shape, {})

    def towards(self, direction: str) -> list[int]:
        """For each tile, the next one in a compass direction, or 0."""
        dx, dy = self.compass[direction]
        return [self.at.get((x + dx, y + dy), 0) for x, y in self.cells]

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each tile, those side by side with it or linked to it."""
        found: list[set[int]] = [set() for _ in self.names]
        for a, b in self.links:
            found[a - 1].add(b)
            found[b - 1].add(a)
        for direction, (dx, dy) in self.compass.items():
            if self.shape == "hexes" or not (dx and dy):
                for near, tile in zip(found, self.towards(direction), strict=True):
                    near.add(tile)
        return tuple(tuple(sorted(near - {0})) for near in found)

    def turned(self, turns: int) -> list[int] | None:
        """For each tile, the one that comes to lie there when the board is turned clockwise."""
        if not turns or not self.compass:
            return None if turns else list(range(1, len(self.names) + 1))
        size = len(self.cells)
        x0, y0 = sum(x for x, _ in self.cells), sum(y for _, y in self.cells)
        places = [(x * size - x0, y * size - y0) for x, y in self.cells]
        moved = places
        for _ in range(turns):
            moved = [(y, y - x) if self.shape == "hexes" else (y, -x) for x, y in moved]
        source = {place: tile for tile, place in enumerate(moved, 1)}
        return [source[place] for place in places] if source.keys() == set(places) else None

    def between(self, first: int, last: int) -> list[int] | None:
        """The tiles of a run, if its ends are in line with no gap between them."""
        if not self.compass:
            step = 1 if last >= first else -1
            return list(range(first, last + step, step)) if self.shape == "line" else None
        (x, y), (x2, y2) = self.cells[first - 1], self.cells[last - 1]
        length = max(abs(x2 - x), abs(y2 - y))
        for dx, dy in self.compass.values():
            if (x + dx * length, y + dy * length) == (x2, y2):
                run = [self.at.get((x + dx * n, y + dy * n), 0) for n in range(length + 1)]
                return run if all(run) else None
        return None


def file_name(file: int) -> str:
    """a to z, then aa, ab and so on."""
    return (file_name(file // 26 - 1) if file >= 26 else "") + chr(ord("a") + file % 26)

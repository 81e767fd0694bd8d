"""Where the tiles lie in any picture of a board."""

from collections.abc import Iterator, Mapping, Sequence
from math import isqrt

from attrs import frozen

from rulelang.model.grid import Grid, file_name
from rulelang.model.looks import Labels

Spot = tuple[int, int]
"""Half tiles from the left, since rows of hexes interlock, and whole rows from the top."""


@frozen
class Placement:
    spots: Mapping[str, Spot]
    """By tile, in the order of the tiles' numbers."""
    width: int
    """In half tiles."""
    height: int
    links: tuple[tuple[str, str], ...] = ()
    """What a picture must join up. Squares and hexes have none, since they touch."""
    ranks: tuple[str, ...] = ()
    """Each row's label, from the top. Without these, each tile must show its own name."""
    files: tuple[tuple[str, Spot], ...] = ()
    """Each file's label, and the empty spot just beyond the file's lower end."""

    def leaning(self, row: int) -> int:
        """On a board of points, 1 for the row that hangs, -1 for the one that stands, or else 0."""
        return -1 if row == self.height - 1 else int(row == 0)

    def bars(self) -> list[int]:
        """The columns of such a board that have no point."""
        points = {x for x, row in self.spots.values() if self.leaning(row)}
        return [x for x in range(0, self.width, 2) if x not in points]

    def is_dark_point(self, tile: str) -> bool:
        """Points alternate along a row, and each faces one of the other colour."""
        x, row = self.spots[tile]
        return (x // 2 - sum(bar < x for bar in self.bars()) + bool(row)) % 2 == 1

    def row_starts(self) -> dict[int, int]:
        """Where each row of hexes begins. In a hollow of the outline, a file's label does."""
        spots = (*self.spots.values(), *(spot for _, spot in self.files))
        rows = {row for _, row in self.spots.values()}
        return {row: x for x, row in sorted(spots, reverse=True) if row in rows}


def placement(grid: Grid, labels: Labels | None = None) -> Placement:
    if not grid.names:
        return Placement({}, 0, 0)
    slant = grid.shape == "hexes"
    cells = grid.cells or (_along_a_line(grid) if grid.shape == "line" else _by_links(grid))
    left = min(2 * x - slant * y for x, y in cells)
    top, bottom = max(y for _, y in cells), min(y for _, y in cells)

    def spot(x: int, y: int) -> Spot:
        return 2 * x - slant * y - left, top - y

    spots = {name: spot(*cell) for name, cell in zip(grid.names, cells, strict=True)}
    size = (max(x for x, _ in spots.values()) + 2, top - bottom + 1)
    if grid.style == "points":
        return Placement(spots, *size)
    if not grid.compass:
        links = tuple((grid.names[a - 1], grid.names[b - 1]) for a, b in sorted(grid.links))
        return Placement(spots, *size, links)
    feet = {x: y if slant else bottom for x, y in sorted(cells, key=lambda c: (c[0], -c[1]))}
    file_labels = dict(enumerate(labels.files if labels else ()))
    rank_labels = dict(enumerate(labels.ranks if labels else ()))
    files = tuple((file_labels.get(x, file_name(x)), spot(x, y - 1)) for x, y in feet.items())
    ranks = tuple(rank_labels.get(y, str(y + 1)) for y in range(top, bottom - 1, -1))
    return Placement(spots, *size, (), ranks, files)


def _along_a_line(grid: Grid) -> Sequence[tuple[int, int]]:
    size = len(grid.names)
    if grid.style == "spiral":
        return _spiral(size)
    if size > 4 and isqrt(size - 1) ** 2 == size - 1:
        # A start before a square board, as in 0..100, waits below the corner.
        return [(0, -1), *_snake(size - 1)]
    return _snake(size)


def _snake(size: int) -> list[tuple[int, int]]:
    width = size if size <= 8 else max(isqrt(size - 1) + 1, 8)
    places = (divmod(n, width) for n in range(size))
    return [(width - 1 - x if y % 2 else x, y) for y, x in places]


def _spiral(size: int) -> list[tuple[int, int]]:
    """Inwards and anticlockwise from the bottom left."""
    width = isqrt(size - 1) + 1
    height = -(-size // width)
    cells, (x, y), (dx, dy) = {(0, 0): None}, (0, 0), (1, 0)
    while len(cells) < size:
        if (x + dx, y + dy) in cells or not (0 <= x + dx < width and 0 <= y + dy < height):
            dx, dy = -dy, dx
        x, y = x + dx, y + dy
        cells[x, y] = None
    return list(cells)


def _by_links(grid: Grid) -> list[tuple[int, int]]:
    """Each column holds the tiles that lie equally far from one end. A mere path is folded."""
    cells: dict[int, tuple[int, int]] = {}
    top = 0
    for start in range(1, len(grid.names) + 1):
        if start in cells:
            continue
        columns = list(_waves(grid, list(_waves(grid, start))[-1][-1]))
        if start in columns[-1]:
            columns.reverse()
        height = max(map(len, columns))
        if height == 1:
            found = {c[0]: (x, y) for c, (x, y) in zip(columns, _snake(len(columns)), strict=True)}
        else:
            found = {
                tile: (x, (height - len(column)) // 2 + y)
                for x, column in enumerate(columns)
                for y, tile in enumerate(column)
            }
        cells |= {tile: (x, top - y) for tile, (x, y) in found.items()}
        top -= max(y for _, y in found.values()) + 1
    return [cells[tile] for tile in sorted(cells)]


def _waves(grid: Grid, start: int) -> Iterator[list[int]]:
    seen, wave = {start}, [start]
    while wave:
        yield wave
        near = (other for tile in wave for other in grid.neighbours[tile - 1])
        wave = [tile for tile in dict.fromkeys(near) if tile not in seen]
        seen.update(wave)

"""How many characters a tile takes, and so which characters belong to which tile."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen
from rich.cells import cell_len

from rulelang.cli.drawing.placement import Placement
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.terminal.runs import clipped

_SQUARES = ((11, 5), (9, 4), (7, 3), (6, 2), (5, 2), (4, 1), (3, 1))
_HEXES = ((10, 4), (8, 3), (6, 2), (4, 1))
_LONGEST_NAME = 10


@frozen(slots=False)
class Scale:
    """Shapes are painted in half rows, which the block characters can show."""

    placement: Placement
    shape: str
    across: int
    down: int
    """From one tile to the next, in columns and rows."""
    gap: int = 0
    """The columns between two tiles that show their names. The links run there."""
    is_trimmed: bool = False
    """The outermost rows of squares lack their outer half line, which saves two lines."""

    @property
    def is_named(self) -> bool:
        return not self.placement.ranks

    @property
    def tile_width(self) -> int:
        return self.across - self.gap

    @property
    def tile_rows(self) -> int:
        return max(self.down - 1, 1) if self.is_named else self.down

    @cached_property
    def margin(self) -> int:
        return 0 if self.is_named else max(map(cell_len, self.placement.ranks)) + 1

    @property
    def width(self) -> int:
        return self.margin + self.placement.width * self.across // 2 - self.gap

    @property
    def height(self) -> int:
        last = self.placement.height - 1
        if self.is_named:
            return last * self.down + self.tile_rows
        return self.middle(last) + self.down // 2 + 2 - self.is_trimmed

    def left(self, x: int) -> int:
        return self.margin + x * self.across // 2

    def middle(self, row: int) -> int:
        """The line on which a row of tiles shows its pieces."""
        if self.is_named:
            return row * self.down + self.tile_rows // 2
        shift = (self.shape == "hexes" and self.down == 3) - self.is_trimmed
        return row * self.down + self.down // 2 + shift

    def inset(self, row: int, half: int) -> int | None:
        """How many columns narrower than full a tile is on each side, or None outside it."""
        if self.is_named:
            return 0 if 0 <= half // 2 - row * self.down < self.tile_rows else None
        if self.is_trimmed and half // 2 == self.height - 1:
            return None
        beyond = self.from_middle(row, half) - self.down
        if self.shape == "hexes" and self.down > 1:
            return {0: 1, 1: self.across // 2 - 1}.get(beyond, 0) if beyond < 2 else None
        return 0 if beyond <= 0 else None

    def from_middle(self, row: int, half: int) -> int:
        """1 for both halves of the middle line, and one more for each half row further out."""
        return (abs(2 * half - 4 * self.middle(row) - 1) + 1) // 2

    def rows_near(self, line: int) -> range:
        row = line // self.down
        return range(max(row - 1, 0), min(row + 2, self.placement.height))

    @cached_property
    def rows(self) -> list[list[tuple[int, str]]]:
        """Each row's tiles, with the column at which each begins."""
        rows: list[list[tuple[int, str]]] = [[] for _ in range(self.placement.height)]
        for name, (x, y) in self.placement.spots.items():
            rows[y].append((self.left(x), name))
        return rows

    def centre(self, tile: str) -> tuple[int, int]:
        x, y = self.placement.spots[tile]
        return self.left(x) + self.tile_width // 2, self.middle(y)

    def tile_at(self, column: int, line: int) -> str | None:
        for half in (2 * line, 2 * line + 1):
            for row in self.rows_near(line):
                if (inset := self.inset(row, half)) is not None:
                    for left, name in self.rows[row]:
                        if left + inset <= column < left + self.tile_width - inset:
                            return name
        return None

    @cached_property
    def lettering(self) -> dict[int, dict[int, str]]:
        """By line and column, the coordinates or the links. Tiles are painted over them."""
        found: dict[int, dict[int, str]] = defaultdict(dict)
        starts = self.placement.row_starts() if self.shape == "hexes" else {}
        for row, label in enumerate(self.placement.ranks):
            found[self.middle(row)][self.left(starts.get(row, 0)) - cell_len(label) - 1] = label
        for label, (x, y) in self.placement.files:
            line = self.middle(y) if y < self.placement.height else self.height - 1
            short = clipped(label, self.across - (cell_len(label) > 3))
            found[line][self.left(x) + (self.across - cell_len(short)) // 2] = short
        for a, b in self.placement.links if self.down > 1 else ():
            for column, line, sign in self._link(a, b):
                crossed = {sign, found[line].setdefault(column, sign)}
                found[line][column] = "╳" if crossed == {"╲", "╱"} else sign
        return found

    def _link(self, a: str, b: str) -> Iterator[tuple[int, int, str]]:
        (x, y), (x2, y2) = sorted((self.centre(a), self.centre(b)), key=lambda at: at[::-1])
        if y == y2:
            yield from ((column, y, "─") for column in range(x, x2))
            return
        sign = "│" if x == x2 else "╲" if x < x2 else "╱"
        # A link runs between the tiles' true centres, which lie between two lines if they have two.
        lift = 0 if self.tile_rows % 2 else 0.5
        for line in range(y + 1, y2):
            yield int(x + (x2 - x) * (line - y + lift) / (y2 - y)), line, sign


def least_width(symbols: Symbols) -> int:
    glyphs = (*symbols.tiles.values(), *symbols.pieces.values(), *symbols.items.values())
    return 2 + max(map(cell_len, glyphs), default=1)


def scales(placement: Placement, shape: str, least: int) -> list[Scale]:
    """Every scale at which this board can be read, from the largest down."""
    if placement.ranks:
        sizes = _HEXES if shape == "hexes" else _SQUARES
        roomy = [size for size in sizes if size[0] >= least] or [(least + least % 2, 1)]
        found = [Scale(placement, shape, *size) for size in roomy]
        found += [evolve(s, is_trimmed=True) for s in found if shape == "squares" and s.down == 2]
        return sorted(found, key=lambda scale: (-scale.down, scale.is_trimmed))
    name = min(max(map(cell_len, placement.spots)), _LONGEST_NAME)
    tall, flat = max(name, least + 1), name + least - 1
    named = [(tall + 5, 4, 3), (tall + 3, 3, 2), (tall + 1, 3, 2), (tall, 3, 1)]
    named += [(flat + 2, 2, 1), (flat + 1, 2, 1), (flat, 2, 1)]
    if shape == "line":
        named += [(flat + 2, 1, 1), (flat + 1, 1, 1), (flat, 1, 0)]
    return [Scale(placement, shape, wide + gap, down, gap) for wide, down, gap in named]


def fitting(candidates: list[Scale], width: int, height: int) -> Scale:
    """The largest that fits. Failing that, the lowest that is narrow enough, or the smallest."""
    narrow = [scale for scale in candidates if scale.width <= width]
    lowest = min(narrow, key=lambda scale: scale.height, default=candidates[-1])
    return next((scale for scale in narrow if scale.height <= height), lowest)

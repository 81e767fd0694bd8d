"""The shape of a board: which tiles there are, where they lie, and which of them touch."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from attrs import field, frozen

from rulelang import limits
from rulelang.checking.report import Report
from rulelang.diagnostics import Label, Span, counted, listing
from rulelang.syntax.tree import Line, Word

Cell = tuple[int, int]
"""A file and a rank, from 0. On hexes, a file runs up and to the left."""

GAP = "-"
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


def read_grid(board: Line, report: Report) -> Grid | None:
    """The grid of a `board` declaration, or None once it has been reported as wrong."""
    shape, *style = board.words
    if not report.one_of(shape, "a kind of board", [*COMPASS, "links", "line"]):
        return None
    maps = [line for line in board.body if line.verb in ("map", "layout")]
    drawn = ("map", "layout", "legend", "key")
    allowed = {"line": (), "links": ("link", "map")}.get(shape.text, drawn)
    strays = [line.span for line in board.body if line.verb not in ("at", *allowed)]
    if shape.text != "line":
        strays += [part.span for part in board.all("numbers")]
    for span in strays:
        words = listing([f"`{verb}`" for verb in ("at", *allowed) if verb != "key"])
        message = f"This has no meaning on a `board {shape.text}`."
        report.add("bad-board", message, span, f"Such a board takes only {words} lines.")
    if strays:
        return None
    if shape.text == "line":
        return _line(board, style, report)
    if shape.text == "links":
        return _links(board, maps, report)
    if not maps:
        report.add("bad-board", "This board has no map.", board.span, "Add `map:` and its rows.")
        return None
    cells = read_map(maps[0], shape.text, report)
    if cells is None or _too_large(len(cells), board.span, report):
        return None
    return Grid(shape.text, tuple(f"{file_name(x)}{y + 1}" for x, y in cells), tuple(cells))


def read_map(drawing: Line, shape: str, report: Report) -> dict[Cell, Word] | None:
    """The cells that are tiles, in the order of their numbers."""
    rows = drawing.body
    if not (_rows_interlock if shape == "hexes" else _rows_are_even)(rows, report):
        return None
    cells: dict[Cell, Word] = {}
    for y, row in enumerate(reversed(rows)):
        # Rows of hexes are centred, and each rank shifts the files by half a tile.
        shift = (y + len(rows[-1].words) - len(row.words)) // 2 if shape == "hexes" else 0
        cells |= {(x + shift, y): word for x, word in enumerate(row.words) if word.text != GAP}
    if not cells:
        if rows:
            report.add("bad-board", "This map has no tiles.", drawing.span)
        return None
    left = min(x for x, _ in cells) if shape == "hexes" else 0
    return {(x - left, y): word for (x, y), word in cells.items()}


def _rows_are_even(rows: Sequence[Line], report: Report) -> bool:
    widths = Counter(len(row.words) for row in rows)
    width = max(widths, key=lambda n: widths[n], default=0)
    for row in rows:
        if len(row.words) != width:
            cell = row.words[min(width, len(row.words) - 1)] if row.words else row
            message = f"This row has {counted(len(row.words), 'cell')}, and the others {width}."
            hint = f"Put a space between cells, and write `{GAP}` where there is no tile."
            report.add("ragged-map", message, cell.span, hint)
    return len(widths) <= 1


def _rows_interlock(rows: Sequence[Line], report: Report) -> bool:
    for above, row in pairwise(rows):
        if (len(above.words) - len(row.words)) % 2 == 0:
            sizes = f"{counted(len(row.words), 'cell')}, and the one above {len(above.words)}"
            hint = "Rows of hexes are centred, so each is one cell longer or shorter than the last."
            cell = row.words[-1] if row.words else row
            report.add("ragged-map", f"This row has {sizes}.", cell.span, hint)
            return False
    return True


def _line(board: Line, style: list[Word], report: Report) -> Grid | None:
    ends = [whole(word) for part in board.all("numbers") for word in part.words]
    if len(ends) != 2 or ends[0] >= ends[1]:
        message = "A line needs the numbers of its first and last tiles."
        report.add("bad-board", message, board.span, "For example: `board line 0..63`.")
        return None
    if style and not report.one_of(style[0], "a way to draw a line", ["snake", "spiral"]):
        return None
    if _too_large(ends[1] - ends[0] + 1, board.span, report):
        return None
    names = tuple(str(number) for number in range(ends[0], ends[1] + 1))
    links = frozenset(pairwise(range(1, len(names) + 1)))
    return Grid("line", names, links=links, style=style[0].text if style else "snake")


def _links(board: Line, maps: list[Line], report: Report) -> Grid | None:
    known = len(report.problems)
    chains = [line.all("run") for line in board.body if line.verb == "link"]
    drawn = read_map(maps[0], "squares", report) if maps else {}
    numbers: dict[str, int] = {}
    for word in (drawn or {}).values():
        if not word.text.replace("_", "a").isalnum():
            hint = f"Write a name of letters and digits, or `{GAP}` where there is no tile."
            report.add("bad-board", f"`{word.text}` cannot name a tile.", word.span, hint)
        elif word.text in numbers:
            first = next(other for other in (drawn or {}).values() if other.text == word.text)
            message = f"`{word.text}` is on the map twice."
            report.add("duplicate-name", message, word.span, "", Label(first.span, "and here"))
        numbers.setdefault(word.text, len(numbers) + 1)
    if drawn is None or len(report.problems) > known:
        return None
    links: set[tuple[int, int]] = set()
    for chain in chains:
        for run in chain:
            if len(run.words) > 1:
                report.add("bad-run", "Links are written one tile at a time.", run.span)
            elif not maps:
                numbers.setdefault(run.name.text, len(numbers) + 1)
            elif run.name.text not in numbers:
                report.unknown(run.name, f"The map has no tile `{run.name.text}`.", drawn.values())
        tiles = [numbers.get(run.name.text, 0) for run in chain]
        links |= {(min(a, b), max(a, b)) for a, b in pairwise(tiles) if a and b and a != b}
    if not numbers:
        report.add("bad-board", "This board has no tiles.", board.span, "Add `link @a, @b`.")
    if not numbers or _too_large(len(numbers), board.span, report):
        return None
    return Grid("links", tuple(numbers), tuple(drawn), frozenset(links))


def _too_large(tiles: int, span: Span, report: Report) -> bool:
    if tiles > limits.TILES:
        report.add("too-large", f"A board can have at most {limits.TILES:,} tiles.", span)
    return tiles > limits.TILES


def whole(digits: Word) -> int:
    """A number as written. An enormous one is cut to just past the limit."""
    return min(int(digits.text.lstrip("0")[:12] or 0), limits.NUMBER + 1)

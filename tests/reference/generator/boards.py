"""Writes a board of any shape, with its marks and tracks."""

from collections import Counter
from itertools import zip_longest

from attrs import frozen

COLOURS = ("red", "blue", "green")
_ROWS = {
    "squares": ([2, 2], [3, 3], [3, 3, 3], [3, 3, 3], [5], [2, 2, 2]),
    "hexes": ([2, 3, 2], [2, 3, 2], [1, 2], [3, 2], [2, 3]),
}
_ROUND = {"squares": ([2, 2], [3, 3, 3]), "hexes": ([2, 3, 2],)}
_OUTLINES = (
    ((0, 2), (1, 2)), ((0, 3), (1, 3), (2, 3)), ((2, 2), (1, 2), (0, 2)), ((0, 2), (1, 2), (0, 2)),
    ((1, 1), (0, 3), (3, 2)),
)  # fmt: skip
"""Of hexes that are not centred: for each row, its indent in half cells and its length."""


@frozen
class Board:
    shape: str
    tiles: tuple[str, ...] = ()
    cells: tuple[tuple[bool, ...], ...] = ()
    """For each row of a map, whether each of its cells is a tile."""
    layouts: tuple[str, ...] = ()
    indents: tuple[int, ...] = ()

    @property
    def features(self):
        rows = [len(row) for row in self.cells]
        having = {
            "tile": self.tiles,
            "grid": self.cells,
            "layout": self.layouts,
            "connected": self.shape != "links",
            "round": all(map(all, self.cells)) and rows in _ROUND.get(self.shape, ()),
        }
        return {self.shape, *(feature for feature, has in having.items() if has)}


def choose_board(random):
    (shape,) = random.choices(["squares", "hexes", "line", "links", "none"], [7, 3, 4, 3, 1])
    if shape == "none":
        return Board(shape)
    if shape not in _ROWS:
        start = random.randint(0, 1)
        names = range(start, start + random.randint(2, 7)) if shape == "line" else "uvwxyz"[start:]
        return Board(shape, tuple(f"@{name}" for name in names))
    widths, indents = random.choice(_ROWS[shape]), ()
    if shape == "hexes" and random.random() < 0.4:
        indents, widths = zip(*random.choice(_OUTLINES), strict=True)
    starts = [*(indents or (-width for width in widths))][::-1]
    gap = random.randrange(3 * sum(widths))
    cells = [[sum(widths[:y]) + x != gap for x in range(n)] for y, n in enumerate(widths)]
    places = [
        (x + (y + starts[y] - starts[0]) // 2 * (shape == "hexes"), y)
        for y, row in enumerate(reversed(cells))
        for x, is_tile in enumerate(row)
        if is_tile
    ]
    left = min(x for x, _ in places) if shape == "hexes" else 0
    tiles = tuple(f"@{'abcdef'[x - left]}{y + 1}" for x, y in places)
    layouts = ("day", "night") if random.random() < 0.35 else ()
    return Board(shape, tiles, tuple(map(tuple, cells)), layouts, indents)


def write_board(random, board, marks, pieces):
    """`marks` can be painted on tiles, and `pieces` stood on them. Also counts those stood."""
    standing = Counter()

    def stand():
        piece = random.choice(pieces)
        standing[piece] += 1
        return piece

    lines = _maps(random, board, marks) if board.cells else _links(random, board)
    for _ in range(random.randint(2, 5) if pieces else 0):
        stack = (stand() for _ in range(random.choice((1, 1, 1, 2))))
        lines.append(f"at {random.choice(board.tiles)}: {', '.join(stack)}")
    for mark in random.sample(marks, min(len(marks), 1 if board.cells else 3)):
        lines.append(f"at {', '.join(random.sample(board.tiles, 2))}: {mark}")
    ends = f" {board.tiles[0][1:]}..{board.tiles[-1][1:]}" if board.shape == "line" else ""
    return "\n    ".join([f"board {board.shape}{ends}:", *lines]), standing


def write_track(random, board, head):
    if board.shape == "line" and random.random() < 0.6:
        runs = ["..".join(random.sample([board.tiles[0], board.tiles[-1]], 2))]
    else:
        runs = random.sample(board.tiles, max(len(board.tiles) - random.choice((0, 0, 1, 3)), 1))
    return f"track {head}: {', '.join(runs + ['loop'] * (random.random() < 0.4))}"


def _maps(random, board, marks):
    legend = dict(zip("abcdefgh", marks, strict=False))
    lines = ["legend:", *(f'    "{key}" {mark}' for key, mark in legend.items())]

    def cell():
        keys = "".join(key for key in legend if random.random() < 0.25) or "."
        return keys[0] if board.indents else keys

    for head in [f"layout {name}:" for name in board.layouts] or ["map:"]:
        rows = (" ".join(cell() if is_tile else "-" for is_tile in row) for row in board.cells)
        drawn = zip_longest(board.indents, rows, fillvalue=0)
        lines += [head, *(f"    | {' ' * indent}{row}" for indent, row in drawn)]
    return lines


def _links(random, board):
    if board.shape == "line":
        return []
    cut = random.choice((2, 3, len(board.tiles), len(board.tiles)))
    chains = [board.tiles[:cut], board.tiles[cut:], random.sample(board.tiles, 3)]
    drawn = ["map:", "    | " + " ".join(tile[1:] for tile in reversed(board.tiles))]
    return drawn * (random.random() < 0.2) + [f"link {', '.join(c)}" for c in chains if c]

"""The board as tables. A direction is a point of the compass, a track, or a track backwards."""

from collections import deque

from rulelang import limits
from rulelang.diagnostics import Span, error
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER, Expr, absolute
from rulelang.interpreter.compiler.ir.memory import ConstantTable
from rulelang.interpreter.compiler.lowering.state.list_layout import ListRef, in_table
from rulelang.interpreter.compiler.lowering.state.unit import Context, memoised


def step(context: Context, tile: Expr, direction: Expr) -> Expr:
    """The next tile, or 0. Only the rows of directions that can occur here are tabulated."""
    table = _steps(context, direction.lo, direction.hi)
    return table[(direction - direction.lo) * (context.tiles + 1) + tile]


def opposite(context: Context, direction: Expr) -> Expr:
    return context.module.tables.add(opposites(context))[direction]


def track(context: Context, name: str, owner: Expr) -> Expr:
    """The direction of a player's track, or with owner 0 of everybody's."""
    first = len(context.ruleset.grid.compass) + 1
    tracks = context.ruleset.tracks
    found = {t.player: first + 2 * n for n, t in enumerate(tracks) if t.name == name}
    return context.module.tables.add(
        found.get(p, 0) for p in range(len(context.ruleset.colours) + 1)
    )[owner]


def longest_ray(context: Context, direction: Expr) -> int:
    return max(_longest(context, d) for d in range(direction.lo, direction.hi + 1))


def coordinate(context: Context, axis: int, tile: Expr) -> Expr:
    """The file or the rank, from 1."""
    return _coordinates(context, axis)[tile]


def distance(context: Context, a: Expr, b: Expr, span: Span) -> Expr:
    """Evaluates both tiles more than once."""
    shape = context.ruleset.grid.shape
    if shape == "links":
        if context.tiles > limits.LINKED:
            message = f"`distance` works on a board of links with at most {limits.LINKED:,} tiles."
            raise error("too-large", message, span)
        return _linked_distances(context)[a * (context.tiles + 1) + b]
    if shape not in ("squares", "hexes"):
        return absolute(a - b)
    # Cells are numbered so that the difference of two numbers tells how they lie to each other.
    cells, lengths, middle = _offsets(context)
    return lengths[cells[a] - cells[b] + middle]


def heading(context: Context, a: Expr, b: Expr) -> Expr:
    """The point of the compass in which `b` lies from `a`, or 0."""
    cells, _, middle = _offsets(context)
    return _headings(context)[cells[a] - cells[b] + middle]


@memoised
def neighbours(context: Context) -> ListRef:
    return in_table(context.module.tables, [(), *context.ruleset.grid.neighbours], 2)


@memoised
def track_tiles(context: Context) -> ListRef:
    """By direction."""
    ways = [way for t in context.ruleset.tracks for way in (t.tiles, t.tiles[::-1])]
    return in_table(
        context.module.tables, [*[()] * (1 + len(context.ruleset.grid.compass)), *ways], 2
    )


@memoised
def _steps(context: Context, lo: int, hi: int) -> ConstantTable:
    return context.module.tables.add(
        tile for d in range(lo, hi + 1) for tile in onward_tiles(context, d)
    )


@memoised
def opposites(context: Context) -> list[int]:
    points = len(context.ruleset.grid.compass)
    compass = [(n + points // 2) % points + 1 for n in range(points)]
    return [0, *compass, *(points + (n ^ 1) + 1 for n in range(2 * len(context.ruleset.tracks)))]


@memoised
def onward_tiles(context: Context, direction: int) -> list[int]:
    grid = context.ruleset.grid
    points = list(grid.compass)
    if 1 <= direction <= len(points):
        return [0, *grid.towards(points[direction - 1])]
    row = [0] * (context.tiles + 1)
    number, backwards = divmod(direction - len(points) - 1, 2)
    if 0 <= number < len(context.ruleset.tracks):
        way = context.ruleset.tracks[number]
        tiles = way.tiles[::-1] if backwards else way.tiles
        for tile, following in zip(tiles, tiles[1:] + tiles[: way.loops], strict=False):
            row[tile] = following
    return row


@memoised
def _longest(context: Context, direction: int) -> int:
    grid = context.ruleset.grid
    if direction > len(grid.compass):
        return sum(map(bool, onward_tiles(context, direction)))
    return max((max(cell) for cell in grid.cells), default=0)


@memoised
def _coordinates(context: Context, axis: int) -> ConstantTable:
    return context.module.tables.add([0, *(cell[axis] + 1 for cell in context.ruleset.grid.cells)])


@memoised
def _offsets(context: Context) -> tuple[ConstantTable, ConstantTable, int]:
    grid = context.ruleset.grid
    width, height = (max(cell[axis] for cell in grid.cells) for axis in (0, 1))
    cells = context.module.tables.add([0, *(y * (2 * width + 1) + x for x, y in grid.cells)])
    lengths = context.module.tables.add(
        abs(dx) + abs(dy) if grid.shape == "squares" else max(abs(dx), abs(dy), abs(dx - dy))
        for dy in range(-height, height + 1)
        for dx in range(-width, width + 1)
    )
    return cells, lengths, len(lengths.values) // 2


@memoised
def _headings(context: Context) -> ConstantTable:
    """Laid out as the lengths of `_offsets` are."""
    grid = context.ruleset.grid
    width, height = (max(cell[axis] for cell in grid.cells) for axis in (0, 1))
    found = {
        (-dx * n, -dy * n): number
        for number, (dx, dy) in enumerate(grid.compass.values(), 1)
        for n in range(1, max(width, height) + 1)
    }
    rows, files = range(-height, height + 1), range(-width, width + 1)
    return context.module.tables.add(found.get((dx, dy), 0) for dy in rows for dx in files)


@memoised
def _linked_distances(context: Context) -> ConstantTable:
    near = context.ruleset.grid.neighbours
    table = [NO_NUMBER] * (context.tiles + 1)
    for start in range(1, context.tiles + 1):
        row = [NO_NUMBER] * (context.tiles + 1)
        row[start] = 0
        pending = deque([start])
        while pending:
            tile = pending.popleft()
            for other in near[tile - 1]:
                if row[other] == NO_NUMBER:
                    row[other] = row[tile] + 1
                    pending.append(other)
        table += row
    return context.module.tables.add(table)

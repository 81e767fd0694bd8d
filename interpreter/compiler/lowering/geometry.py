"""The board as tables. A direction is a point of the compass, a track, or a track backwards."""

from collections import deque

from rulelang.diagnostics import Span, error
from rulelang.interpreter.compiler.ir.expressions import NO_NUMBER, Expr, absolute
from rulelang.interpreter.compiler.ir.memory import Table
from rulelang.interpreter.compiler.lowering.program import Program, once
from rulelang.interpreter.compiler.lowering.stored import Stored, in_table

_MOST_LINKED = 1_000
"""Distances over links need a table that grows as the square of the board."""


def step(program: Program, tile: Expr, direction: Expr) -> Expr:
    """The next tile, or 0. Only the rows of directions that can occur here are tabulated."""
    table = _steps(program, direction.lo, direction.hi)
    return table[(direction - direction.lo) * (program.tiles + 1) + tile]


def opposite(program: Program, direction: Expr) -> Expr:
    points = len(program.ruleset.grid.compass)
    compass = [(n + points // 2) % points + 1 for n in range(points)]
    tracks = [points + (n ^ 1) + 1 for n in range(2 * len(program.ruleset.tracks))]
    return program.tables.add([0, *compass, *tracks])[direction]


def track(program: Program, name: str, owner: Expr) -> Expr:
    """The direction of a player's track, or with owner 0 of everybody's."""
    first = len(program.ruleset.grid.compass) + 1
    tracks = program.ruleset.tracks
    found = {t.player: first + 2 * n for n, t in enumerate(tracks) if t.name == name}
    return program.tables.add(found.get(p, 0) for p in range(len(program.ruleset.colours) + 1))[
        owner
    ]


def longest_ray(program: Program, direction: Expr) -> int:
    return max(_longest(program, d) for d in range(direction.lo, direction.hi + 1))


def coordinate(program: Program, axis: int, tile: Expr) -> Expr:
    """The file or the rank, from 1."""
    return _coordinates(program, axis)[tile]


def distance(program: Program, a: Expr, b: Expr, span: Span) -> Expr:
    """Evaluates both tiles more than once."""
    shape = program.ruleset.grid.shape
    if shape == "links":
        if program.tiles > _MOST_LINKED:
            message = f"`distance` works on a board of links with at most {_MOST_LINKED:,} tiles."
            raise error("too-large", message, span)
        return _linked_distances(program)[a * (program.tiles + 1) + b]
    if shape not in ("squares", "hexes"):
        return absolute(a - b)
    # Cells are numbered so that the difference of two numbers tells how they lie to each other.
    cells, lengths, middle = _offsets(program)
    return lengths[cells[a] - cells[b] + middle]


@once
def neighbours(program: Program) -> Stored:
    return in_table(program.tables, [(), *program.ruleset.grid.neighbours], 2)


@once
def track_tiles(program: Program) -> Stored:
    """By direction."""
    ways = [way for t in program.ruleset.tracks for way in (t.tiles, t.tiles[::-1])]
    return in_table(program.tables, [*[()] * (1 + len(program.ruleset.grid.compass)), *ways], 2)


@once
def _steps(program: Program, lo: int, hi: int) -> Table:
    return program.tables.add(tile for d in range(lo, hi + 1) for tile in _row(program, d))


@once
def _row(program: Program, direction: int) -> list[int]:
    grid = program.ruleset.grid
    points = list(grid.compass)
    if 1 <= direction <= len(points):
        return [0, *grid.towards(points[direction - 1])]
    row = [0] * (program.tiles + 1)
    number, backwards = divmod(direction - len(points) - 1, 2)
    if 0 <= number < len(program.ruleset.tracks):
        way = program.ruleset.tracks[number]
        tiles = way.tiles[::-1] if backwards else way.tiles
        for tile, following in zip(tiles, tiles[1:] + tiles[: way.loops], strict=False):
            row[tile] = following
    return row


@once
def _longest(program: Program, direction: int) -> int:
    grid = program.ruleset.grid
    if direction > len(grid.compass):
        return sum(map(bool, _row(program, direction)))
    return max((max(cell) for cell in grid.cells), default=0)


@once
def _coordinates(program: Program, axis: int) -> Table:
    return program.tables.add([0, *(cell[axis] + 1 for cell in program.ruleset.grid.cells)])


@once
def _offsets(program: Program) -> tuple[Table, Table, int]:
    grid = program.ruleset.grid
    width, height = (max(cell[axis] for cell in grid.cells) for axis in (0, 1))
    cells = program.tables.add([0, *(y * (2 * width + 1) + x for x, y in grid.cells)])
    lengths = program.tables.add(
        abs(dx) + abs(dy) if grid.shape == "squares" else max(abs(dx), abs(dy), abs(dx - dy))
        for dy in range(-height, height + 1)
        for dx in range(-width, width + 1)
    )
    return cells, lengths, len(lengths.values) // 2


@once
def _linked_distances(program: Program) -> Table:
    near = program.ruleset.grid.neighbours
    table = [NO_NUMBER] * (program.tiles + 1)
    for start in range(1, program.tiles + 1):
        row = [NO_NUMBER] * (program.tiles + 1)
        row[start] = 0
        pending = deque([start])
        while pending:
            tile = pending.popleft()
            for other in near[tile - 1]:
                if row[other] == NO_NUMBER:
                    row[other] = row[tile] + 1
                    pending.append(other)
        table += row
    return program.tables.add(table)

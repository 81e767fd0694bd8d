"""Which line of a journey keeps a tile out of reach. It decides nothing, and only picks words."""

from collections.abc import Sequence

from rulelang.model.grid import Grid
from rulelang.model.ruleset import Move, PathKind

_FURTHEST = 30
"""Of a longer journey, any line may be at fault."""


def lines_at_fault(
    grid: Grid, move: Move, origins: Sequence[str], target: str, ranges: Sequence[tuple[int, int]]
) -> tuple[str, ...]:
    """`along` or `path` is, if a piece that was free of it would get there in those steps."""
    most = max(most for _, most in ranges)
    if most > _FURTHEST:
        return "steps", "along", "path"
    near = [set(tiles) for tiles in grid.neighbours]
    for direction in grid.compass if move.has_heading else ():
        for tiles, onward in zip(near, grid.towards(direction), strict=True):
            tiles |= {onward} - {0}

    def arrives(*, may_turn_back: bool) -> bool:
        steps = {(0, grid.numbers[origin]) for origin in origins}
        for taken in range(1, most + 1):
            steps = {(b, c) for a, b in steps for c in near[b - 1] if may_turn_back or c != a}
            is_enough = any(fewest <= taken <= most for fewest, most in ranges)
            if is_enough and any(tile == grid.numbers.get(target) for _, tile in steps):
                return True
        return False

    if not arrives(may_turn_back=True):
        return ("steps",)
    if not arrives(may_turn_back=move.path is PathKind.FREE):
        return ("path",)
    return ("along", "path") if move.has_heading or move.straight_if else ("along",)

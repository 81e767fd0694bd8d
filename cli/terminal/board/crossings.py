"""Tiles that are drawn as the crossings of lines, as in Go."""

from collections.abc import Set

from rulelang.cli.drawing.placement import Spot
from rulelang.cli.terminal.board.scale import Scale

_JUNCTIONS = " ╶╴─╷┌┐┬╵└┘┴│├┤┼"
"""By the sides that have a neighbour: 1 for the right, 2 the left, 4 below and 8 above."""


def crossing(scale: Scale, taken: Set[Spot], spot: Spot, glyph: str, number: int) -> str:
    """What such a tile has on one line of the board, from its left edge."""
    (x, row), before = spot, (scale.tile_width - 1) // 2
    sides = ((x + 2, row), (x - 2, row), (x, row + 1), (x, row - 1))
    right, left, below, above = near = [side in taken for side in sides]
    if number != scale.middle(row):
        return " " * before + "│" if (above if number < scale.middle(row) else below) else ""
    junction = _JUNCTIONS[sum(is_near << n for n, is_near in enumerate(near))]
    middle = glyph if all(near) or not any(near) else junction
    return " ─"[left] * before + middle + " ─"[right] * (scale.tile_width - before - 1)

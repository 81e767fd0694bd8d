"""Where a board has room beside the start of a player's track, their pieces wait there."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.colours import WHITE, blend
from rulelang.cli.drawing.faces import PieceFace
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.geometry import BoardGeometry
from rulelang.cli.drawing.svg.markup import Point, circle, label, placed, tag
from rulelang.cli.drawing.symbols import Owner, Symbols

RADIUS = 140
SEATS = (-52 - 52j, 52 - 52j, -52 + 52j, 52 + 52j)
_WIDTHS = (4, 3)
"""Of the free squares that will do, in tiles."""


def find_yards(
    plan: BoardPlan, geometry: BoardGeometry, players: Collection[str]
) -> dict[str, Point]:
    """Their centres. Either all these players have one, or nobody has."""
    starts = {route.owner: route.tiles[0] for route in reversed(plan.routes) if route.tiles}
    if plan.shape != "squares" or plan.sides or not starts.keys() >= set(players):
        return {}
    found: dict[str, Point] = {}
    for player in players:
        free = _free_squares(geometry, geometry.centres[starts[player]])
        apart = (at for at in free if all(abs(at - o) > 2 * RADIUS for o in found.values()))
        if (centre := next(apart, None)) is None:
            return {}
        found[player] = centre
    return found


def draw_yard(owner: Owner) -> list[Element]:
    return [
        circle("circle.yard", 0, RADIUS, blend(owner.colour, WHITE, 0.55)),
        *(circle("circle.yard-seat", at, 38, blend(owner.colour, WHITE, 0.8)) for at in SEATS),
        tag("g.upright", label(owner.letter, 0, 36, 40, "bold")),
    ]


def draw_waiting(symbols: Symbols, faces: Sequence[PieceFace]) -> list[Element]:
    """One on each seat. Of too many, the last seat holds all the rest."""
    each = [evolve(face, count=1) for face in faces for _ in range(face.count)]
    rest = each[len(SEATS) - 1 :]
    shown = [*each[: len(SEATS) - 1], *(evolve(face, count=len(rest)) for face in rest[-1:])]
    return [placed(at, tokens.stack(symbols, [one])) for at, one in zip(SEATS, shown, strict=False)]


def _free_squares(geometry: BoardGeometry, near: Point) -> Iterator[Point]:
    for width in _WIDTHS:
        cells = [100 * complex(*cell) for cell in product(range(width), repeat=2)]
        corners = (near + 100 * complex(*step) for step in product(range(-width, 2), repeat=2))
        squares = ([corner + cell for cell in cells] for corner in corners)
        free = (
            (square[0] + square[-1]) / 2
            for square in squares
            if all(at in geometry.whole and not geometry.has_tile(at) for at in square)
        )
        yield from sorted(free, key=lambda at: abs(at - near))

"""Draws the ground of a board of points, as in backgammon."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import readable
from rulelang.cli.drawing.faces import BoardFace, TileFace
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.geometry import POINT, BoardGeometry
from rulelang.cli.drawing.svg.markup import INK, Point, box, label, placed, points, tag
from rulelang.cli.drawing.svg.tiles import draw_signs, draw_tile, tile_colours

_FIELD, _WOOD, _POINTS = "#f7eed8", "#d9bd8e", ("#cdb184", "#9c5a42")


def draw_points(plan: BoardPlan, geometry: BoardGeometry, board: BoardFace) -> Iterator[Element]:
    corner, size = geometry.frame(geometry.whole)
    yield box("rect.tile", corner + size / 2, size - (4 + 4j), fill=_WOOD, rx=12)
    yield from draw_field(plan, geometry)
    for name, at in geometry.centres.items():
        face, way = board.tiles[name], plan.placement.leaning(plan.placement.spots[name][1]) * 1j
        if way:
            yield placed(at, draw_point(plan, name, face, board.layout))
        else:
            yield placed(at, draw_tile(plan, face, board.layout))
        yield label(spoken(name), at - 68 * (way or 1j), 30, 92, "bold")


def draw_field(plan: BoardPlan, geometry: BoardGeometry) -> Iterator[Element]:
    """What the points lie on, with its bars."""
    corner, size = geometry.frame(geometry.whole)
    middle, inner = corner + size / 2, size - (20 + 92j)
    yield box("rect.tile", middle, inner, fill=_FIELD)
    for x in plan.placement.bars():
        at = complex(geometry.centre((x, 0)).real, middle.imag)
        yield box("rect.tile.bar", at, complex(100, inner.imag), fill=_WOOD)


def draw_point(plan: BoardPlan, name: str, face: TileFace, layout: str) -> list[Element]:
    """About the centre of its first piece."""
    fill = _POINTS[plan.placement.is_dark_point(name)]
    if face.owner or face.kind in plan.symbols.colours:
        fill, _ = tile_colours(plan, face, layout)
    outline = point_corners(plan.placement.leaning(plan.placement.spots[name][1]))
    signs = draw_signs(plan, face, fill, readable(INK, fill), "")
    return [tag("polygon.tile", points=points(*outline), fill=fill), *signs]


def point_corners(leaning: int) -> list[Point]:
    way = leaning * 1j
    return [-48 - 46 * way, 48 - 46 * way, (POINT - 46) * way]

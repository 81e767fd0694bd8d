"""Draws a board, or the part of it that lies in a window."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property
from itertools import pairwise
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace
from rulelang.cli.drawing.marks import Mark
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.placement import Spot
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import strokes, tokens
from rulelang.cli.drawing.svg.geometry import POINT, BoardGeometry, Window, corners
from rulelang.cli.drawing.svg.markup import Point, label, placed, points, tag
from rulelang.cli.drawing.svg.overlay import draw_mark
from rulelang.cli.drawing.svg.points import draw_points
from rulelang.cli.drawing.svg.tiles import covered_sign, draw_tile

_NAMES = {
    "hexes": (41j, 15, 40, "faint"),
    "links": (52j, 19, 116, "name"),
    "line": (-25 - 31j, 26, 42, "name"),
}
"""Where on a tile its name goes, how large, within what width, and in what style."""
_AREA_DASHES = ("16 10", "2 11", "30 10 2 10")
_SHARED_TRACK = "#a08c6c"


class BoardPainter:
    def __init__(self, plan: BoardPlan) -> None:
        self.plan = plan
        self.geometry = BoardGeometry(plan.shape, plan.placement)
        self._placement = plan.placement
        self._centres = self.geometry.centres
        self._steps: dict[tuple[str, str], set[str | None]] = defaultdict(set)
        """Each step of any track, with the owners of the tracks that take it."""
        for route in plan.routes:
            for step in pairwise((*route.tiles, *route.tiles[: route.loops])):
                self._steps[step].add(route.owner)

    def draw(self, board: BoardFace, window: Window, marks: Iterable[Mark] = ()) -> list[Element]:
        symbols, anchors = self.plan.symbols, self._anchors(board)
        return [
            *self.ground(board, window),
            *self.stacks(board, window),
            *(part for mark in marks for part in draw_mark(symbols, anchors, board, mark)),
        ]

    def ground(self, board: BoardFace, window: Window, *, named: bool = True) -> list[Element]:
        """Everything but the pieces."""
        if self.plan.shape == "points":
            return list(draw_points(self.plan, self.geometry, board))
        shown = {name: at for name, at in self._centres.items() if at in window}
        return [
            *(self._links(shown) if self.plan.shape == "links" else ()),
            *self._tiles(board, shown),
            *(self._walls(shown) if self.plan.shape == "line" else ()),
            *self._area_borders(shown),
            *self._chevrons(shown),
            *self._leads(board, window),
            *(self._names(shown, window) if named else ()),
        ]

    def _tiles(self, board: BoardFace, shown: Mapping[str, Point]) -> Iterator[Element]:
        for name, at in shown.items():
            note, near = self._notes.get(name, ""), self._near(at)
            yield placed(at, draw_tile(self.plan, board.tiles[name], board.layout, note, near))

    @cached_property
    def _notes(self) -> Mapping[str, str]:
        """Where a track leaps, the tile names the next one."""
        leaps = defaultdict(list)
        for start, end in self._steps:
            if start != end and not self._is_step(start, end):
                leaps[start].append(f"→ {spoken(end)}")
        return {name: " ".join(ends) for name, ends in leaps.items()}

    def _is_step(self, start: str, end: str) -> bool:
        return self.geometry.touch(start, end)

    def _near(self, at: Point) -> tuple[Point, ...]:
        return tuple(way for way in (1, -1, 1j, -1j) if self.geometry.has_tile(at + 100 * way))

    def stacks(self, board: BoardFace, window: Window) -> Iterator[Element]:
        scale = 0.9 if self.plan.shape == "links" else 1
        for name, face in board.tiles.items():
            if self.plan.shape == "points" and (way := self._leaning(name)):
                drawn = tokens.column(self.plan.symbols, face.stack, way * POINT / 5 * 1j, 5)
                yield placed(self._centres[name], drawn)
            elif face.stack and self._centres[name] in window:
                drawn = tokens.stack(self.plan.symbols, face.stack)
                yield placed(self._centres[name], drawn, covered_sign(self.plan, face), scale=scale)

    def _anchors(self, board: BoardFace) -> Mapping[str, Point]:
        """Where marks go. On a point, that is its last piece, or its second place if it is bare."""
        if self.plan.shape != "points":
            return self._centres
        counts = {name: sum(p.count for p in face.stack) or 2 for name, face in board.tiles.items()}
        return {
            name: at + self._leaning(name) * POINT / 5 * 1j * min(counts[name] - 1, 4)
            for name, at in self._centres.items()
        }

    def _leaning(self, tile: str) -> int:
        return self._placement.leaning(self._placement.spots[tile][1])

    def _links(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for a, b in self._placement.links:
            if a in shown or b in shown:
                start, end = self._centres[a], self._centres[b]
                middle = (start + end) / 2
                if self.geometry.is_obstructed(a, b):
                    middle += strokes.heading(start, end) * 130j
                yield tag("path.link", d=f"M{points(start)}Q{points(middle, end)}")

    def _walls(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        """A line is walled in, so that the eye can follow it."""
        linked = defaultdict(set)
        for a, b in self._placement.links:
            linked[a].add(self._placement.spots[b])
            linked[b].add(self._placement.spots[a])
        yield tag("path.wall", d="".join(self._edges(at, linked[n]) for n, at in shown.items()))

    def _area_borders(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for number, tiles in enumerate(self.plan.areas.values()):
            inside = {self._placement.spots[name] for name in tiles}
            if path := "".join(self._edges(shown[n], inside) for n in tiles if n in shown):
                yield area_border(number, path)

    def _edges(self, at: Point, open_to: Set[Spot]) -> str:
        """A path along each side of a tile that does not face one of these spots."""
        around = corners(self.plan.shape)
        sides = pairwise([*around, around[0]])
        closed = ((a, b) for a, b in sides if self.geometry.spot(at + a + b) not in open_to)
        return "".join(f"M{points(at + a, at + b)}" for a, b in closed)

    def _chevrons(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for (a, b), (owner, *others) in self._steps.items():
            if a in shown and b in shown and self._is_step(a, b):
                aside = strokes.heading(shown[a], shown[b]) * 18j * ((b, a) in self._steps)
                owners = self.plan.symbols.owners
                colour = owners[owner].colour if owner and not others else _SHARED_TRACK
                yield strokes.chevron(shown[a] + aside, shown[b] + aside, colour)

    def _leads(self, board: BoardFace, window: Window) -> Iterator[Element]:
        numbers = {name: number for number, name in enumerate(self._centres)}
        leads = ((name, target) for name, face in board.tiles.items() for target in face.leads)
        for name, target in leads:
            start, end = self._centres[name], self._centres[target]
            if target == name or not window.meets(Window.around([start, end])):
                continue
            if self.plan.shape != "line":
                yield strokes.arrow([start, end], "pointer", 0.15)
            elif numbers[target] > numbers[name]:
                yield strokes.way_up(start, end)
            else:
                yield strokes.way_down(start, end)

    def _names(self, shown: Mapping[str, Point], window: Window) -> Iterable[Element]:
        """Ranks and files go in the margin. Where that cannot be, each tile bears its name."""
        if self.plan.shape == "squares":
            return self._square_margins(window)
        if self.plan.shape == "hexes" and len(shown) == len(self._centres):
            return self._hex_margins()
        offset, size, room, style = _NAMES[self.plan.shape]
        return (label(spoken(name), at + offset, size, room, style) for name, at in shown.items())

    def _square_margins(self, window: Window) -> Iterator[Element]:
        room = self.geometry.rank_room
        left = max(window.near.real, self.geometry.whole.near.real) - 53 - room / 2
        bottom = min(window.far.imag, self.geometry.whole.far.imag) + 67
        for row, rank in enumerate(self._placement.ranks):
            if complex(window.near.real, 100 * row) in window:
                yield label(rank, complex(left, 100 * row), 27, room, "faint")
        for file, (across, _) in self._placement.files:
            if complex(50 * across, window.near.imag) in window:
                yield label(file, complex(50 * across, bottom), 27, 90, "faint")

    def _hex_margins(self) -> Iterator[Element]:
        centre, room = self.geometry.centre, self.geometry.rank_room
        for row, x in self._placement.row_starts().items():
            at = centre((x, row)) - 53 - room / 2
            yield label(self._placement.ranks[row], at, 29, room, "faint")
        for file, spot in self._placement.files:
            yield label(file, centre(spot) - (15 + 26j), 29, 40, "faint")


def area_border(number: int, path: str) -> Element:
    return tag("path.area", d=path, stroke_dasharray=_AREA_DASHES[number % len(_AREA_DASHES)])

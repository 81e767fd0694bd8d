"""Draws a board, or the part of it that lies in a window, with or without pieces."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby, pairwise
from math import gcd, sqrt
from xml.etree.ElementTree import Element

from attrs import frozen

from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.placement import Spot, placement
from rulelang.cli.rulebook import strokes
from rulelang.cli.rulebook.markup import Point, circle, label, placed, points, tag
from rulelang.cli.rulebook.things import Things
from rulelang.cli.rulebook.tiles import corners, draw_tile
from rulelang.interpreter.runtime.components import areas, layout_in, layouts
from rulelang.interpreter.runtime.game import Game, State
from rulelang.interpreter.runtime.position import Piece, Tile
from rulelang.model import types

_PITCHES = {"hexes": 50 + 50j * sqrt(3), "links": 60 + 120j}
"""From one spot to the next. Links need room between their tiles."""
_FANS = {
    1: (1.0, [0j]),
    2: (0.8, [-18 + 16j, 16 - 14j]),
    3: (0.66, [-22 + 20j, 22 + 20j, -18j]),
    4: (0.62, [-22 + 22j, 22 + 22j, -22 - 22j, 22 - 22j]),
}
"""How large the different pieces of one tile are drawn, and where, from the bottom up."""
_NAMES = {
    "hexes": (41j, 15, 40, "faint"),
    "links": (52j, 19, 116, "name"),
    "line": (-25 - 31j, 26, 42, "name"),
}
"""Where on a tile its name goes, how large, within what width, and in what style."""
_AREA_DASHES = ("16 10", "2 11", "30 10 2 10")


@frozen
class Face:
    """How the board is painted, and what stands on it."""

    tiles: Mapping[str, Tile]
    layout: int


@frozen
class Window:
    """A rectangle through the centres of the outermost tiles that it shows."""

    near: Point
    far: Point

    @classmethod
    def around(cls, places: Iterable[Point]) -> "Window":
        xs, ys = zip(*((place.real, place.imag) for place in places), strict=True)
        return cls(complex(min(xs), min(ys)), complex(max(xs), max(ys)))

    def meets(self, other: "Window") -> bool:
        gaps = (other.near - self.far, self.near - other.far)
        return all(gap.real <= 1 and gap.imag <= 1 for gap in gaps)

    def __contains__(self, at: Point) -> bool:
        near, far = self.near - (1 + 1j), self.far + (1 + 1j)
        return near.real <= at.real <= far.real and near.imag <= at.imag <= far.imag


def face_of(state: State) -> Face:
    return Face(state.position.tiles, list(state.game.ruleset.layouts).index(layout_in(state)))


class Board:
    def __init__(self, game: Game) -> None:
        self.game, self.ruleset, self.grid = game, game.ruleset, game.ruleset.grid
        self.things = Things(game)
        self.areas = areas(game)
        self._plan = placement(self.grid)
        self._pitch = _PITCHES.get(self.grid.shape, 50 + 100j)
        self.centres = {name: self._centre(*spot) for name, spot in self._plan.spots.items()}
        self.whole = Window.around(self.centres.values() or [0j])
        self._taken = set(self._plan.spots.values())
        self._steps: dict[tuple[str, str], set[int]] = defaultdict(set)
        for track in self.ruleset.tracks:
            way = [self.grid.names[n - 1] for n in (*track.tiles, *track.tiles[: track.loops])]
            for step in pairwise(way):
                self._steps[step].add(track.player)

    def layouts(self) -> dict[str, Face]:
        """Each layout that play can lay, as it is drawn in the ruleset."""
        return {name: Face(tiles, n) for n, (name, tiles) in enumerate(layouts(self.game).items())}

    def frame(self, window: Window) -> tuple[Point, Point]:
        """The corner and the size of a picture of the window, with room for its labels."""
        margin = {"line": 54 + 54j, "links": 60 + 70j}.get(self.grid.shape, 84 + 84j)
        return window.near - margin, window.far - window.near + 2 * margin

    def draw(self, face: Face, window: Window, *, named: bool = True) -> list[Element]:
        """Everything but the pieces."""
        shown = {name: at for name, at in self.centres.items() if at in window}
        leaps = defaultdict(list)
        for start, end in self._steps:
            if start != end and not self._touch(start, end):
                leaps[start].append(f"→ {spoken(end)}")
        return [
            *(self._links(shown) if self.grid.shape == "links" else ()),
            *(
                placed(
                    at, draw_tile(self.things, face.tiles[name], face.layout, " ".join(leaps[name]))
                )
                for name, at in shown.items()
            ),
            *(self._walls(shown) if self.grid.shape == "line" else ()),
            *self._area_borders(shown),
            *self._chevrons(shown),
            *self._pointers(face, window),
            *(self._names(shown, window) if named else ()),
        ]

    def pieces(self, face: Face, window: Window) -> list[Element]:
        return [
            self.stack(tile.pieces, self.centres[name])
            for name, tile in face.tiles.items()
            if tile.pieces and self.centres[name] in window
        ]

    def stack(self, pieces: Sequence[Piece], at: Point) -> Element:
        """Like pieces are drawn once, with their number."""
        runs = [(key, len(list(run))) for key, run in groupby(pieces, lambda p: (p.kind, p.owner))]
        scale, places = _FANS[min(len(runs), len(_FANS))]
        drawn = []
        for (key, many), place in zip(runs[-len(places) :], places, strict=True):
            count = circle("circle.count", 27 - 27j, 16), label(str(many), 27 - 27j, 22, 26, "bold")
            drawn.append(
                placed(place, self.things.piece(*key), count if many > 1 else None, scale=scale)
            )
        return placed(at, drawn, scale=0.9 if self.grid.shape == "links" else 1)

    def area_border(self, number: int, path: str) -> Element:
        return tag("path.area", d=path, stroke_dasharray=_AREA_DASHES[number % len(_AREA_DASHES)])

    def _centre(self, across: int, down: int) -> Point:
        return complex(self._pitch.real * across, self._pitch.imag * down)

    def _spot(self, at: Point) -> Spot:
        return round(at.real / self._pitch.real), round(at.imag / self._pitch.imag)

    def _touch(self, a: str, b: str) -> bool:
        if self.grid.compass:
            return 0 < abs(self.centres[a] - self.centres[b]) < 150
        is_linked = self.grid.numbers[b] in self.grid.neighbours[self.grid.numbers[a] - 1]
        return is_linked and not self._is_obstructed(a, b)

    def _links(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for a, b in self._plan.links:
            if a in shown or b in shown:
                start, end = self.centres[a], self.centres[b]
                middle = (start + end) / 2
                if self._is_obstructed(a, b):
                    middle += strokes.heading(start, end) * 130j
                yield tag("path.link", d=f"M{points(start)}Q{points(middle, end)}")

    def _is_obstructed(self, a: str, b: str) -> bool:
        (x, y), (x2, y2) = self._plan.spots[a], self._plan.spots[b]
        legs = gcd(x2 - x, y2 - y)
        passed = ((x + (x2 - x) * n // legs, y + (y2 - y) * n // legs) for n in range(1, legs))
        return not self._taken.isdisjoint(passed)

    def _walls(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        """A line is walled in, so that the eye can follow it."""
        linked = defaultdict(set)
        for a, b in self._plan.links:
            linked[a].add(self._plan.spots[b])
            linked[b].add(self._plan.spots[a])
        yield tag("path.wall", d="".join(self._edges(at, linked[n]) for n, at in shown.items()))

    def _area_borders(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for number, area in enumerate(self.areas):
            inside = {self._plan.spots[name] for name in area.tiles}
            if path := "".join(self._edges(shown[n], inside) for n in area.tiles if n in shown):
                yield self.area_border(number, path)

    def _edges(self, at: Point, open_to: Set[Spot]) -> str:
        """A path along each side of a tile that does not face one of these spots."""
        around = corners(self.grid.shape)
        sides = pairwise([*around, around[0]])
        return "".join(
            f"M{points(at + a, at + b)}" for a, b in sides if self._spot(at + a + b) not in open_to
        )

    def _chevrons(self, shown: Mapping[str, Point]) -> Iterator[Element]:
        for (a, b), whose in self._steps.items():
            if a in shown and b in shown and self._touch(a, b):
                owner = ("", *self.ruleset.colours)[max(whose)] if len(whose) == 1 else ""
                aside = strokes.heading(shown[a], shown[b]) * 18j * ((b, a) in self._steps)
                colour = self.things.owner(owner).colour if owner else "#a08c6c"
                yield strokes.chevron(shown[a] + aside, shown[b] + aside, colour)

    def _pointers(self, face: Face, window: Window) -> Iterator[Element]:
        """A tile variable that holds a tile leads there."""
        fields = [
            n for n, v in self.ruleset.vars.items() if (v.per, v.type) == ("tile", types.TILE)
        ]
        for field in fields:
            for name, tile in face.tiles.items():
                if (target := tile.variables.get(field)) and target != name:
                    start, end = self.centres[name], self.centres[target]
                    if not window.meets(Window.around([start, end])):
                        continue
                    if self.grid.shape != "line":
                        yield strokes.arrow([start, end], "pointer", 0.15)
                    elif self.grid.numbers[target] > self.grid.numbers[name]:
                        yield strokes.way_up(start, end)
                    else:
                        yield strokes.way_down(start, end)

    def _names(self, shown: Mapping[str, Point], window: Window) -> Iterator[Element]:
        """Ranks and files go in the margin. Where that cannot be, each tile bears its name."""
        if self.grid.shape == "squares":
            left = max(window.near.real, self.whole.near.real) - 66
            bottom = min(window.far.imag, self.whole.far.imag) + 67
            for row, rank in enumerate(self._plan.ranks):
                if complex(window.near.real, 100 * row) in window:
                    yield label(rank, complex(left, 100 * row), 27, 26, "faint")
            for file, (across, _) in self._plan.files:
                if complex(50 * across, window.near.imag) in window:
                    yield label(file, complex(50 * across, bottom), 27, 90, "faint")
        elif self.grid.shape == "hexes" and len(shown) == len(self.centres):
            firsts = {row: x for x, row in sorted(self._plan.spots.values(), reverse=True)}
            for row, x in firsts.items():
                yield label(self._plan.ranks[row], self._centre(x, row) - 68, 29, 32, "faint")
            for file, spot in self._plan.files:
                yield label(file, self._centre(*spot) - (15 + 26j), 29, 40, "faint")
        else:
            offset, size, room, style = _NAMES[self.grid.shape]
            for name, at in shown.items():
                yield label(spoken(name), at + offset, size, room, style)

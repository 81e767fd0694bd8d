"""Where things are in a drawing of a board, in which a tile is 100 wide."""

from cmath import rect
from collections.abc import Iterable
from math import gcd, pi, sqrt

from attrs import frozen

from rulelang.cli.drawing.placement import Placement, Spot
from rulelang.cli.drawing.svg.markup import Point

_PITCHES = {"hexes": 50 + 50j * sqrt(3), "links": 60 + 120j}
"""From one spot to the next. Links need room between their tiles."""
_MARGINS = {"line": 54 + 54j, "links": 60 + 70j, "points": 60 + 92j}
_LEAST_RANK_ROOM = 30
POINT = 440
"""The length of a point, which holds five pieces."""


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


class BoardGeometry:
    def __init__(self, shape: str, placement: Placement) -> None:
        self._shape = shape
        self._placement = placement
        self._spots = placement.spots
        self._taken = set(placement.spots.values())
        self._links = {frozenset(link) for link in placement.links}
        self._pitch = _PITCHES.get(shape, 50 + 100j)
        longest = max(map(len, placement.ranks), default=0)
        self.rank_room = _LEAST_RANK_ROOM + 15 * min(max(longest - 2, 0), 8)
        self.centres = {name: self.centre(spot) for name, spot in placement.spots.items()}
        self.whole = Window.around(self.centres.values() or [0j])

    def centre(self, spot: Spot) -> Point:
        across, down = spot
        if self._shape == "points" and down:
            # A point's centre is that of its first piece, so the rest of it lies further in.
            reach = (POINT - 90) * (2 if self._placement.leaning(down) else 1)
            return complex(self._pitch.real * across, self._pitch.imag * down + reach)
        return complex(self._pitch.real * across, self._pitch.imag * down)

    def spot(self, at: Point) -> Spot:
        return round(at.real / self._pitch.real), round(at.imag / self._pitch.imag)

    def has_tile(self, at: Point) -> bool:
        return self.spot(at) in self._taken

    def frame(self, window: Window) -> tuple[Point, Point]:
        """The corner and the size of a picture of the window, with room for its labels."""
        margin = _MARGINS.get(self._shape, 84 + 84j)
        before = margin + self.rank_room - _LEAST_RANK_ROOM
        if self._shape == "points" and self._placement.height == 1:
            before += (POINT - 90) * 1j
        return window.near - before, window.far - window.near + before + margin

    def touch(self, a: str, b: str) -> bool:
        if self._shape in ("squares", "hexes"):
            return 0 < abs(self.centres[a] - self.centres[b]) < 150
        return frozenset((a, b)) in self._links and not self.is_obstructed(a, b)

    def is_obstructed(self, a: str, b: str) -> bool:
        """Whether a straight line between the two runs through a third tile."""
        (x, y), (x2, y2) = self._spots[a], self._spots[b]
        legs = gcd(x2 - x, y2 - y)
        passed = ((x + (x2 - x) * n // legs, y + (y2 - y) * n // legs) for n in range(1, legs))
        return not self._taken.isdisjoint(passed)


def corners(shape: str) -> list[Point]:
    if shape == "hexes":
        return [rect(100 / sqrt(3), pi / 6 + n * pi / 3) for n in range(6)]
    return [50 + 50j, -50 + 50j, -50 - 50j, 50 - 50j]

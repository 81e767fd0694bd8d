"""Draws a board in parts, for a screen that puts them together and redraws only what changes.

A screen may turn the board. What must then stay upright is in a `g.upright`.
"""

from cmath import rect
from collections.abc import Iterator, Mapping, Sequence
from math import pi, sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.faces import BoardFace, TileFace
from rulelang.cli.drawing.names import spoken
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.geometry import POINT, Window, corners
from rulelang.cli.drawing.svg.markup import Point, box, circle, label, placed, points, tag
from rulelang.cli.drawing.svg.points import draw_field, draw_point, point_corners
from rulelang.cli.drawing.svg.tiles import RINGS, covered_sign, draw_tile
from rulelang.cli.drawing.symbols import CROSSINGS, TEXTURES

_MORE_FRAME = {"line": 18, "links": 18, "squares": 4, "hexes": 6}
_HATCHES = ("M-34 6 6-34M-22 22 22-22M-6 34 34-6", "M34 6-6-34M22 22-22-22M6 34-34-6")
_SUNKEN = 0.88
"""A piece in a hole is smaller, so that the hole shows round it."""
_PIT = 1.25
"""A linked tile is so much larger than on paper, for a finger."""
_MOST_BEADS = 48
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_ON_A_POINT = 5


class DrawnStack(NamedTuple):
    drawing: list[Element]
    top: Point
    scale: float
    """Where the topmost piece is, and how large."""


class ScreenPainter(BoardPainter):
    def panes(self) -> list[tuple[str | None, Window]]:
        """Each player's side with its owner, or else the whole board."""
        found: list[tuple[str | None, Window]] = []
        for side in self.plan.sides:
            own = (at for n, at in self._centres.items() if self.plan.side_of(n) == side.owner)
            found.append((side.owner, Window.around(own)))
        return found or [(None, self.geometry.whole)]

    def frame(self, window: Window) -> tuple[Point, Point]:
        corner, size = self.geometry.frame(window)
        more = _MORE_FRAME.get(self.plan.shape, 0) * (1 + 1j)
        return corner - more, size + 2 * more

    def under(self, window: Window) -> Iterator[Element]:
        """The wood that the tiles lie in."""
        shown, (corner, size) = self._within(window), self.frame(window)
        if self.plan.shape == "hexes":
            # Its wide stroke makes the margin.
            yield tag("polygon.slab", points=points(*_hull(list(shown.values()))))
        else:
            yield box("rect.slab", corner + size / 2, size - (8 + 8j), rx=22)
        if self.plan.shape == "points":
            yield from draw_field(self.plan, self.geometry)
        elif self.plan.shape == "links":
            yield from self._links(shown)

    def over(self, window: Window) -> Iterator[Element]:
        shown = self._within(window)
        if self.plan.shape == "points":
            for name, at in shown.items():
                way = self._leaning(name) * 1j or 1.4j
                yield _upright(label(spoken(name), at - 68 * way, 36, 92, "faint"))
            return
        yield from self._walls(shown) if self.plan.shape == "line" else ()
        yield from self._area_borders(shown)
        yield from self._chevrons(shown)
        if self.plan.shape == "links":
            for name, at in shown.items():
                words = self.plan.captions.get(self.plan.emblems.get(name, "")) or spoken(name)
                yield _upright(label(words, at + 66j, 22, 116, "name"))
        elif self.plan.shape != "line":
            yield from map(_upright, self._names(shown, window))

    def leads(self, board: BoardFace, window: Window) -> list[Element]:
        return [] if self.plan.shape == "points" else list(self._leads(board, window))

    def outline(self, name: str, inset: float = 0) -> str:
        """A path round the tile. With no inset, it is all that may be tapped."""
        if self.plan.shape == "links":
            return round_path(60 - 2 * inset)
        around = [at * (1 - inset / 50) for at in corners(self.plan.shape)]
        if self.plan.shape == "points" and (leaning := self._leaning(name)):
            left, right, tip = point_corners(leaning)
            around = [left, right, tip] if inset else [left - 2, right + 2, tip + 50, tip - 50]
        return f"M{points(*around)}Z"

    def tile(self, name: str, face: TileFace, layout: str) -> list[Element]:
        """About its centre, without its pieces."""
        plan, note = self.plan, self._note(name)
        if plan.shape == "points" and self._leaning(name):
            point, *signs = draw_point(plan, name, face, layout)
            return [point, tag("g.upright", signs)]
        side = plan.side_of(name)
        is_marked = side and face.kind in plan.symbols.colours
        # On a player's side, a hit keeps its own colour, and no tile needs the owner's letter.
        shown = evolve(face, owner=None) if is_marked and face.owner == side else face
        drawn = draw_tile(plan, shown, layout, note, self._near(self._centres[name]))
        if side and shown.owner == side:
            drawn.pop()
        is_crossing = face.glyph in CROSSINGS and plan.shape == "squares"
        ground, signs = drawn[: 1 + is_crossing], drawn[1 + is_crossing :]
        ground += hatching(plan, face)
        if plan.shape == "links":
            ground = [placed(0, ground, scale=_PIT), *_beads(face)]
            if face.owner:
                signs[-1] = placed(6 - 14j, signs[-1])  # The owner's letter, clear of the pit.
        elif plan.shape == "line":
            signs += self._names({name: 0j}, self.geometry.whole)
        elif not is_crossing and self._is_shaded(name, shown):
            ground.append(box("rect.shade", 0, 100 + 100j))
        return [*ground, *[tag("g.upright", signs)] * bool(signs)]

    def stack(self, name: str, face: TileFace) -> DrawnStack:
        """About the tile's centre. What is lifted when the tile is picked is a `g.loose`."""
        symbols = self.plan.symbols
        if self.plan.shape == "points" and (leaning := self._leaning(name)):
            step = leaning * POINT / _ON_A_POINT * 1j
            count = min(sum(piece.count for piece in face.stack), _ON_A_POINT)
            column = tokens.column(symbols, face.stack, step, _ON_A_POINT)
            for number, part in enumerate(column):
                inner = tag("g.loose", *part) if number >= count - 1 else list(part)
                part[:] = [tag("g.upright", inner)]
            return DrawnStack(column, step * max(count - 1, 0), 1.2)
        if not face.stack:
            return DrawnStack([], 0j, 1)
        scale, places = tokens.fan(len(face.stack))
        drawn = tag("g.loose", tokens.stack(symbols, face.stack))
        sign = covered_sign(self.plan, face)
        if self.plan.sides and {piece.owner for piece in face.stack} == {self.plan.side_of(name)}:
            drawn = tag("g.at-home", drawn)
            # A side may be drawn small, and a badge in the corner would then be lost.
            sign = sign if sign is None else tag("g.struck", placed(47 + 47j, sign, scale=1.8))
        elif face.glyph in RINGS:
            drawn = placed(0, drawn, scale=_SUNKEN)
        return DrawnStack([tag("g.upright", drawn, sign)], places[-1], scale)

    def _within(self, window: Window) -> Mapping[str, Point]:
        return {name: at for name, at in self._centres.items() if at in window}

    def _note(self, name: str) -> str:
        """Where players' tracks part, a note would not say whose leaps."""
        shape, note = self.plan.shape, self._notes.get(name, "")
        parts = note and shape == "links" and sum(start == name for start, _ in self._steps) > 1
        return "" if parts or shape == "points" else note

    def _is_step(self, start: str, end: str) -> bool:
        """A track may run between neighbours that have no link, as round the pits of Kalah."""
        is_near = 0 < abs(self._centres[start] - self._centres[end]) < 175
        return super()._is_step(start, end) or (self.plan.shape == "links" and is_near)

    def _is_shaded(self, name: str, face: TileFace) -> bool:
        """Squares are chequered, to be counted and followed, unless they have colours to tell."""
        across, down = self._placement.spots[name]
        is_plain = not face.owner and face.kind not in self.plan.symbols.colours
        return self.plan.shape == "squares" and is_plain and (across // 2 + down) % 2 == 1


def round_path(radius: float) -> str:
    arc = f"a{points(radius * (1 + 1j))} 0 0 0 "
    return f"M{points(-radius)}{arc}{points(2 * radius)}{arc}{points(-2 * radius)}Z"


def hatching(plan: BoardPlan, face: TileFace) -> list[Element]:
    """Several kinds that differ only in colour, such as the sides of Hex, are hatched apart."""
    if not plan.symbols.is_texture(face.kind, face.glyph):
        return []
    path = (*_HATCHES, "".join(_HATCHES))[TEXTURES.index(face.glyph)]
    return [tag("path.hatching", d=path)] * (TEXTURES[1] in plan.symbols.tiles.values())


def _upright(text: Element) -> Element:
    at = complex(float(text.attrib.pop("x")), float(text.attrib.pop("y")))
    return placed(at, tag("g.upright", text))


def _beads(face: TileFace) -> Iterator[Element]:
    """A pit that shows one small number holds so many beads."""
    figure = face.figures[0] if len(face.figures) == 1 and not face.stack else ""
    if figure.isascii() and figure.isdigit() and (count := int(figure)) <= _MOST_BEADS:
        for n in range(count):
            yield circle("circle.bead", rect(35 - 7 * (n // 13), n * _GOLDEN_ANGLE - 2), 7.5)


def _hull(places: Sequence[Point]) -> list[Point]:
    """The corners of the smallest convex shape that holds them, by Andrew's monotone chain."""
    ordered, found = sorted(places, key=lambda at: (at.real, at.imag)), list[Point]()
    for sweep in (ordered, ordered[::-1]):
        side: list[Point] = []
        for at in sweep:
            while side[1:] and ((side[-1] - side[-2]).conjugate() * (at - side[-2])).imag < 1:
                side.pop()
            side.append(at)
        found += side
    return found

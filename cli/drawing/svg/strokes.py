"""Draws what runs from one tile to another: arrows, and the ways up and down a numbered board."""

from cmath import phase
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import degrees, pi, sin
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.svg.markup import Point, circle, placed, points, tag

_CLEAR = 30
"""How far from a tile's centre an arrow begins and ends."""


def heading(start: Point, end: Point) -> Point:
    return (end - start) / abs(end - start)


def arrow(way: Sequence[Point], style: str, bend: float = 0) -> Element:
    """Through these centres. `bend` bows a single leg aside, by that share of its length."""
    way = [place for place, _ in groupby(way)]
    start, between, end = way[0], way[1:-1], way[-1]
    if len(way) == 1:
        tip, last = end + 34 - 14j, end + 105 - 60j
        path = f"M{points(start + 8 - 36j)}C{points(start + 30 - 115j, last, tip + 14 - 9j)}"
    else:
        if bend and len(way) == 2:
            aside = 1j * heading(start, end) * max(min(abs(end - start) * bend, 100), -100)
            between = [(start + end) / 2 + aside]
        first, last = (between[0], between[-1]) if between else (end, start)
        tip = end + heading(end, last) * _CLEAR * 0.7
        stops = (*between, tip + heading(end, last) * 16)
        verb = "Q" if bend and len(way) == 2 else "L"
        path = f"M{points(start + heading(start, first) * _CLEAR)}{verb}{points(*stops)}"
    head = placed(tip, tag("path.head", d="M2 0-32 18-32-18Z"), degrees=degrees(phase(tip - last)))
    return tag(f"g.arrow.{style}", tag("path.halo", d=path), tag("path.shaft", d=path), head)


def cross(at: Point) -> Element:
    path = "M-19-19 19 19M-19 19 19-19"
    strokes = placed(at, tag("path.halo", d=path), tag("path.shaft", d=path))
    return tag("g.arrow.cross", strokes)


def chevron(start: Point, end: Point, colour: str) -> Element:
    """A small pointer on the border of two tiles."""
    shape = tag("path.chevron", d="M-6-11 8 0-6 11Z", fill=colour)
    return placed((start + end) / 2, shape, degrees=degrees(phase(end - start)))


def way_up(start: Point, end: Point) -> Element:
    along = heading(start, end)
    start, end, side = start + along * 14, end - along * 14, along * 12j
    rungs = max(round(abs(end - start) / 24), 2)
    steps = (start + (end - start) * (n + 0.5) / rungs for n in range(rungs))
    lines = [(start + side, end + side), (start - side, end - side)]
    lines += [(step + side, step - side) for step in steps]
    return tag("path.way-up", d="".join(f"M{points(*line)}" for line in lines))


def way_down(start: Point, end: Point) -> Element:
    """A band that winds from a head at its start to a point at its end."""
    along, bends = heading(start, end), max(round(abs(end - start) / 90), 2)
    shares = [n / (bends * 8) for n in range(bends * 8 + 1)]
    spine = [start + (end - start) * t + along * 17j * sin(t * bends * pi) for t in shares]
    sides = [
        (a, heading(a, b) * 1j * (1 + 9 * (1 - t**3)))
        for (a, b), t in zip(pairwise(spine), shares, strict=False)
    ]
    outline = [*(at + side for at, side in sides), end, *(at - side for at, side in sides[::-1])]
    eyes = (circle("circle.eye", start + along * (side - 4), 3.4) for side in (6j, -6j))
    return tag(
        "g.way-down", tag("polygon", points=points(*outline)), circle("circle", start, 16), eyes
    )

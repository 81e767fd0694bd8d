"""A map of hexes has the outline that it is drawn with."""

import pytest
from language.helpers import faults, stacked

from rulelang.checking.hexes import drawn_otherwise


def board(*rows):
    legend = "".join(f'        "{key}" plain\n' for key in "r1🌲")
    drawing = "".join(f"        |{row}\n" for row in rows)
    return f"players 2\ntile plain\nboard hexes:\n    legend:\n{legend}    map:\n{drawing}"


def names(*rows):
    return " ".join(stacked(top=board(*rows)).grid.names)


RHOMBUS = "a1 b1 c1 a2 b2 c2 a3 b3 c3"
OUTLINES = {
    "rhombus": ([" . . .", "  . . .", "   . . ."], RHOMBUS),
    "wide cells": ([" .   .   .", "   .   .   .", "     .   .   ."], RHOMBUS),
    "pairs by their left": ([" r1 .  .", "  .  r1 .", "    .  .  r1"], RHOMBUS),
    "pairs by their right": ([" r1  .  .", "    . r1  .", "    r1  . r1"], RHOMBUS),
    "a pair that pushes its row": ([" . r1 .", "  . . .", "   . . ."], RHOMBUS),
    "emoji": ([" 🌲  .   .", "   .   🌲  .", "     .   .   ."], RHOMBUS),
    "the other lean": (["   . . .", "  . . .", " . . ."], "a1 b1 c1 b2 c2 d2 c3 d3 e3"),
    "zigzag": ([" . .", "  . .", " . ."], "a1 b1 b2 c2 b3 c3"),
    "a gap written": ([" . . .", "  . - .", "   . . ."], RHOMBUS.replace(" b2", "")),
    "a gap left blank": (
        [" . . .", "  .   .", "   . . .", "    . . ."], "a1 b1 c1 a2 b2 c2 a3 c3 a4 b4 c4"
    ),
    "star": (
        ["    .", " . . . .", "  . . .", " . . . .", "    ."],
        "b1 a2 b2 c2 d2 b3 c3 d3 b4 c4 d4 e4 d5",
    ),
    "a star on its side": (
        ["   .   .", "  . . . .", " . . . . .", "  . . . .", "   .   ."],
        "a1 c1 a2 b2 c2 d2 a3 b3 c3 d3 e3 b4 c4 d4 e4 c5 e5",
    ),
    "centred, however it is drawn": ([" . .", " . . .", " . ."], "a1 b1 a2 b2 c2 b3 c3"),
}  # fmt: skip


@pytest.mark.parametrize("outline", OUTLINES)
def test_the_tiles_of_an_outline(outline):
    rows, expected = OUTLINES[outline]
    assert names(*rows) == expected


def test_the_middle_of_a_rhombus_touches_its_two_blunt_corners():
    grid = stacked(top=board(*OUTLINES["rhombus"][0])).grid
    touched = [grid.names[tile - 1] for tile in grid.neighbours[grid.numbers["b2"] - 1]]
    assert touched == ["a1", "b1", "a2", "c2", "b3", "c3"]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ([" . . .", "  . . .", "    . . ."], 11),
        ([" . . .", "  .  . .", "   . . ."], 10),
        ([" . .", "", "  . ."], 10),
    ],
)
def test_a_row_that_is_out_of_line_is_pointed_at(rows, line):
    assert [(p.code, p.line) for p in faults(top=board(*rows))] == [("ragged-map", line)]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (["  . .", " . . .", "  . ."], []),
        ([" . .", " . . .", " . ."], []),
        ([" . . .", "  . .", "   . . ."], [11]),
    ],
)
def test_a_map_that_is_taken_as_centred_but_drawn_otherwise_is_told(rows, lines):
    assert [span.line for span in drawn_otherwise(stacked(top=board(*rows)).stack)] == lines

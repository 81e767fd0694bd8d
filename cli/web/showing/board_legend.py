"""A small picture for each entry of the legend."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.board import area_border
from rulelang.cli.drawing.svg.markup import label, tag
from rulelang.cli.drawing.svg.screen import hatching
from rulelang.cli.drawing.svg.tiles import draw_tile
from rulelang.cli.table.scene import LegendEntry
from rulelang.cli.web.showing.board_drawing import BLANK


def swatches(plan: BoardPlan, entry: LegendEntry, layout: str) -> Iterator[Element]:
    """Each is about the origin, and 100 wide. The page draws the last move's mark itself."""
    match entry.sign:
        case "pieces":
            yield from (tokens.piece(plan.symbols, piece) for piece in entry.pieces)
        case "stack":
            yield tag("g", tokens.stack(plan.symbols, entry.pieces))
        case "tile":
            is_own = entry.glyph == plan.symbols.tiles.get(entry.name)
            for glyph in [entry.glyph] if is_own else _items(plan, entry.glyph):
                face = evolve(BLANK, kind=entry.name or None, glyph=glyph)
                yield tag("g", draw_tile(plan, face, layout), hatching(plan, face))
        case "item":
            yield label(entry.glyph, 0, 70, 90, "bold", plan.symbols.colours.get(entry.name))
        case "owner" if not plan.sides:
            yield tag("g", draw_tile(plan, evolve(BLANK, owner=entry.name), layout))
        case "area":
            yield area_border(list(plan.areas).index(entry.name), "M-42-42H42V42H-42Z")


def _items(plan: BoardPlan, glyphs: str) -> list[str]:
    return [glyph for glyph in plan.symbols.items.values() if glyph in glyphs]

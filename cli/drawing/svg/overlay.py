"""Draws marks over a board."""

from collections.abc import Iterator, Mapping, Sequence
from typing import assert_never
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, TileFace
from rulelang.cli.drawing.marks import Arrival, Arrow, Mark, TileMark
from rulelang.cli.drawing.svg import strokes, tokens
from rulelang.cli.drawing.svg.markup import Point, circle, placed
from rulelang.cli.drawing.symbols import Symbols


def draw_mark(
    symbols: Symbols, centres: Mapping[str, Point], board: BoardFace, mark: Mark
) -> Iterator[Element]:
    match mark:
        case TileMark():
            yield _on_tile(mark, centres[mark.tile], board.tiles[mark.tile])
        case Arrow():
            held = {centres[name] for name, face in board.tiles.items() if face.stack}
            yield from _arrow(
                mark, [centres[tile] for tile in mark.tiles], held, centres.get(mark.avoids or "")
            )
        case Arrival():
            yield placed(centres[mark.tile], tokens.piece(symbols, mark.piece))
            yield _ring(centres[mark.tile])
        case _:
            assert_never(mark)


def _ring(at: Point) -> Element:
    return circle("circle.ring", at, 45)


def _on_tile(mark: TileMark, at: Point, face: TileFace) -> Element:
    """A small mark moves to a corner where it would hide something."""
    match mark.meaning:
        case "notable":
            return _ring(at)
        case "open":
            is_taken = bool(face.stack or face.glyph or face.values)
            return circle("circle.open", at + is_taken * (-30 + 30j), 11)
        case "closed":
            return strokes.cross(at + bool(face.stack) * (30 - 30j))
        case "vacated":
            return circle("circle.gone", at, 44)
        case _:
            assert_never(mark.meaning)


def _arrow(
    mark: Arrow, way: Sequence[Point], held: set[Point], avoided: Point | None
) -> Iterator[Element]:
    match mark.meaning:
        case "track":
            yield strokes.arrow(way, "move.track")
            yield circle("circle.spot", way[0], 26)
        case "effect":
            aside = 0j if avoided is None else (avoided - way[0]) * (way[-1] - way[0]).conjugate()
            yield strokes.arrow(way, "effect", -0.22 if aside.imag > 0 else 0.22)
        case "move" | "refused":
            if _runs_over_a_piece(way, held):
                yield strokes.arrow([way[0], way[-1]], mark.meaning, 0.6)
            else:
                yield strokes.arrow(way, mark.meaning, 0.18 * mark.is_indirect)
                yield from (circle("circle.step", at, 11) for at in way[1:-1] if mark.has_steps)
        case _:
            assert_never(mark.meaning)


def _runs_over_a_piece(way: Sequence[Point], held: set[Point]) -> bool:
    """Whether the way is straight, and an arrow along it would hide whose piece it passes."""
    start, end = way[0], way[-1]

    def is_between(at: Point) -> bool:
        return abs(at - start) + abs(end - at) < abs(end - start) + 1

    return all(map(is_between, way)) and any(map(is_between, held - {start, end}))

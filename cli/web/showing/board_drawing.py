"""The places of a board and their pieces, as markup. A place is a tile, or a player's yard."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, partial
from xml.etree.ElementTree import Element, tostring

from attrs import evolve

from rulelang.cli.drawing.emblems import worn
from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.svg import cards, tokens, yards
from rulelang.cli.drawing.svg.markup import Point, tag
from rulelang.cli.drawing.svg.screen import ScreenPainter, round_path
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.table.scene import Backdrop, Scene
from rulelang.cli.web.channel import Json

BLANK = TileFace(None, None, "", (), (), ())
_INSET = 5
_REMEMBERED = 256


def markup(elements: Iterable[Element]) -> str:
    return "".join(tostring(element, encoding="unicode") for element in elements)


def pair(at: Point) -> list[float]:
    return [round(at.real, 1), round(at.imag, 1)]


def yard_of(player: str | None) -> str:
    """No tile has such a name."""
    return f":{player}"


class BoardDrawings:
    def __init__(self, backdrop: Backdrop, waiting: Collection[str]) -> None:
        """`waiting` are the players who begin with pieces off the board."""
        self.plan = backdrop.board
        self.painter = ScreenPainter(self.plan)
        found = yards.find_yards(self.plan, self.painter.geometry, waiting)
        self.yards = {yard_of(player): player for player in found}
        self.centres = self.painter.geometry.centres | {yard_of(p): at for p, at in found.items()}
        shape: cards.Shape = "domino" if backdrop.has_dominoes else "card"
        self.piece = lru_cache(_REMEMBERED)(partial(_piece, self.plan.symbols))
        self.card = lru_cache(_REMEMBERED)(partial(_card, self.plan.symbols, shape))

    def faces(self, scene: Scene) -> Mapping[str, TileFace]:
        waiting = {yard_of(one.player): one.reserve for one in scene.standings}
        return {**scene.board.tiles, **{n: evolve(BLANK, stack=waiting[n]) for n in self.yards}}

    def outlines(self, place: str) -> tuple[str, str]:
        """What may be tapped, and where a mark goes."""
        if place in self.yards:
            return round_path(yards.RADIUS), round_path(yards.RADIUS)
        return self.painter.outline(place), self.painter.outline(place, _INSET)

    def ground(self, place: str, face: TileFace, layout: str) -> str:
        if place in self.yards:
            return markup(yards.draw_yard(self.plan.symbols.owners[self.yards[place]]))
        return markup(self.painter.tile(place, worn(face, self.plan.emblems.get(place)), layout))

    def stack(self, place: str, face: TileFace) -> Json:
        if place not in self.yards:
            face = worn(face, self.plan.emblems.get(place))
            drawing, top, scale = self.painter.stack(place, face)
            return {"svg": markup(drawing), "top": [*pair(top), scale]}
        drawing = yards.draw_waiting(self.plan.symbols, face.stack)
        for seat in drawing:
            seat[:] = [tag("g.upright", tag("g.loose", *seat))]
        return {"svg": markup(drawing), "top": [*pair(yards.SEATS[len(drawing) - 1]), 1]}


def _piece(symbols: Symbols, face: PieceFace) -> str:
    return markup([tokens.piece(symbols, face)])


def _card(symbols: Symbols, shape: cards.Shape, face: PieceFace) -> str:
    """As it lies in a pile."""
    return markup([cards.draw(symbols, face, shape, is_small=True)])

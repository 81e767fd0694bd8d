"""The tiles and the pieces of a board, as markup. Each is drawn once, and then remembered."""

from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from rulelang.cli.drawing.faces import PieceFace, TileFace
from rulelang.cli.drawing.svg import cards
from rulelang.cli.drawing.svg.markup import Point
from rulelang.cli.drawing.svg.screen import ScreenPainter
from rulelang.cli.table.scene import Backdrop
from rulelang.cli.web.channel import Json

_REMEMBERED = 256


def markup(elements: Iterable[Element]) -> str:
    return "".join(tostring(element, encoding="unicode") for element in elements)


def pair(at: Point) -> list[float]:
    return [round(at.real, 1), round(at.imag, 1)]


class BoardDrawings:
    def __init__(self, backdrop: Backdrop) -> None:
        self.painter = ScreenPainter(backdrop.board)
        self._shape: cards.Shape = "domino" if backdrop.has_dominoes else "card"
        self.piece = lru_cache(_REMEMBERED)(self._piece)
        self.card = lru_cache(_REMEMBERED)(self._card)

    def stack(self, name: str, face: TileFace) -> Json:
        drawing, top, scale = self.painter.stack(name, face)
        return {"svg": markup(drawing), "top": [*pair(top), scale]}

    def _piece(self, face: PieceFace) -> str:
        return markup([self.painter.piece(face)])

    def _card(self, face: PieceFace) -> str:
        """As it lies in a pile."""
        return markup([cards.draw(self.painter.plan.symbols, face, self._shape, is_small=True)])

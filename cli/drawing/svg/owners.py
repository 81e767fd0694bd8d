"""Whatever has an owner bears the owner's letter, so that colour is never the only sign."""

from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import blend
from rulelang.cli.drawing.svg.markup import Point, circle, label, placed, tag
from rulelang.cli.drawing.symbols import Owner


def badge(owner: Owner, at: Point) -> Element:
    disc = circle("circle.badge", 0, 14, owner.colour)
    return tag("g.owner", placed(at, disc, label(owner.letter, 0, 19, 22, "bold", owner.ink)))


def wash(owner: Owner | None) -> str:
    """The paper of a card or a disc."""
    return blend(owner.colour, "#ffffff", 0.88) if owner else "#fffdf7"

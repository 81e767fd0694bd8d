"""The chapters on what is in the box and on the board."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, TileFace, piece_face
from rulelang.cli.drawing.marks import Arrow
from rulelang.cli.drawing.names import capital, spoken
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.board import BoardPainter, area_border
from rulelang.cli.drawing.svg.markup import Content, picture, tag
from rulelang.cli.drawing.svg.tiles import draw_tile
from rulelang.cli.drawing.svg.tokens import CARD
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.box import Box, Randomiser
from rulelang.cli.rulebook.figures import board_picture
from rulelang.cli.rulebook.kit import ENDLESS_COPIES, MOST_COPIES
from rulelang.diagnostics import listing
from rulelang.model.ruleset import Ruleset

_MOST_SHOWN = 8


def contents(ruleset: Ruleset, symbols: Symbols, box: Box) -> Element:
    return tag(
        "ul.things", _pieces(ruleset, symbols, box), _cards(symbols, box), _chances(symbols, box)
    )


def key(plan: BoardPlan, boards: Sequence[BoardFace]) -> Element:
    """What the signs on the board stand for."""
    return tag("ul.things.key", _tile_kinds(plan, boards), _areas(plan))


def layouts(painter: BoardPainter, boards: Sequence[BoardFace]) -> Element | None:
    pictures = (
        _captioned(
            board_picture(painter, board, 41 + 41j, spoken(board.layout)), capital(board.layout)
        )
        for board in boards
    )
    return tag("div.gallery", pictures) if len(boards) > 1 else None


def tracks(painter: BoardPainter, board: BoardFace) -> Element | None:
    """A player's own track is hard to tell from the others on one board, so each has a picture."""
    owned = [(route.owner, route) for route in painter.plan.routes if route.owner]
    room, pictures = (60 if len(owned) <= 2 else 41) * (1 + 1j), []
    for owner, route in owned:
        title = f"{capital(owner)}’s {spoken(route.name)}"
        drawing = board_picture(painter, board, room, title, [Arrow("track", route.tiles)])
        pictures.append(_captioned(drawing, title))
    return tag("div.gallery", pictures) if pictures else None


def _captioned(drawing: Element, words: str) -> Element:
    return tag("figure", drawing, tag("figcaption", words))


def _thing(icons: Content, name: str, words: str = "") -> Element:
    return tag("li", tag("span.icons", icons), tag("span", tag("b", capital(name)), words))


def _icon(title: str, *content: Content, width: float = 8.5) -> Element:
    return picture(-58 - 58j, 116 + 116j, width, title, content)


def _amount(counts: Sequence[tuple[str | None, int | None]]) -> str:
    """How many each owner has."""
    numbers = {count for _, count in counts}
    if None in numbers:
        return f"As many as you need. The kit has {ENDLESS_COPIES}."
    if len(numbers) == 1:
        words = f"{counts[0][1]}{' each' if counts[0][0] and len(counts) > 1 else ''}"
    else:
        words = listing([f"{count} {spoken(owner or 'for nobody')}" for owner, count in counts])
    short = any(count and count > MOST_COPIES for count in numbers)
    return words + (
        f". The kit has only {MOST_COPIES}, so print it again for more." if short else ""
    )


def _pieces(ruleset: Ruleset, symbols: Symbols, box: Box) -> Iterator[Element]:
    def kinds(sides: Sequence[tuple[str, str | None]]) -> str:
        return " or ".join(dict.fromkeys(kind for kind, _ in sides))

    for name in dict.fromkeys(kinds(pieces.sides) for pieces in box.pieces):
        alike = [pieces for pieces in box.pieces if kinds(pieces.sides) == name]
        sides = [side for pieces in alike for side in pieces.sides]
        icons = (
            _icon(
                spoken(f"{o or ''} {k}"), tokens.piece(symbols, piece_face(ruleset, symbols, k, o))
            )
            for k, o in sides
        )
        amount = _amount([(pieces.sides[0][1], pieces.count) for pieces in alike])
        yield _thing(icons, name, amount + (", two-sided" if len(sides) > len(alike) else ""))


def _cards(symbols: Symbols, box: Box) -> Iterator[Element]:
    for item, cards in groupby(box.cards, lambda cards: cards.item):
        icon = picture(-CARD / 2, CARD, 8, spoken(item), tokens.card(symbols, item))
        yield _thing(icon, item, _amount([(c.owner, c.count) for c in cards]))


def _chances(symbols: Symbols, box: Box) -> Iterator[Element]:
    ordinary = [chance for chance in box.chances if chance.is_ordinary]
    if ordinary:
        icons = (_face(symbols, chance, "5") for chance in ordinary[:_MOST_SHOWN])
        name = "ordinary die" if len(ordinary) == 1 else f"{len(ordinary)} ordinary dice"
        yield _thing(icons, name, "Bring your own.")
    for chance in box.chances:
        if not chance.is_ordinary:
            faces = list(dict.fromkeys(chance.faces))
            shown = chance.faces if len(chance.faces) <= _MOST_SHOWN else faces[:_MOST_SHOWN]
            if chance.die.is_deck:
                words = _amount([(owner, len(chance.faces)) for owner in chance.owners])
            else:
                words = (
                    "A die" if chance.is_cube else f"{len(chance.faces)} lots, in place of a die"
                )
            yield _thing((_face(symbols, chance, face) for face in shown), chance.die.name, words)


def _face(symbols: Symbols, chance: Randomiser, face: str) -> Element:
    return _icon(spoken(face), dice.outcome(symbols, chance, face), width=7.5)


def _tile_kinds(plan: BoardPlan, boards: Sequence[BoardFace]) -> Iterator[Element]:
    samples: dict[str | None, dict[object, tuple[TileFace, str]]] = defaultdict(dict)
    for board in boards:
        for face in board.tiles.values():
            samples[face.kind].setdefault((face.glyph, face.values), (face, board.layout))
    for kind in plan.symbols.tiles if len(samples) > 1 else ():
        shown = list(samples[kind].values())[:4]
        icons = [_icon(spoken(kind), draw_tile(plan, *sample), width=9.5) for sample in shown]
        if icons:
            yield _thing(icons, kind)


def _areas(plan: BoardPlan) -> Iterator[Element]:
    for number, name in enumerate(plan.areas):
        border = area_border(number, "M-42-42H42V42H-42Z")
        yield _thing(_icon(spoken(name), border, width=9.5), name)

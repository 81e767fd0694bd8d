"""The chapters on what is in the box and on the board."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.names import capital, spoken
from rulelang.cli.rulebook.board import Board, Face
from rulelang.cli.rulebook.box import Box, Randomiser
from rulelang.cli.rulebook.figures import board_picture, track_picture
from rulelang.cli.rulebook.kit import ENDLESS_COPIES, MOST_COPIES
from rulelang.cli.rulebook.markup import Content, picture, tag
from rulelang.cli.rulebook.things import CARD
from rulelang.cli.rulebook.tiles import draw_tile
from rulelang.diagnostics import listing
from rulelang.interpreter.runtime.position import Tile
from rulelang.model import types

_MOST_SHOWN = 8


def contents(board: Board, box: Box) -> Element:
    return tag("ul.things", _pieces(board, box), _cards(board, box), _chances(board, box))


def key(board: Board) -> Element:
    """What the signs on the board stand for."""
    return tag("ul.things.key", _tile_kinds(board), _areas(board))


def layouts(board: Board) -> Element | None:
    faces = board.layouts()
    pictures = (
        _captioned(board_picture(board, face, board.whole, 41 + 41j, spoken(name)), capital(name))
        for name, face in faces.items()
    )
    return tag("div.gallery", pictures) if len(faces) > 1 else None


def tracks(board: Board) -> Element | None:
    """A player's own track is hard to tell from the others on one board, so each has a picture."""
    face, pictures = next(iter(board.layouts().values())), []
    owned = [track for track in board.ruleset.tracks if track.player]
    for track in owned:
        title = f"{capital(board.ruleset.colours[track.player - 1])}’s {spoken(track.name)}"
        drawing = track_picture(board, face, track, 60 if len(owned) <= 2 else 41, title)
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


def _pieces(board: Board, box: Box) -> Iterator[Element]:
    def kinds(sides: Sequence[tuple[str, str | None]]) -> str:
        return " or ".join(dict.fromkeys(kind for kind, _ in sides))

    for name in dict.fromkeys(kinds(pieces.sides) for pieces in box.pieces):
        alike = [pieces for pieces in box.pieces if kinds(pieces.sides) == name]
        sides = [side for pieces in alike for side in pieces.sides]
        icons = (_icon(spoken(f"{o or ''} {k}"), board.things.piece(k, o)) for k, o in sides)
        amount = _amount([(pieces.sides[0][1], pieces.count) for pieces in alike])
        yield _thing(icons, name, amount + (", two-sided" if len(sides) > len(alike) else ""))


def _cards(board: Board, box: Box) -> Iterator[Element]:
    for item, cards in groupby(box.cards, lambda cards: cards.item):
        icon = picture(-CARD / 2, CARD, 8, spoken(item), board.things.item(item))
        yield _thing(icon, item, _amount([(c.owner, c.count) for c in cards]))


def _chances(board: Board, box: Box) -> Iterator[Element]:
    ordinary = [chance for chance in box.chances if chance.is_ordinary]
    if ordinary:
        icons = (_face(board, chance, "5") for chance in ordinary[:_MOST_SHOWN])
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
            yield _thing((_face(board, chance, face) for face in shown), chance.die.name, words)


def _face(board: Board, chance: Randomiser, face: str) -> Element:
    return _icon(spoken(face), board.things.result(chance.die, face), width=7.5)


def _tile_kinds(board: Board) -> Iterator[Element]:
    samples: dict[str, dict[object, tuple[Tile, Face]]] = {}
    for face in board.layouts().values():
        for tile in face.tiles.values():
            signs = tuple(
                value
                for name, value in tile.variables.items()
                if board.ruleset.vars[name].type != types.TILE
            )
            samples.setdefault(tile.kind or "", {}).setdefault(signs, (tile, face))
    for kind in board.ruleset.names(types.TILE_KIND) if len(samples) > 1 else ():
        icons = [
            _icon(spoken(kind), draw_tile(board.things, tile, face.layout), width=9.5)
            for tile, face in list(samples.get(kind, {}).values())[:4]
        ]
        if icons:
            yield _thing(icons, kind)


def _areas(board: Board) -> Iterator[Element]:
    for number, area in enumerate(board.areas):
        border = board.area_border(number, "M-42-42H42V42H-42Z")
        yield _thing(_icon(spoken(area.name), border, width=9.5), area.name)

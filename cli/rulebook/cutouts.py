"""What is cut out of the kit: pieces, cards, discs and dice."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.colours import solid
from rulelang.cli.drawing.faces import PieceFace, piece_face, seen_face
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg import cards, tokens
from rulelang.cli.drawing.svg.cards import CARD
from rulelang.cli.drawing.svg.markup import INK, box, label, placed, points, tag
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import say
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.box import Box, PieceStock, Randomiser
from rulelang.cli.rulebook.packs import Pack
from rulelang.cli.rulebook.sheets import CutOuts
from rulelang.model.looks import Look
from rulelang.model.ruleset import Ruleset

MOST_COPIES = 200
"""Of one thing. For more, the sheets are printed again."""
ENDLESS_COPIES = 18
_CARD_SCALE = 0.268
_TEXT_CARD_SCALE = 0.45
_PLAYING_CARD, _LARGE_CARD, _DOMINO = 42, 63, 22
"""Their widths. Four rows of playing cards fit on either paper."""
_LONG_TEXT = 90
"""The characters that a playing card holds in type that is easy to read."""
_DISC = 23
_CUBE = 20
_PROP = 36


def cut_outs(ruleset: Ruleset, symbols: Symbols, contents: Box, size: float) -> Iterator[CutOuts]:
    """`size` is that of a piece, in millimetres."""
    yield from () if contents.is_pencilled else _piece_groups(ruleset, symbols, contents, size)
    yield from _card_groups(symbols, contents)
    yield from (_chance_group(symbols, c) for c in contents.chances if not c.is_ordinary)
    for number, look in ruleset.props.items():
        heading = say("kit-prop", step=number + 1)
        yield CutOuts(heading, _PROP * (1 + 1j), [placed(0, prop(look), scale=_PROP / 100)])


def prop(look: Look) -> Element:
    """About the origin, and 100 wide."""
    shape = label(look.glyph, 0, 110, 120, "figurine", solid(look.colour) or INK)
    shape.set("stroke", INK)
    return shape


def pack_group(
    ruleset: Ruleset, symbols: Symbols, pack: Pack, tile: float
) -> tuple[CutOuts, list[Element]]:
    """Its fronts, and their backs if it needs any. `tile` is the width of one of the board's."""
    faces = [(seen_face(ruleset, symbols, piece), _copies(count)) for piece, count in pack.copies]
    width = {"card": _PLAYING_CARD, "domino": _DOMINO, "tile": 0.9 * tile}[pack.shape]
    if pack.shape == "card" and any(
        len("".join((f.glyph, *f.texts))) > _LONG_TEXT for f, _ in faces
    ):
        width = _LARGE_CARD
    scale = width / cards.SIZES[pack.shape].real

    def side(face: PieceFace) -> Element:
        return placed(0, cards.draw(symbols, face, pack.shape), scale=scale)

    fronts, backs = list[Element](), list[Element]()
    for face, count in faces:
        back = PieceFace("", face.owner if pack.backs_have_owners else None, "", is_back=True)
        fronts += [side(face)] * count
        backs += [side(back)] * count * pack.has_backs
    heading = (
        say("kit-fold") if backs else say("kit-cards" if pack.shape == "card" else "kit-pieces")
    )
    return CutOuts(heading, cards.SIZES[pack.shape] * scale, fronts), backs


def _copies(count: int | None) -> int:
    return ENDLESS_COPIES if count is None else min(count, MOST_COPIES)


def _piece_groups(
    ruleset: Ruleset, symbols: Symbols, contents: Box, size: float
) -> Iterator[CutOuts]:
    def token(pieces: PieceStock) -> Element:
        front, *backs = (
            tokens.piece(symbols, piece_face(ruleset, symbols, *side)) for side in pieces.sides
        )
        if not backs:
            return placed(0, front, scale=size / 80)
        fold = tag("path.fold", d=f"M{points(-size / 2, size / 2)}")
        back = placed(-size / 2 * 1j, backs, scale=size / 80, degrees=180)
        return tag("g", placed(size / 2 * 1j, front, scale=size / 80), back, fold)

    headings = {1: say("kit-pieces"), 2: say("kit-two-sided")}
    for sides, heading in headings.items():
        alike = [pieces for pieces in contents.pieces if len(pieces.sides) == sides]
        cells = [
            token(pieces) for pieces in alike for _ in range(_copies(pieces.count) + pieces.spares)
        ]
        yield CutOuts(heading, complex(size, size * sides), cells)


def _card_groups(symbols: Symbols, contents: Box) -> Iterator[CutOuts]:
    cells = [
        placed(0, tokens.card(symbols, stock.item, stock.owner), scale=_CARD_SCALE)
        for stock in contents.cards
        for _ in range(_copies(stock.count))
    ]
    yield CutOuts(say("kit-cards"), CARD * _CARD_SCALE, cells)


def _chance_group(symbols: Symbols, chance: Randomiser) -> CutOuts:
    name = capital(symbols.called(chance.die.name))
    if chance.is_cube:
        heading = say("kit-cube", name=name)
        cubes = [_cube(symbols, chance) for _ in range(chance.count * len(chance.owners))]
        return CutOuts(heading, _CUBE * (4.7 + 3.7j), cubes, is_ruled=False)
    size = CARD * _TEXT_CARD_SCALE if chance.die.cards else _DISC * (1 + 1j)
    cells = [
        placed(0, dice.outcome(symbols, chance, face, owner), scale=size.real / 100)
        for owner in chance.owners
        for face in chance.faces
    ]
    if chance.die.is_deck:
        heading = say("kit-decks" if any(chance.owners) else "kit-deck", name=name)
    else:
        heading = say("kit-lots", name=name, count=chance.count)
    return CutOuts(heading, size, cells)


def _cube(symbols: Symbols, chance: Randomiser) -> Element:
    """A cross of six squares, with a tab on one side of each of the seven seams."""
    squares = (0j, 1 + 0j, 2 + 0j, 3 + 0j, 1 - 1j, 1 + 1j)
    tabs = ((0, -1), (0, 1j), (0, -1j), (2, 1j), (2, -1j), (3, 1j), (3, -1j))
    outline = (0.5 - 0.5j, 0.78 - 0.3j, 0.78 + 0.3j, 0.5 + 0.5j)
    flaps = [
        tag("polyline.flap", points=points(*(_CUBE * (square + way * p) for p in outline)))
        for square, way in tabs
    ]
    faces = [
        placed(
            square * _CUBE,
            box("rect.fold", 0, _CUBE * (1 + 1j)),
            placed(0, dice.imprint(symbols, chance, face), scale=_CUBE / 90),
        )
        for square, face in zip(squares, chance.faces * (6 // len(chance.faces)), strict=True)
    ]
    bare = (
        (0.5 - 0.5j, 0.5 - 1.5j, 1.5 - 1.5j, 1.5 - 0.5j),
        (0.5 + 0.5j, 0.5 + 1.5j, 1.5 + 1.5j, 1.5 + 0.5j),
        (3.5 - 0.5j, 3.5 + 0.5j),
    )
    cuts = (tag("polyline.cut", points=points(*(_CUBE * p for p in edge))) for edge in bare)
    return placed(-1.4 * _CUBE, flaps, faces, cuts)

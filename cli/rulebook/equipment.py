"""The chapters on what is in the box and on the board."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, PieceFace, TileFace, piece_face
from rulelang.cli.drawing.marks import Arrow
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.board import BoardPainter, area_border
from rulelang.cli.drawing.svg.markup import Content, picture, tag
from rulelang.cli.drawing.svg.tiles import draw_tile
from rulelang.cli.drawing.svg.tokens import CARD
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook.box import Box, PieceStock, Randomiser
from rulelang.cli.rulebook.cutouts import ENDLESS_COPIES, MOST_COPIES
from rulelang.cli.rulebook.figures import board_picture, outcome_picture
from rulelang.cli.rulebook.wording import words
from rulelang.cli.table.phrases import Phrase, say
from rulelang.describing.rulebook import unmarked
from rulelang.model.ruleset import Card, Ruleset

_MOST_SHOWN = 8


def contents(ruleset: Ruleset, symbols: Symbols, box: Box) -> Element:
    return tag(
        "ul.things", _pieces(ruleset, symbols, box), _cards(symbols, box), _chances(symbols, box)
    )


def card_texts(symbols: Symbols, box: Box) -> Iterator[Element]:
    """What the cards of each deck say."""
    for chance in box.chances:
        copies = Counter(chance.faces)
        cards = [_card_text(symbols, c, copies[c.name]) for c in chance.die.cards if copies[c.name]]
        if cards:
            heading = tag("h3", capital(symbols.called(chance.die.name)))
            yield tag("div.deck", heading, tag("ul.notes", cards))


def _card_text(symbols: Symbols, card: Card, copies: int) -> Element:
    several = tag("span.tag", words(say("box-copies", count=copies))) if copies > 1 else None
    return tag(
        "li", tag("b", capital(symbols.called(card.name)), ". "), unmarked(card.text), " ", several
    )


def key(plan: BoardPlan, boards: Sequence[BoardFace]) -> Element:
    """What the signs on the board stand for."""
    return tag("ul.things.key", _tile_kinds(plan, boards), _areas(plan))


def layouts(painter: BoardPainter, boards: Sequence[BoardFace]) -> Element | None:
    titled = ((board, capital(painter.plan.symbols.called(board.layout))) for board in boards)
    pictures = (_captioned(board_picture(painter, b, 41 + 41j, t), t) for b, t in titled)
    return tag("div.gallery", pictures) if len(boards) > 1 else None


def tracks(painter: BoardPainter, board: BoardFace) -> Element | None:
    """A player's own track is hard to tell from the others on one board, so each has a picture."""
    owned = [(route.owner, route) for route in painter.plan.routes if route.owner]
    room, pictures = (60 if len(owned) <= 2 else 41) * (1 + 1j), []
    for owner, route in owned:
        symbols = painter.plan.symbols
        phrase = say("book-track", owner=owner, track=symbols.called(route.name))
        title = words(phrase, symbols=symbols)
        drawing = board_picture(painter, board, room, title, [Arrow("track", route.tiles)])
        pictures.append(_captioned(drawing, title))
    return tag("div.gallery", pictures) if pictures else None


def _captioned(drawing: Element, title: str) -> Element:
    return tag("figure", drawing, tag("figcaption", title))


def _thing(icons: Content, name: str, *amount: Phrase) -> Element:
    return tag("li", tag("span.icons", icons), tag("span", tag("b", capital(name)), words(*amount)))


def _icon(title: str, *content: Content, width: float = 8.5) -> Element:
    return picture(-58 - 58j, 116 + 116j, width, title, content)


def _amount(
    symbols: Symbols, counts: Sequence[tuple[str | None, int | None]], *, two_sided: bool = False
) -> Phrase:
    """How many each owner has."""
    known = [(owner, count) for owner, count in counts if count is not None]
    if len(known) < len(counts):
        return say("box-endless", count=ENDLESS_COPIES)
    numbers = {count for _, count in known}
    if len(numbers) == 1:
        owner, count = known[0]
        amount = say("box-each" if owner and len(known) > 1 else "box-count", count=count)
    else:
        shares = [_share(owner and symbols.called(owner), count) for owner, count in known]
        amount = say("box-by-owner", amounts=shares)
    if two_sided:
        amount = say("box-two-sided", amount=amount)
    is_short = max(numbers) > MOST_COPIES
    return say("box-short", amount=amount, count=MOST_COPIES) if is_short else amount


def _share(owner: str | None, count: int) -> Phrase:
    if owner:
        return say("box-of-owner", count=count, owner=owner)
    return say("box-of-nobody", count=count)


def _pieces(ruleset: Ruleset, symbols: Symbols, box: Box) -> Iterator[Element]:
    by_kinds: dict[tuple[str, ...], list[PieceStock]] = defaultdict(list)
    for pieces in box.pieces:
        by_kinds[tuple(dict.fromkeys(kind for kind, _ in pieces.sides))].append(pieces)
    for kinds, alike in by_kinds.items():
        sides = [piece_face(ruleset, symbols, *side) for pieces in alike for side in pieces.sides]
        counts = [(pieces.sides[0][1], pieces.count) for pieces in alike]
        amount = _amount(symbols, counts, two_sided=len(sides) > len(alike))
        if spares := alike[0].spares:
            amount = say("box-spares", amount=amount, count=spares)
        icons = (_piece(symbols, side) for side in sides)
        yield _thing(icons, words(say("box-kinds", kinds=[*map(symbols.called, kinds)])), amount)


def _piece(symbols: Symbols, face: PieceFace) -> Element:
    kind, owner = symbols.called(face.kind), face.owner and symbols.called(face.owner)
    title = words(say("box-piece", owner=owner, kind=kind)) if owner else kind
    return _icon(title, tokens.piece(symbols, face))


def _cards(symbols: Symbols, box: Box) -> Iterator[Element]:
    for item, cards in groupby(box.cards, lambda cards: cards.item):
        name = symbols.called(item)
        icon = picture(-CARD / 2, CARD, 8, name, tokens.card(symbols, item))
        yield _thing(icon, name, _amount(symbols, [(c.owner, c.count) for c in cards]))


def _chances(symbols: Symbols, box: Box) -> Iterator[Element]:
    ordinary = [chance for chance in box.chances if chance.is_ordinary for _ in range(chance.count)]
    if ordinary:
        icons = (_face(symbols, chance, "5") for chance in ordinary[:_MOST_SHOWN])
        name = words(say("box-ordinary-dice", count=len(ordinary)))
        yield _thing(icons, name, say("box-bring-your-own"))
    for chance in box.chances:
        if not chance.is_ordinary:
            faces = list(dict.fromkeys(chance.faces))
            shown = chance.faces if len(chance.faces) <= _MOST_SHOWN else faces[:_MOST_SHOWN]
            if chance.die.is_deck:
                amount = _amount(symbols, [(owner, len(chance.faces)) for owner in chance.owners])
            elif chance.is_cube:
                amount = say("box-die", count=chance.count)
            else:
                amount = say("box-lots", count=len(chance.faces))
            icons = (_face(symbols, chance, face) for face in shown)
            yield _thing(icons, symbols.called(chance.die.name), amount)


def _face(symbols: Symbols, chance: Randomiser, face: str) -> Element:
    return outcome_picture(symbols, chance, face, 6.6)


def _tile_kinds(plan: BoardPlan, boards: Sequence[BoardFace]) -> Iterator[Element]:
    samples: dict[str | None, dict[object, tuple[TileFace, str]]] = defaultdict(dict)
    for board in boards:
        for face in board.tiles.values():
            samples[face.kind].setdefault(
                (face.glyph, face.values, face.colour), (face, board.layout)
            )
    signs, colours = plan.symbols.tiles, plan.symbols.colours
    looks = {(signs.get(kind or ""), colours.get(kind or "")) for kind in samples}
    for kind in signs if len(looks) > 1 else ():
        shown = list(samples[kind].values())[:4]
        name = plan.symbols.called(kind)
        if icons := [_icon(name, draw_tile(plan, *sample), width=9.5) for sample in shown]:
            yield _thing(icons, name)


def _areas(plan: BoardPlan) -> Iterator[Element]:
    for number, name in enumerate(map(plan.symbols.called, plan.areas)):
        border = area_border(number, "M-42-42H42V42H-42Z")
        yield _thing(_icon(name, border, width=9.5), name)

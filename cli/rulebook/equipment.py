"""The chapters on what is in the box and on the board."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element

from rulelang.analysis.outline import tile_kinds_assigned
from rulelang.cli.drawing.faces import (
    BoardFace,
    PieceFace,
    TileFace,
    piece_face,
    printed_signs,
    seen_face,
    tile_face,
)
from rulelang.cli.drawing.marks import Arrow
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg import cards, tokens
from rulelang.cli.drawing.svg.board import BoardPainter, area_border
from rulelang.cli.drawing.svg.cards import CARD
from rulelang.cli.drawing.svg.markup import Content, picture, tag
from rulelang.cli.drawing.svg.tiles import draw_tile
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.box import Box, PieceStock, Randomiser
from rulelang.cli.rulebook.cutouts import ENDLESS_COPIES, MOST_COPIES
from rulelang.cli.rulebook.figures import board_picture, outcome_picture
from rulelang.cli.rulebook.packs import Pack
from rulelang.describing.rulebook import unmarked
from rulelang.interpreter.runtime.game import Game
from rulelang.interpreter.runtime.position import Tile
from rulelang.model.ruleset import Card, Ruleset

_MOST_SHOWN = 8


def contents(speaker: Speaker, ruleset: Ruleset, symbols: Symbols, box: Box) -> Element:
    return tag(
        "ul.things",
        _pieces(speaker, ruleset, symbols, box),
        (_pack(speaker, ruleset, symbols, pack, kind) for pack in box.packs for kind in pack.kinds),
        _cards(speaker, symbols, box),
        _chances(speaker, symbols, box),
    )


def card_texts(speaker: Speaker, symbols: Symbols, box: Box) -> Iterator[Element]:
    """What the cards of each deck say."""
    for chance in box.chances:
        copies = Counter(chance.faces)
        texts = [
            _card_text(speaker, symbols, c, copies[c.name])
            for c in chance.die.cards
            if copies[c.name]
        ]
        if texts:
            heading = tag("h3", capital(symbols.called(chance.die.name)))
            yield tag("div.deck", heading, tag("ul.notes", texts))


def _card_text(speaker: Speaker, symbols: Symbols, card: Card, copies: int) -> Element:
    several = (
        tag("span.tag", speaker.plain(say("box-copies", count=copies))) if copies > 1 else None
    )
    return tag(
        "li", tag("b", capital(symbols.called(card.name)), ". "), unmarked(card.text), " ", several
    )


def key(game: Game, plan: BoardPlan, boards: Sequence[BoardFace]) -> Element:
    """What the signs on the board stand for."""
    kinds, signs = _tile_kinds(game.ruleset, plan, boards), _printed_signs(game, plan, boards[0])
    return tag("ul.things.key", kinds, signs, _areas(plan))


def layouts(painter: BoardPainter, boards: Sequence[BoardFace]) -> Element | None:
    titled = ((board, capital(painter.plan.symbols.called(board.layout))) for board in boards)
    pictures = (_captioned(board_picture(painter, b, 41 + 41j, t), t) for b, t in titled)
    return tag("div.gallery", pictures) if len(boards) > 1 else None


def tracks(speaker: Speaker, painter: BoardPainter, board: BoardFace) -> Element | None:
    """A player's own track is hard to tell from the others on one board, so each has a picture."""
    owned = [(route.owner, route) for route in painter.plan.routes if route.owner]
    room, pictures = (60 if len(owned) <= 2 else 41) * (1 + 1j), []
    for owner, route in owned:
        symbols = painter.plan.symbols
        phrase = say("book-track", owner=owner, track=symbols.called(route.name))
        title = speaker.plain(phrase)
        drawing = board_picture(painter, board, room, title, [Arrow("track", route.tiles)])
        pictures.append(_captioned(drawing, title))
    return tag("div.gallery", pictures) if pictures else None


def _captioned(drawing: Element, title: str) -> Element:
    return tag("figure", drawing, tag("figcaption", title))


def _thing(icons: Content, name: str, amount: str = "") -> Element:
    return tag("li", tag("span.icons", icons), tag("span", tag("b", capital(name)), amount))


def _icon(title: str, *content: Content, width: float = 8.5) -> Element:
    return picture(-58 - 58j, 116 + 116j, width, title, content)


def _amount(
    symbols: Symbols,
    box: Box,
    counts: Sequence[tuple[str | None, int | None]],
    *,
    two_sided: bool = False,
) -> Phrase:
    """How many each owner has."""
    known = [(owner, count) for owner, count in counts if count is not None]
    if len(known) < len(counts):
        return say("box-endless" if box.has_kit else "box-plenty", count=ENDLESS_COPIES)
    amount = _shared_out(symbols, known)
    if two_sided:
        amount = say("box-two-sided", amount=amount)
    is_short = box.has_kit and any(count > MOST_COPIES for _, count in known)
    return say("box-short", amount=amount, count=MOST_COPIES) if is_short else amount


def _shared_out(symbols: Symbols, counts: Sequence[tuple[str | None, int]]) -> Phrase:
    if len({count for _, count in counts}) == 1:
        owner, count = counts[0]
        return say("box-each" if owner and len(counts) > 1 else "box-count", count=count)
    shares = [_share(owner and symbols.called(owner), count) for owner, count in counts]
    return say("box-by-owner", amounts=shares)


def _share(owner: str | None, count: int) -> Phrase:
    if owner:
        return say("box-of-owner", count=count, owner=owner)
    return say("box-of-nobody", count=count)


def _pieces(speaker: Speaker, ruleset: Ruleset, symbols: Symbols, box: Box) -> Iterator[Element]:
    by_kinds: dict[tuple[str, ...], list[PieceStock]] = defaultdict(list)
    for pieces in box.pieces:
        by_kinds[tuple(dict.fromkeys(kind for kind, _ in pieces.sides))].append(pieces)
    for kinds, alike in by_kinds.items():
        sides = [piece_face(ruleset, symbols, *side) for pieces in alike for side in pieces.sides]
        counts = [(pieces.sides[0][1], pieces.count) for pieces in alike]
        amount = _amount(symbols, box, counts, two_sided=len(sides) > len(alike))
        if spares := alike[0].spares:
            amount = say("box-spares", amount=amount, count=spares)
        if box.is_pencilled and box.has_kit:
            amount = say("box-pencilled", amount=amount)
        icons = (_piece(speaker, symbols, side) for side in sides)
        name = speaker.plain(say("box-kinds", kinds=[*map(symbols.called, kinds)]))
        yield _thing(icons, name, speaker.plain(amount))


def _piece(speaker: Speaker, symbols: Symbols, face: PieceFace) -> Element:
    kind, owner = symbols.called(face.kind), face.owner and symbols.called(face.owner)
    title = speaker.plain(say("box-piece", owner=owner, kind=kind)) if owner else kind
    return _icon(title, tokens.piece(symbols, face))


def _pack(speaker: Speaker, ruleset: Ruleset, symbols: Symbols, pack: Pack, kind: str) -> Element:
    copies = [(piece, count) for piece, count in pack.copies if piece.kind == kind]
    counts = Counter[str | None]()
    for piece, count in copies:
        counts[piece.owner] += count
    name, size = symbols.called(kind), cards.SIZES[pack.shape]
    # From all over the pack.
    samples = dict.fromkeys(copies[(len(copies) - 1) * n // 3][0] for n in range(4))
    faces = (seen_face(ruleset, symbols, piece) for piece in samples)
    drawn = (cards.draw(symbols, face, pack.shape, is_small=True) for face in faces)
    icons = (picture(-size / 2, size, size.real / 10, name, card) for card in drawn)
    amount = _shared_out(symbols, [*counts.items()])
    if any(count > MOST_COPIES for _, count in copies):
        amount = say("box-short-of-each", amount=amount, count=MOST_COPIES)
    return _thing(icons, name, speaker.plain(amount))


def _cards(speaker: Speaker, symbols: Symbols, box: Box) -> Iterator[Element]:
    for item, stocks in groupby(box.cards, lambda stock: stock.item):
        name = symbols.called(item)
        icon = picture(-CARD / 2, CARD, 8, name, tokens.card(symbols, item))
        amount = _amount(symbols, box, [(c.owner, c.count) for c in stocks])
        yield _thing(icon, name, speaker.plain(amount))


def _chances(speaker: Speaker, symbols: Symbols, box: Box) -> Iterator[Element]:
    ordinary = [chance for chance in box.chances if chance.is_ordinary for _ in range(chance.count)]
    for is_secret in (False, True):
        if some := [chance for chance in ordinary if chance.die.secret == is_secret]:
            icons = (_face(symbols, chance, "5") for chance in some[:_MOST_SHOWN])
            name = speaker.plain(say("box-ordinary-dice", count=len(some)))
            advice = say("box-bring-cups" if is_secret else "box-bring-your-own")
            yield _thing(icons, name, speaker.plain(advice) if box.has_kit else "")
    for chance in box.chances:
        if not chance.is_ordinary:
            faces = list(dict.fromkeys(chance.faces))
            shown = chance.faces if len(chance.faces) <= _MOST_SHOWN else faces[:_MOST_SHOWN]
            if chance.die.is_deck:
                amount = _amount(
                    symbols, box, [(owner, len(chance.faces)) for owner in chance.owners]
                )
            elif chance.is_cube:
                amount = say("box-die", count=chance.count * len(chance.owners))
            else:
                amount = say("box-lots", count=len(chance.faces))
            icons = (_face(symbols, chance, face) for face in shown)
            yield _thing(icons, symbols.called(chance.die.name), speaker.plain(amount))


def _face(symbols: Symbols, chance: Randomiser, face: str) -> Element:
    return outcome_picture(symbols, chance, face, 6.6)


def _tile_kinds(
    ruleset: Ruleset, plan: BoardPlan, boards: Sequence[BoardFace]
) -> Iterator[Element]:
    samples: dict[str | None, dict[object, tuple[TileFace, str]]] = defaultdict(dict)
    for board in boards:
        for face in (face for face in board.tiles.values() if face.glyph or not face.figures):
            samples[face.kind].setdefault(
                (face.glyph, face.values, face.colour), (face, board.layout)
            )
    for later in tile_kinds_assigned(ruleset):
        if later not in samples:
            bare = tile_face(ruleset, plan.symbols, Tile(later, None, (), {}))
            samples[later][None] = bare, boards[0].layout
    signs, colours = plan.symbols.tiles, plan.symbols.colours
    looks = {(signs.get(kind or ""), colours.get(kind or "")) for kind in samples}
    for kind in signs if len(looks) > 1 else ():
        shown = list(samples[kind].values())[:4]
        name = plan.symbols.called(kind)
        if icons := [_icon(name, draw_tile(plan, *sample), width=9.5) for sample in shown]:
            yield _thing(icons, name)


def _printed_signs(game: Game, plan: BoardPlan, board: BoardFace) -> Iterator[Element]:
    for sign, name in printed_signs(game).items():
        if face := next((face for face in board.tiles.values() if sign in face.figures), None):
            yield _thing(_icon(name, draw_tile(plan, face, board.layout), width=9.5), name)


def _areas(plan: BoardPlan) -> Iterator[Element]:
    for number, name in enumerate(map(plan.symbols.called, plan.areas)):
        border = area_border(number, "M-42-42H42V42H-42Z")
        yield _thing(_icon(name, border, width=9.5), name)

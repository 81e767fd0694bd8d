"""The print kit: the boards, and everything that is cut out."""

from cmath import rect
from collections.abc import Collection, Iterator
from itertools import product
from math import pi
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, layout_faces, piece_face
from rulelang.cli.drawing.names import capital
from rulelang.cli.drawing.svg import tokens
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.geometry import Window
from rulelang.cli.drawing.svg.markup import Point, box, circle, label, placed, points, tag
from rulelang.cli.drawing.svg.tokens import CARD
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice
from rulelang.cli.rulebook.box import Box, PieceStock, Randomiser
from rulelang.cli.rulebook.sheets import (
    FLAP,
    LARGEST_TILE,
    CutOuts,
    Spread,
    cut_line,
    packed,
    room,
    sheet,
    split,
)
from rulelang.cli.rulebook.wording import words
from rulelang.cli.table.phrases import Phrase, say
from rulelang.interpreter.runtime.components import rotations
from rulelang.interpreter.runtime.game import Game
from rulelang.model.ruleset import Ruleset

MOST_COPIES = 200
"""Of one thing. For more, the sheets are printed again."""
ENDLESS_COPIES = 18
_LARGEST_PIECE = 26
_CARD_SCALE = 0.268
_DISC = 23
_CUBE = 20


def kit(game: Game, painter: BoardPainter, contents: Box, paper: Point) -> list[Element]:
    title, sheets, tile = game.title, list[Element](), float(LARGEST_TILE)
    symbols, turns = painter.plan.symbols, rotations(game)
    if painter.plan.shape:
        plan, layouts = split(*_frame(painter, turns), paper), layout_faces(game, symbols)
        tile = plan.scale * 100
        for board in layouts:
            named = say("kit-named", title=title, name=board.layout)
            which = named if len(layouts) > 1 else say("kit-board", title=title)
            sheets += _board_sheets(painter, board, turns, plan, paper, which)
    piece = min(tile * (0.65 if painter.plan.shape == "links" else 0.8), _LARGEST_PIECE)
    groups = [
        *_piece_groups(game.ruleset, symbols, contents, piece),
        *_card_groups(symbols, contents),
        *(_chance_group(symbols, c) for c in contents.chances if not c.is_ordinary),
    ]
    sheets += [
        sheet(paper, say("kit-cut-outs", title=title), page) for page in packed(groups, paper)
    ]
    for name in contents.scores:
        sheets.append(
            sheet(
                paper,
                say("kit-named", title=title, name=name),
                _score_pad(symbols, contents, paper),
            )
        )
    return sheets


def _frame(painter: BoardPainter, turns: int) -> tuple[Point, Point]:
    """A board that is turned has marks on its rim, in place of ranks and files."""
    corner, size = painter.geometry.frame(painter.geometry.whole)
    rim = 0 if turns == 1 else -30 + 10j if painter.plan.shape == "hexes" else 8 + 8j
    return corner - rim, size + 2 * rim


def _board_sheets(
    painter: BoardPainter, board: BoardFace, turns: int, plan: Spread, paper: Point, title: Phrase
) -> Iterator[Element]:
    parts, columns = plan.parts, len(plan.columns)
    for number, ((top, bottom), (left, right)) in enumerate(product(plan.rows, plan.columns), 1):
        near, part = complex(left, top), complex(right - left, bottom - top)
        printed = part * plan.scale
        window = Window(near - 100 - 100j, near + part + 100 + 100j)
        drawing = tag(
            "svg",
            painter.ground(board, window, named=turns == 1),
            _turn_marks(painter.geometry.centres.values(), turns) if turns > 1 else None,
            viewBox=points(near, part),
            width=printed.real,
            height=printed.imag,
        )
        flaps, used = [], printed
        if number % columns:
            flap = _flap(printed.imag, number + 1)
            flaps.append(
                placed(complex(printed.real + FLAP / 2, printed.imag / 2), flap, degrees=-90)
            )
            used += FLAP
        if number + columns <= parts:
            flap = _flap(printed.real, number + columns)
            flaps.append(placed(complex(printed.real / 2, printed.imag + FLAP / 2), flap))
            used += FLAP * 1j
        content = placed(-used / 2, drawing, flaps, cut_line(0, printed) if parts > 1 else None)
        heading = say("kit-part", board=title, part=number, parts=parts) if parts > 1 else title
        yield sheet(paper, heading, placed(room(paper) / 2, content, degrees=90 * plan.is_sideways))


def _flap(length: float, under: int) -> Element:
    advice = label(words(say("kit-glue", part=under)), 0, 3.2, length)
    return tag("g", box("rect.flap", 0, complex(length, FLAP)), advice)


def _turn_marks(centres: Collection[Point], positions: int) -> Iterator[Element]:
    """Turning the board clockwise by n brings mark n to the top."""
    middle = sum(centres) / len(centres)
    reach = middle.imag + 74
    for n in range(positions):
        mark = circle("circle.count", 0, 15), label(str(n), 0, 20, 24, "bold")
        at = middle + rect(reach, -pi / 2 - 2 * pi * n / positions)
        yield placed(at, mark, degrees=-360 * n / positions)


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
        cells = [token(pieces) for pieces in alike for _ in range(_copies(pieces.count))]
        yield CutOuts(heading, complex(size, size * sides), cells)


def _card_groups(symbols: Symbols, contents: Box) -> Iterator[CutOuts]:
    cells = [
        placed(0, tokens.card(symbols, cards.item, cards.owner), scale=_CARD_SCALE)
        for cards in contents.cards
        for _ in range(_copies(cards.count))
    ]
    yield CutOuts(say("kit-cards"), CARD * _CARD_SCALE, cells)


def _chance_group(symbols: Symbols, chance: Randomiser) -> CutOuts:
    name = capital(chance.die.name)
    if chance.is_cube:
        heading = say("kit-cube", name=name)
        return CutOuts(heading, _CUBE * (4.7 + 3.7j), [_cube(symbols, chance)], is_ruled=False)
    cells = [
        placed(0, dice.outcome(symbols, chance, face, owner), scale=_DISC / 100)
        for owner in chance.owners
        for face in chance.faces
    ]
    if chance.die.is_deck:
        heading = say("kit-decks" if any(chance.owners) else "kit-deck", name=name)
    else:
        heading = say("kit-lots", name=name)
    return CutOuts(heading, _DISC * (1 + 1j), cells)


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


def _score_pad(symbols: Symbols, contents: Box, paper: Point) -> Iterator[Element]:
    space, row = room(paper) - (1 + 1j), 11
    width = space.real / len(contents.seats)
    for column, seat in enumerate(contents.seats):
        left = 0.5 + column * width
        yield placed(left + 5 + 5.5j, tokens.badge(symbols.owners[seat], 0), scale=0.25)
        yield label(capital(seat), left + 10 + 5.5j, 4.5, width - 12, "heading")
        for top in range(0, int(space.imag) - row, row):
            yield cut_line(complex(left, top), complex(width, row))

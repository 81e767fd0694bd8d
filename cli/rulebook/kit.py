"""The print kit: the boards at their true size, then what is cut out, and the score sheets."""

from cmath import rect
from collections.abc import Collection, Iterator
from itertools import product
from math import pi
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, layout_faces
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.geometry import Window
from rulelang.cli.drawing.svg.markup import Point, box, circle, label, placed, points, tag
from rulelang.cli.languages.phrases import Phrase, say
from rulelang.cli.languages.speaker import Speaker
from rulelang.cli.rulebook.box import Box
from rulelang.cli.rulebook.cutouts import cut_outs, pack_group
from rulelang.cli.rulebook.scores import score_sheets
from rulelang.cli.rulebook.secret_boards import secret_boards
from rulelang.cli.rulebook.sheets import (
    FLAP,
    LARGEST_TILE,
    Spread,
    cut_line,
    folded,
    packed,
    room,
    sheet,
    split,
)
from rulelang.interpreter.runtime.components import rotations
from rulelang.interpreter.runtime.game import Game

_LARGEST_PIECE = 26


def kit(
    speaker: Speaker, game: Game, painter: BoardPainter, contents: Box, paper: Point
) -> list[Element]:
    title, sheets, tile = game.title, list[Element](), float(LARGEST_TILE)
    symbols, turns = painter.plan.symbols, rotations(game)
    if painter.plan.shape:
        plan, layouts = split(*_frame(painter, turns), paper), layout_faces(game, symbols)
        tile = plan.scale * 100
        for board in () if contents.is_pencilled else layouts:
            named = say("kit-named", title=title, name=symbols.called(board.layout))
            which = named if len(layouts) > 1 else say("kit-board", title=title)
            sheets += _board_sheets(speaker, painter, board, turns, plan, paper, which)
        sheets += secret_boards(speaker, game, painter, layouts[0], paper)
    piece = min(tile * (0.65 if painter.plan.shape == "links" else 0.8), _LARGEST_PIECE)
    groups = list(cut_outs(game.ruleset, symbols, contents, piece))
    to_fold = list[list[Element]]()
    for pack in contents.packs:
        fronts, backs = pack_group(game.ruleset, symbols, pack, tile)
        if backs:
            to_fold += folded(speaker, fronts, backs, paper)
        else:
            groups.append(fronts)
    sheets += [
        sheet(speaker, paper, say("kit-cut-outs", title=title), p)
        for p in packed(speaker, groups, paper)
    ]
    sheets += [sheet(speaker, paper, say("kit-to-fold", title=title), page) for page in to_fold]
    for score in contents.scores:
        heading = say("kit-named", title=title, name=symbols.called(score.name))
        if score.is_secret and not score.keys:
            heading = say("kit-strips", heading=heading)
        pages = score_sheets(symbols, score, contents.seats, paper)
        sheets += [sheet(speaker, paper, heading, page) for page in pages]
    return sheets


def _frame(painter: BoardPainter, turns: int) -> tuple[Point, Point]:
    """A board that is turned has marks on its rim, in place of ranks and files."""
    corner, size = painter.geometry.frame(painter.geometry.whole)
    rim = 0 if turns == 1 else -30 + 10j if painter.plan.shape == "hexes" else 8 + 8j
    return corner - rim, size + 2 * rim


def _board_sheets(
    speaker: Speaker,
    painter: BoardPainter,
    board: BoardFace,
    turns: int,
    plan: Spread,
    paper: Point,
    title: Phrase,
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
            flap = _flap(speaker, printed.imag, number + 1)
            flaps.append(
                placed(complex(printed.real + FLAP / 2, printed.imag / 2), flap, degrees=-90)
            )
            used += FLAP
        if number + columns <= parts:
            flap = _flap(speaker, printed.real, number + columns)
            flaps.append(placed(complex(printed.real / 2, printed.imag + FLAP / 2), flap))
            used += FLAP * 1j
        content = placed(-used / 2, drawing, flaps, cut_line(0, printed) if parts > 1 else None)
        heading = say("kit-part", board=title, part=number, parts=parts) if parts > 1 else title
        yield sheet(
            speaker, paper, heading, placed(room(paper) / 2, content, degrees=90 * plan.is_sideways)
        )


def _flap(speaker: Speaker, length: float, under: int) -> Element:
    advice = label(speaker.plain(say("kit-glue", part=under)), 0, 3.2, length)
    return tag("g", box("rect.flap", 0, complex(length, FLAP)), advice)


def _turn_marks(centres: Collection[Point], positions: int) -> Iterator[Element]:
    """Turning the board clockwise by n brings mark n to the top."""
    middle = sum(centres) / len(centres)
    reach = middle.imag + 74
    for n in range(positions):
        mark = circle("circle.count", 0, 15), label(str(n), 0, 20, 24, "bold")
        at = middle + rect(reach, -pi / 2 - 2 * pi * n / positions)
        yield placed(at, mark, degrees=-360 * n / positions)

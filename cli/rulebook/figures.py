"""The pictures of the rulebook: a moment of play, and a whole board."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from rulelang.cli.drawing.faces import BoardFace, board_face
from rulelang.cli.drawing.marks import Mark
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.geometry import Window
from rulelang.cli.drawing.svg.markup import Point, picture, tag
from rulelang.cli.drawing.svg.tokens import CARD, card
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice, marking
from rulelang.cli.rulebook.box import Randomiser, randomiser
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.model.events import EventKind

_LEAST = 600 + 300j
"""A picture shows at least this much of the board."""
_SMALL_BOARD = 900
_ROOM = 64 + 49j
"""In millimetres, for a picture beside a rule."""
_MOST_TOKENS = 6


def board_picture(
    painter: BoardPainter,
    board: BoardFace,
    room: Point,
    title: str,
    marks: Iterable[Mark] = (),
    window: Window | None = None,
) -> Element:
    window = window or painter.geometry.whole
    corner, size = painter.geometry.frame(window)
    scale = min(room.real / size.real, room.imag / size.imag, 0.16)
    return picture(corner, size, size.real * scale, title, painter.draw(board, window, marks))


def outcome_picture(symbols: Symbols, chance: Randomiser, face: str, width: float) -> Element:
    size = CARD if chance.die.cards else 100 + 100j
    drawing = dice.outcome(symbols, chance, face)
    return picture(-size / 2, size, width, symbols.called(face), drawing)


def figure(painter: BoardPainter, moment: ShownMoment, caption: str) -> Element:
    pictures = list(_pictures(painter, moment, caption)) if painter.plan.shape else []
    tokens = list(_tokens(painter.plan.symbols, moment))[-_MOST_TOKENS:]
    title = moment.title and tag("b", moment.title.rstrip("."), ". ")
    return tag(
        "figure",
        tag("div.boards", pictures) if pictures else tag("div.boards.tray", tokens),
        tag(
            "figcaption",
            tag("span.tokens", tokens) if tokens and pictures else None,
            tag("span", title, caption),
        ),
    )


def _tokens(symbols: Symbols, moment: ShownMoment) -> Iterator[Element]:
    """The dice of the turn, and the items that change hands."""
    game = moment.before.game
    for roll in moment.shown_rolls():
        chance = randomiser(game, game.ruleset.dice[roll.move])
        for face in roll.choices[roll.move].split(","):
            yield outcome_picture(symbols, chance, face, 15 if chance.die.cards else 8)
    for event in moment.events(EventKind.GAINED, EventKind.GIVEN):
        for _ in range(min(abs(event.value), 3)):
            yield picture(-CARD / 2, CARD, 7, symbols.called(event.name), card(symbols, event.name))


def _pictures(painter: BoardPainter, moment: ShownMoment, title: str) -> Iterator[Element]:
    """The board before the action, and after it too if that shows more than arrows can."""
    plan, window = painter.plan, _window(painter, moment)
    before, after = (board_face(state, plan.symbols) for state in (moment.before, moment.after))
    room = _ROOM * (1.25 if plan.shape == "points" else 1)
    if moment.action is None:
        yield board_picture(painter, after, room, title, (), window)
        return
    centres, changed = painter.geometry.centres, marking.changed_tiles(plan, moment)
    dots = (
        dot for dot in marking.alternatives(moment, moment.action) if centres[dot.tile] in window
    )
    marks = [*dots, *marking.happenings(plan, moment, moment.action)]
    if changed or moment.events(EventKind.LAID):
        _, size = painter.geometry.frame(window)
        is_flat = size.real > 2.2 * size.imag
        room = room if is_flat else complex(_ROOM.real * 0.66, room.imag)
        first = board_picture(painter, before, room, title, marks, window)
        second = board_picture(painter, after, room, title, marking.rings(changed), window)
        pair = [first, tag("span.then", "↓" if is_flat else "→"), second]
        yield from [tag("div.above", pair)] if is_flat else pair
    else:
        yield board_picture(painter, before, room, title, marks, window)


def _window(painter: BoardPainter, moment: ShownMoment) -> Window:
    """Around all that happens, or the whole board where the whole board matters."""
    whole, tiles = painter.geometry.whole, marking.tiles_concerned(painter.plan, moment)
    span = whole.far - whole.near
    is_small = max(span.real, span.imag) <= _SMALL_BOARD
    # What forbids a move, such as a check, may stand anywhere.
    is_general = (
        moment.events(EventKind.ENDED, EventKind.LAID) or moment.refused_by or not moment.action
    )
    is_whole = is_small and (is_general or painter.plan.shape in ("hexes", "links"))
    if not tiles or is_whole or painter.plan.shape == "points":
        return whole
    tight = Window.around(painter.geometry.centres[tile] for tile in tiles)
    left, right = _widened(tight.near.real, tight.far.real, _LEAST.real, whole.far.real)
    top, bottom = _widened(tight.near.imag, tight.far.imag, _LEAST.imag, whole.far.imag)
    return Window(complex(left, top), complex(right, bottom))


def _widened(low: float, high: float, least: float, end: float) -> tuple[float, float]:
    """A span with a tile to spare on each side, and no shorter than `least`, within 0 to `end`."""
    length = max(high - low + 200, least)
    if length + 100 >= end:
        return 0, end
    start = min(max(low - (length - high + low) // 200 * 100, 0), end - length)
    return start, start + length

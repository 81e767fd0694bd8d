"""The pictures of the rulebook: a moment of play, and a whole board."""

from collections.abc import Collection, Iterable, Iterator
from xml.etree.ElementTree import Element

from attrs import evolve

from rulelang.cli.drawing.faces import BoardFace, PieceFace, board_face
from rulelang.cli.drawing.marks import Mark
from rulelang.cli.drawing.plan import BoardPlan
from rulelang.cli.drawing.svg.board import BoardPainter
from rulelang.cli.drawing.svg.cards import CARD
from rulelang.cli.drawing.svg.geometry import Window
from rulelang.cli.drawing.svg.markup import Point, picture, tag
from rulelang.cli.drawing.svg.tokens import card
from rulelang.cli.drawing.symbols import Symbols
from rulelang.cli.rulebook import dice, marking
from rulelang.cli.rulebook.box import Randomiser, randomiser
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.cli.rulebook.spreads import SpreadPainter
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State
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


def as_it_lies(state: State, symbols: Symbols, seen: Collection[str | None] = ()) -> BoardFace:
    """What lies face down shows its back, but for the top piece of the tiles that are `seen`."""
    board = board_face(state, symbols)
    tiles = dict(board.tiles)
    for name, tile in board.tiles.items():
        stack = [
            PieceFace("", face.owner, "", face.count, is_back=True) if face.face_down else face
            for face in tile.stack
        ]
        if name in seen and stack:
            stack[-1] = tile.stack[-1]
        tiles[name] = evolve(tile, stack=tuple(stack))
    return evolve(board, tiles=tiles)


def figure(
    painter: BoardPainter, spreads: SpreadPainter, moment: ShownMoment, rule: str, caption: str
) -> Element | None:
    """`rule` is the rule or move that it stands beside."""
    has_board, has_piles = _sides(painter.plan, spreads, moment, rule)
    pictures = list(_pictures(painter, moment, caption)) if has_board else []
    if has_piles and (spread := spreads.at(moment, is_brief=has_board)) is not None:
        pictures = [tag("div.above", tag("div.pair", pictures) if pictures else None, spread)]
    if not (pictures or moment.action):
        return None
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


def _sides(
    plan: BoardPlan, spreads: SpreadPainter, moment: ShownMoment, rule: str
) -> tuple[bool, bool]:
    """Whether to draw the board, and what lies off it. Of both, only where the rule is at work."""
    if not (plan.shape and moment.action and spreads.touched(moment)):
        return bool(plan.shape), True
    if not marking.tiles_touched(plan, moment):
        return False, True
    own = (event for event in moment.report.events if event.rule == rule)
    on_board = {p in plan.placement.spots for e in own for p in (e.origin, e.tile) if p}
    return on_board != {False}, on_board != {True}


def _tokens(symbols: Symbols, moment: ShownMoment) -> Iterator[Element]:
    """The dice of the turn, and the items that change hands."""
    game = moment.before.game
    for roll in moment.shown_rolls():
        chance = randomiser(game, game.ruleset.dice[roll.move])
        if chance.die.secret and _is_kept(moment, roll):
            continue
        for face in roll.choices[roll.move].split(","):
            yield outcome_picture(symbols, chance, face, 15 if chance.die.cards else 8)
    for player, value in _choices_shown(moment):
        drawing = dice.chip(symbols, value, player)
        yield picture(-50 - 50j, 100 + 100j, 8, symbols.called(value), drawing)
    for event in moment.events(EventKind.GAINED, EventKind.GIVEN):
        for _ in range(min(abs(event.value), 3)):
            yield picture(-CARD / 2, CARD, 7, symbols.called(event.name), card(symbols, event.name))


def _choices_shown(moment: ShownMoment) -> Iterator[tuple[str | None, str]]:
    """What each has chosen together, or else the values of one choice that have a look."""
    if played := moment.events(EventKind.PLAYED):
        yield from ((e.player, value) for e in played for value in e.value.choices.values())
    elif moment.action and not moment.before.is_chance:
        ruleset = moment.before.game.ruleset
        members = {member for names in ruleset.enums.values() for member in names}
        looks = ((value, ruleset.look(value)) for value in moment.action.choices.values())
        yield from ((None, v) for v, look in looks if v in members and (look.glyph or look.colour))


def _is_kept(moment: ShownMoment, roll: Action) -> bool:
    """Whether a secret variable holds these dice, and so shows them already."""
    held = (event.value for event in moment.events(EventKind.CHANGED) if event.player)
    lists = (",".join(map(str, value)) for value in held if isinstance(value, tuple))
    return roll.choices[roll.move] in lists


def _pictures(painter: BoardPainter, moment: ShownMoment, title: str) -> Iterator[Element]:
    """The board before the action, and after it too if that shows more than arrows can."""
    plan, window = painter.plan, _window(painter, moment)
    # A card may be turned up and down again in one moment, or shown to only some.
    seen = {e.tile for e in moment.events(EventKind.TURNED, EventKind.REVEALED_PIECE)}
    seen |= {moment.action.origin} if moment.action and seen else set()
    before = as_it_lies(moment.before, plan.symbols, seen)
    after = as_it_lies(moment.after, plan.symbols)
    room = _ROOM * (1.25 if plan.shape == "points" else 1)
    if moment.action is None:
        yield board_picture(painter, after, room, title, (), window)
        return
    centres, changed = painter.geometry.centres, marking.changed_tiles(plan, moment)
    dots = (
        dot
        for dot in marking.alternatives(plan, moment, moment.action)
        if centres[dot.tile] in window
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

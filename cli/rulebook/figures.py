"""The pictures of the rulebook: a moment of play, a whole board, and a player's track."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from rulelang.analysis.outline import follows_a_track
from rulelang.cli.rulebook import strokes
from rulelang.cli.rulebook.board import Board, Face, Window, face_of
from rulelang.cli.rulebook.captions import caption
from rulelang.cli.rulebook.markup import Content, Point, circle, picture, placed, tag
from rulelang.cli.rulebook.moments import Moment
from rulelang.cli.rulebook.things import CARD
from rulelang.cli.rulebook.tiles import is_blank
from rulelang.interpreter.runtime.actions import Action
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Track

_LEAST = 600 + 300j
"""A picture shows at least this much of the board."""
_SMALL_BOARD = 800
_ROOM = 64 + 49j
"""In millimetres, for a picture beside a rule."""
_MOST_TOKENS = 6
_MOVING = (
    EventKind.LANDED,
    EventKind.CARRIED,
    EventKind.PUT,
    EventKind.PUSHED,
    EventKind.DISCARDED,
)


def board_picture(
    board: Board, face: Face, window: Window, room: Point, title: str, *marks: Content
) -> Element:
    corner, size = board.frame(window)
    scale = min(room.real / size.real, room.imag / size.imag, 0.16)
    drawn = board.draw(face, window), board.pieces(face, window), marks
    return picture(corner, size, size.real * scale, title, drawn)


def track_picture(board: Board, face: Face, track: Track, width: float, title: str) -> Element:
    way = [board.centres[board.grid.names[tile - 1]] for tile in track.tiles]
    marks = strokes.arrow(way, "move.track"), circle("circle.spot", way[0], 26)
    return board_picture(board, face, board.whole, width * (1 + 1j), title, marks)


def rings(board: Board, tiles: Sequence[str]) -> list[Element]:
    return [circle("circle.ring", board.centres[tile], 45) for tile in tiles]


def figure(board: Board, moment: Moment, rule: str) -> Element:
    words = caption(moment, rule, board.game.options)
    pictures = list(_pictures(board, moment, words)) if board.centres else []
    tokens = list(_tokens(board, moment))[-_MOST_TOKENS:]
    title = moment.title and tag("b", moment.title.rstrip("."), ". ")
    return tag(
        "figure",
        tag("div.boards", pictures) if pictures else tag("div.boards.tray", tokens),
        tag(
            "figcaption",
            tag("span.tokens", tokens) if tokens and pictures else None,
            tag("span", title, words),
        ),
    )


def _tokens(board: Board, moment: Moment) -> Iterator[Element]:
    """The dice of the turn, and the items that change hands."""
    for roll in moment.rolls:
        die = board.ruleset.dice[roll.move]
        face = board.things.result(die, roll.choices[roll.move])
        yield picture(-50 - 50j, 100 + 100j, 8, str(roll), face)
    for event in moment.events(EventKind.GAINED):
        for _ in range(min(abs(event.value), 3)):
            yield picture(-CARD / 2, CARD, 7, event.name, board.things.item(event.name))


def _pictures(board: Board, moment: Moment, title: str) -> Iterator[Element]:
    before, after = face_of(moment.before), face_of(moment.after)
    window = _window(board, moment)
    changed = _changed_tiles(moment)
    if moment.action is None:
        yield board_picture(board, after, window, _ROOM, title)
    elif changed or moment.events(EventKind.LAID):
        room = complex(_ROOM.real * 0.66, _ROOM.imag)
        yield board_picture(
            board, before, window, room, title, _marks(board, moment, moment.action, window)
        )
        yield tag("span.then", "→")
        yield board_picture(board, after, window, room, title, rings(board, changed))
    else:
        yield board_picture(
            board, before, window, _ROOM, title, _marks(board, moment, moment.action, window)
        )


def _changed_tiles(moment: Moment) -> list[str]:
    """Where something looks different afterwards, though nothing has moved."""
    return [
        tile
        for event in moment.events(EventKind.CHANGED)
        if event.name in ("kind", "owner") or event.tile
        if (tile := event.piece.tile if event.piece else event.tile)
    ]


def _window(board: Board, moment: Moment) -> Window:
    """Around all that happens, or the whole board where the whole board matters."""
    whole, action = board.whole, moment.action
    span = whole.far - whole.near
    tiles = [tile for event in moment.events(*_MOVING) for tile in (event.origin, event.tile)]
    tiles += _changed_tiles(moment)
    tiles += [action.origin, action.tile] if action else []
    places = [board.centres[tile] for tile in tiles if tile] or _places_of_the_player(board, moment)
    is_small = max(span.real, span.imag) <= _SMALL_BOARD
    is_general = moment.events(EventKind.ENDED, EventKind.LAID) or not action
    if not places or (is_small and (is_general or board.grid.shape in ("hexes", "links"))):
        return whole
    if action and action.origin and action.tile:
        places += _way(board, moment, action.origin, action.tile)
    tight = Window.around(places)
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


def _places_of_the_player(board: Board, moment: Moment) -> list[Point]:
    pieces = moment.before.position.pieces
    return [board.centres[p.tile] for p in pieces if p.tile and p.owner == moment.before.player]


def _marks(board: Board, moment: Moment, action: Action, window: Window) -> Iterator[Element]:
    at = board.centres
    for name in _open_tiles(moment, action):
        if at[name] in window:
            aside = not is_blank(board.things, moment.before.position.tiles[name])
            yield circle("circle.open", at[name] + aside * (-30 + 30j), 11)
    if moment.refused_by:
        if action.origin and action.tile:
            yield _journey(board, moment, action.origin, action.tile, "refused")
        if tile := action.tile or action.origin:
            is_held = moment.before.position.tiles[tile].pieces
            yield strokes.cross(at[tile] + (30 - 30j if is_held else 0))
    elif moment.events(EventKind.NO_ACTION):
        yield from (circle("circle.ring", p, 45) for p in _places_of_the_player(board, moment))
    for event in moment.events(*_MOVING):
        if event.origin and event.tile and event.kind == EventKind.LANDED:
            yield _journey(board, moment, event.origin, event.tile, "move")
        elif event.origin and event.tile:
            yield strokes.arrow([at[event.origin], at[event.tile]], "effect", 0.22)
        elif event.origin:
            yield circle("circle.gone", at[event.origin], 44)
        elif event.tile and event.piece:
            yield placed(at[event.tile], board.things.piece(event.piece.kind, event.piece.owner))
            yield from rings(board, [event.tile])


def _open_tiles(moment: Moment, action: Action) -> list[str]:
    """Where else the piece could land, with the same choices or else with the first on offer."""
    others = [
        other
        for other in moment.before.actions()
        if action.origin and (other.move, other.origin) == (action.move, action.origin)
    ]
    choices = action.choices or min((o.choices for o in others), key=str, default={})
    return [o.tile for o in others if o.tile and o.tile != action.tile and o.choices == choices]


def _journey(board: Board, moment: Moment, origin: str, tile: str, style: str) -> Element:
    move = board.ruleset.moves.get(moment.action.move) if moment.action else None
    way = _way(board, moment, origin, tile)
    if _runs_over_a_piece(board, moment, way):
        return strokes.arrow([way[0], way[-1]], style, 0.6)
    return strokes.arrow(way, style, 0.18 if move and move.path in ("winding", "free") else 0)


def _runs_over_a_piece(board: Board, moment: Moment, way: Sequence[Point]) -> bool:
    """Whether the way is straight, and an arrow along it would hide whose piece it passes."""
    start, end = way[0], way[-1]

    def is_between(at: Point) -> bool:
        return abs(at - start) + abs(end - at) < abs(end - start) + 1

    held = {board.centres[piece.tile] for piece in moment.before.position.pieces if piece.tile}
    return all(map(is_between, way)) and any(map(is_between, held - {start, end}))


def _way(board: Board, moment: Moment, origin: str, tile: str) -> list[Point]:
    """The centres that a move passes: all of them along a track, and otherwise its two ends."""
    ruleset, ends = board.ruleset, [board.grid.numbers[origin], board.grid.numbers[tile]]
    move = ruleset.moves.get(moment.action.move) if moment.action else None
    seat = ruleset.colours.index(moment.before.player) + 1
    tracks = ruleset.tracks if move and follows_a_track(ruleset, move) else ()
    for track in tracks:
        if track.player in (0, seat) and origin != tile and set(ends) <= set(track.tiles):
            first, last = map(track.tiles.index, ends)
            ahead = track.tiles[first:] + track.tiles[:first]
            if last > first or (track.loops and ahead.index(ends[1]) <= first - last):
                ends = list(ahead[: ahead.index(ends[1]) + 1])
            elif move and move.overshoot == "bounce":
                ends = [*track.tiles[first:], *track.tiles[last:][::-1]]
            else:
                ends = list(track.tiles[last : first + 1][::-1])
            break
    return [board.centres[board.grid.names[number - 1]] for number in ends]

"""Decides what the picture of a moment points out: ways taken, refusals and alternatives."""

from collections.abc import Iterable, Iterator

from rulelang.analysis.outline import follows_a_track
from rulelang.cli.drawing.faces import seen_face, tile_figures
from rulelang.cli.drawing.marks import Arrival, Arrow, Mark, TileMark
from rulelang.cli.drawing.plan import BoardPlan, Route
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.interpreter.runtime.actions import Action
from rulelang.model import types
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Move

_MOVING = (
    EventKind.LANDED,
    EventKind.CARRIED,
    EventKind.PUT,
    EventKind.PUSHED,
    EventKind.DISCARDED,
    EventKind.SWAPPED,
    EventKind.DEALT,
)
_SHOWING = (EventKind.TURNED, EventKind.REVEALED_PIECE)


def rings(tiles: Iterable[str]) -> list[TileMark]:
    return [TileMark("notable", tile) for tile in tiles]


def changed_tiles(plan: BoardPlan, moment: ShownMoment) -> list[str]:
    """Where something looks different afterwards, though nothing has moved."""
    look = moment.before.game.ruleset.look
    changed = [
        tile
        for event in moment.events(EventKind.CHANGED)
        if event.name in ("kind", "owner") or (event.tile and not look(event.name).quiet)
        if (tile := event.piece.tile if event.piece else event.tile)
    ]
    changed += [
        event.tile for event in moment.events(EventKind.TURNED) if event.tile and event.value
    ]
    old, new = (tile_figures(state, plan.symbols) for state in (moment.before, moment.after))
    changed += [tile for tile in {**old, **new} if old.get(tile) != new.get(tile)]
    return _on_board(plan, changed)


def tiles_touched(plan: BoardPlan, moment: ShownMoment) -> list[str]:
    action, events = moment.action, moment.events(*_MOVING, *_SHOWING)
    tiles = [tile for event in events for tile in (event.origin, event.tile)]
    tiles += changed_tiles(plan, moment)
    tiles += [action.origin, action.tile, *_tiles_chosen(plan, moment)] if action else []
    if action and action.origin and action.tile:
        ends = action.origin, action.tile
        tiles += _steps(plan, moment, *ends) or _way(plan, moment, *ends)
    return _on_board(plan, tiles)


def tiles_concerned(plan: BoardPlan, moment: ShownMoment) -> list[str]:
    """Wherever something happens, or else where the player's pieces stand."""
    return tiles_touched(plan, moment) or _tiles_of_the_player(moment)


def alternatives(plan: BoardPlan, moment: ShownMoment, action: Action) -> list[TileMark]:
    """Where else the piece could land, with the same choices or else with the first on offer."""
    others = [
        other
        for other in moment.before.actions()
        if action.origin and (other.move, other.origin) == (action.move, action.origin)
    ]
    choices = action.choices or min((o.choices for o in others), key=str, default={})
    tiles = _on_board(plan, (other.tile for other in others if other.choices == choices))
    return [TileMark("open", tile) for tile in tiles if tile != action.tile]


def happenings(plan: BoardPlan, moment: ShownMoment, action: Action) -> Iterator[Mark]:
    move = _move(moment)
    winds = move is not None and (move.path in ("winding", "free") or plan.shape == "points")
    ends, chosen = _on_board(plan, (action.origin, action.tile)), _tiles_chosen(plan, moment)
    if moment.refused_by:
        if action.origin and action.tile and {action.origin, action.tile} <= set(ends):
            yield Arrow("refused", _way(plan, moment, action.origin, action.tile), winds)
        yield from (TileMark("closed", tile) for tile in ends[-1:] or chosen[:1])
    elif moment.events(EventKind.NO_ACTION):
        yield from rings(_tiles_of_the_player(moment))
    elif not (move and move.has_piece):
        yield from rings(chosen or ends)
    yield from rings(_on_board(plan, (e.tile for e in moment.events(*_SHOWING))))
    for event in moment.events(*_MOVING):
        # A pile is off the board.
        origin, tile = (
            p if p in plan.placement.spots else None for p in (event.origin, event.tile)
        )
        swaps = event.kind == EventKind.SWAPPED
        if origin and tile and swaps:
            yield Arrow("effect", (tile, origin))
        if origin and tile and event.kind == EventKind.LANDED:
            steps = _steps(plan, moment, origin, tile)
            way = steps or _way(plan, moment, origin, tile)
            yield Arrow("move", way, winds and not steps, has_steps=bool(steps))
        elif origin and tile:
            yield Arrow("effect", (origin, tile), avoids=None if swaps else action.origin)
        elif origin:
            yield TileMark("vacated", origin)
        elif tile and event.piece:
            yield Arrival(tile, seen_face(moment.before.game.ruleset, plan.symbols, event.piece))


def _on_board(plan: BoardPlan, places: Iterable[str | None]) -> list[str]:
    return [place for place in dict.fromkeys(places) if place and place in plan.placement.spots]


def _tiles_chosen(plan: BoardPlan, moment: ShownMoment) -> list[str]:
    """Those that a move names in its `with` lines."""
    move, action = _move(moment), moment.action
    if not (move and action):
        return []
    names = (name for name, _ in move.choices if move.choice_type(name) == types.TILE)
    return _on_board(plan, map(action.choices.get, names))


def _tiles_of_the_player(moment: ShownMoment) -> list[str]:
    pieces = moment.before.position.pieces
    return [piece.tile for piece in pieces if piece.tile and piece.owner == moment.before.player]


def _move(moment: ShownMoment) -> Move | None:
    return moment.before.game.ruleset.moves.get(moment.action.move) if moment.action else None


def _steps(plan: BoardPlan, moment: ShownMoment, origin: str, tile: str) -> tuple[str, ...]:
    """Every tile of the action's journey, if it was made, and is this one."""
    way = moment.way if plan.shape != "points" else ()
    return way if way and (way[0], way[-1]) == (origin, tile) else ()


def _way(plan: BoardPlan, moment: ShownMoment, origin: str, tile: str) -> tuple[str, ...]:
    """The tiles that a move must pass: all of them along a track, and otherwise its two ends."""
    move = _move(moment)
    if move and origin != tile and follows_a_track(move) and plan.shape != "points":
        for route in plan.routes:
            if route.owner in (None, moment.before.player) and {origin, tile} <= set(route.tiles):
                return _along(route, origin, tile, bounces=move.overshoot == "bounce")
    return origin, tile


def _along(route: Route, origin: str, tile: str, *, bounces: bool) -> tuple[str, ...]:
    first, last = route.tiles.index(origin), route.tiles.index(tile)
    ahead = route.tiles[first:] + route.tiles[:first]
    if last > first or (route.loops and ahead.index(tile) <= first - last):
        return ahead[: ahead.index(tile) + 1]
    if bounces:
        return route.tiles[first:] + route.tiles[last:][::-1]
    return route.tiles[last : first + 1][::-1]

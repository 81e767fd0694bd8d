"""Decides what the picture of a moment points out: ways taken, refusals and alternatives."""

from collections.abc import Iterable, Iterator

from rulelang.analysis.outline import follows_a_track
from rulelang.cli.drawing.faces import piece_face, tile_figures
from rulelang.cli.drawing.marks import Arrival, Arrow, Mark, TileMark
from rulelang.cli.drawing.plan import BoardPlan, Route
from rulelang.cli.rulebook.moments import ShownMoment
from rulelang.interpreter.runtime.actions import Action
from rulelang.model.events import EventKind
from rulelang.model.ruleset import Move

_MOVING = (
    EventKind.LANDED,
    EventKind.CARRIED,
    EventKind.PUT,
    EventKind.PUSHED,
    EventKind.DISCARDED,
    EventKind.SWAPPED,
)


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
    old, new = (tile_figures(state, plan.symbols) for state in (moment.before, moment.after))
    changed += [tile for tile in {**old, **new} if old.get(tile) != new.get(tile)]
    return list(dict.fromkeys(changed))


def tiles_concerned(plan: BoardPlan, moment: ShownMoment) -> list[str]:
    """Wherever something happens, or else where the player's pieces stand."""
    action = moment.action
    tiles = [tile for event in moment.events(*_MOVING) for tile in (event.origin, event.tile)]
    tiles += changed_tiles(plan, moment)
    tiles += [action.origin, action.tile] if action else []
    if action and action.origin and action.tile:
        tiles += _way(plan, moment, action.origin, action.tile)
    return list(filter(None, tiles)) or _tiles_of_the_player(moment)


def alternatives(moment: ShownMoment, action: Action) -> list[TileMark]:
    """Where else the piece could land, with the same choices or else with the first on offer."""
    others = [
        other
        for other in moment.before.actions()
        if action.origin and (other.move, other.origin) == (action.move, action.origin)
    ]
    choices = action.choices or min((o.choices for o in others), key=str, default={})
    tiles = (other.tile for other in others if other.choices == choices)
    return [TileMark("open", tile) for tile in tiles if tile and tile != action.tile]


def happenings(plan: BoardPlan, moment: ShownMoment, action: Action) -> Iterator[Mark]:
    move = _move(moment)
    winds = move is not None and (move.path in ("winding", "free") or plan.shape == "points")
    if moment.refused_by:
        if action.origin and action.tile:
            yield Arrow("refused", _way(plan, moment, action.origin, action.tile), winds)
        if tile := action.tile or action.origin:
            yield TileMark("closed", tile)
    elif moment.events(EventKind.NO_ACTION):
        yield from rings(_tiles_of_the_player(moment))
    elif action.tile and not move:
        yield from rings([action.tile])
    for event in moment.events(*_MOVING):
        if event.origin and event.tile and event.kind == EventKind.SWAPPED:
            yield Arrow("effect", (event.tile, event.origin))
        if event.origin and event.tile and event.kind == EventKind.LANDED:
            yield Arrow("move", _way(plan, moment, event.origin, event.tile), winds)
        elif event.origin and event.tile:
            yield Arrow("effect", (event.origin, event.tile))
        elif event.origin:
            yield TileMark("vacated", event.origin)
        elif event.tile and event.piece:
            ruleset, piece = moment.before.game.ruleset, event.piece
            yield Arrival(event.tile, piece_face(ruleset, plan.symbols, piece.kind, piece.owner))


def _tiles_of_the_player(moment: ShownMoment) -> list[str]:
    pieces = moment.before.position.pieces
    return [piece.tile for piece in pieces if piece.tile and piece.owner == moment.before.player]


def _move(moment: ShownMoment) -> Move | None:
    return moment.before.game.ruleset.moves.get(moment.action.move) if moment.action else None


def _way(plan: BoardPlan, moment: ShownMoment, origin: str, tile: str) -> tuple[str, ...]:
    """The tiles that a move passes: all of them along a track, and otherwise its two ends."""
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

"""All about a board that play cannot change, as plain data to draw from."""

from collections.abc import Mapping

from attrs import frozen

from rulelang.cli.drawing.placement import Placement, placement
from rulelang.cli.drawing.symbols import Symbols, symbols
from rulelang.interpreter.runtime.components import areas
from rulelang.interpreter.runtime.game import Game
from rulelang.model.ruleset import Ruleset, Track


@frozen
class Route:
    """A track, by names."""

    name: str
    owner: str | None
    tiles: tuple[str, ...]
    loops: bool


@frozen
class BoardPlan:
    shape: str
    """`squares`, `hexes`, `links`, `points`, `line`, or nothing for a game without a board."""
    placement: Placement
    symbols: Symbols
    routes: tuple[Route, ...]
    areas: Mapping[str, tuple[str, ...]]
    """The tiles of each, by its name."""
    layouts: tuple[str, ...]


def board_plan(game: Game) -> BoardPlan:
    ruleset = game.ruleset
    return BoardPlan(
        "points" if ruleset.grid.style == "points" else ruleset.grid.shape,
        placement(ruleset.grid, ruleset.labels),
        symbols(ruleset),
        tuple(_route(ruleset, track) for track in ruleset.tracks),
        {area.name: area.tiles for area in areas(game)},
        tuple(ruleset.layouts),
    )


def _route(ruleset: Ruleset, track: Track) -> Route:
    owner = ruleset.colours[track.player - 1] if track.player else None
    tiles = tuple(ruleset.grid.names[number - 1] for number in track.tiles)
    return Route(track.name, owner, tiles, track.loops)

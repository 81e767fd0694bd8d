"""All about a board that play cannot change, as plain data to draw from."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise

from attrs import field, frozen

from rulelang.cli.drawing.emblems import emblems
from rulelang.cli.drawing.faces import printed_signs
from rulelang.cli.drawing.placement import Placement, placement
from rulelang.cli.drawing.symbols import Symbols, symbols
from rulelang.interpreter.runtime.components import areas, layouts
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
class Side:
    """Some files whose tiles all begin as one player's, such as a sea to hide ships in."""

    owner: str
    left: int
    right: int
    """In half tiles. The right is just beyond it."""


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
    sides: tuple[Side, ...] = ()
    """From the left. Only a game with secrets has them, and then they make up the whole board."""
    emblems: Mapping[str, str] = field(factory=dict)
    """By tile, in a game whose die names tiles."""
    captions: Mapping[str, str] = field(factory=dict)
    """The words for each sign that a `show` line prints on the board."""

    def side_of(self, tile: str) -> str | None:
        x, _ = self.placement.spots[tile]
        return next((side.owner for side in self.sides if side.left <= x < side.right), None)


def board_plan(game: Game) -> BoardPlan:
    ruleset = game.ruleset
    placed, signs = placement(ruleset.grid, ruleset.labels), symbols(ruleset)
    return BoardPlan(
        "points" if ruleset.grid.style == "points" else ruleset.grid.shape,
        placed,
        signs,
        tuple(_route(ruleset, track) for track in ruleset.tracks),
        areas(game),
        tuple(ruleset.layouts),
        _sides(game, placed) if ruleset.secrets and placed.ranks else (),
        emblems(game, signs),
        printed_signs(game),
    )


def _sides(game: Game, placed: Placement) -> tuple[Side, ...]:
    columns: dict[str, list[int]] = defaultdict(list)
    for tiles in layouts(game).values():
        for name, tile in tiles.items():
            if not tile.owner:
                return ()
            columns[tile.owner].append(placed.spots[name][0])
    found = (Side(owner, min(own), max(own) + 2) for owner, own in columns.items())
    sides = tuple(sorted(found, key=lambda side: side.left))
    are_apart = all(side.right <= later.left for side, later in pairwise(sides))
    return sides if are_apart and {side.owner for side in sides} == {*game.players} else ()


def _route(ruleset: Ruleset, track: Track) -> Route:
    owner = ruleset.colours[track.player - 1] if track.player else None
    tiles = tuple(ruleset.grid.names[number - 1] for number in track.tiles)
    return Route(track.name, owner, tiles, track.loops)

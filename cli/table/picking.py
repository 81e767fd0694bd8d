"""Turns picks of tiles into an action. It only sorts the legal actions, and judges nothing."""

from collections import defaultdict

from rulelang.cli.table.phrases import Phrase, say
from rulelang.interpreter.runtime.actions import Action
from rulelang.interpreter.runtime.game import State


class Picker:
    def __init__(self, state: State) -> None:
        self.state = state
        self._least: dict[str, int] = {}
        ways: dict[str | None, dict[str | None, list[Action]]] = defaultdict(dict)
        for action in sorted(state.actions(), key=_cost):
            self._least.setdefault(action.move, _cost(action))
            ways[action.origin].setdefault(action.tile, []).append(action)
        self._ways = dict(ways)
        """By where the piece stands, and then by where it lands. The cheapest come first."""
        self._landings = {
            origin: {tile: self._surcharge(way[0]) for tile, way in tiles.items() if tile}
            for origin, tiles in ways.items()
        }
        self.origins = set(filter(None, ways))
        alone = len(self.origins) == 1 and not self._landings.get(None)
        self._only_origin = min(self.origins) if alone else None
        self.origin = self._only_origin
        """The tile of the piece that is picked."""
        self.tile: str | None = None
        """Where it is to land, while there is still something to choose."""

    @property
    def can_go_back(self) -> bool:
        return bool(self.tile) or self.origin != self._only_origin

    def open(self) -> dict[str, int]:
        """The tiles that can be picked now, each with what more it costs to land there."""
        if self.tile:
            return {}
        landings = self._landings.get(self.origin, {})
        return dict(landings) if self.origin else landings | dict.fromkeys(sorted(self.origins), 0)

    def dearer_by(self) -> list[str]:
        """The choices that some open tile takes more of."""
        ways = (self._way(self.origin, tile) for tile, more in self.open().items() if more)
        return list(dict.fromkeys(name for way in ways for name in way[0].choices))

    def offered(self) -> list[Action]:
        """What is chosen by name and not on the board. The first is the cheapest."""
        if self.tile:
            return self._way(self.origin, self.tile)
        here = self._way(self.origin, None) + self._way(None, self.origin) if self.origin else []
        return here + self._way(None, None)

    def pick(self, tile: str) -> Action | Phrase | None:
        """An action once it is complete, or why this tile is closed."""
        if tile == self.tile:
            return self.offered()[0]
        self.tile = None
        way = self._way(self.origin, tile)
        if way and (self.origin or tile not in self.origins):
            if self._is_plain(way):
                return way[0]
            self.tile = tile
        elif tile == self.origin:
            self.back()
        elif tile in self.origins:
            self.origin = tile
        elif self._way(None, tile):
            self.origin = None
            return self.pick(tile)
        else:
            return self._refusal(tile)
        return None

    def back(self) -> None:
        if self.tile:
            self.tile = None
        else:
            self.origin = self._only_origin

    def aim(self, action: Action) -> None:
        """Picks all of an action but its last step."""
        self.origin, self.tile = action.origin or self._only_origin, None
        if not action.origin and action.tile in self.origins:
            self.origin = action.tile
        elif action.tile and not self._is_plain(self._way(action.origin, action.tile)):
            self.tile = action.tile

    def _way(self, origin: str | None, tile: str | None) -> list[Action]:
        return self._ways.get(origin, {}).get(tile, [])

    def _is_plain(self, way: list[Action]) -> bool:
        """Nothing is spent on a click alone, even if there is no other way to get there."""
        return len(way) == 1 and not self._surcharge(way[0])

    def _surcharge(self, action: Action) -> int:
        return _cost(action) - self._least[action.move]

    def _refusal(self, tile: str) -> Phrase:
        state = self.state
        if not self.origin and any(tile in tiles for tiles in self._landings.values()):
            return say("piece-first")
        texts = [f"{self.origin}-{tile}"] if self.origin else []
        if not texts or any(p.owner == state.player for p in state.position.tiles[tile].pieces):
            texts.append(tile)
        refusals = list(filter(None, map(state.explain, texts)))
        by_rule = (r for r in refusals if r.rule in state.game.ruleset.rules)
        if not refusals:
            return say("cannot-be-picked")
        return say("refusal", text=next(by_rule, refusals[0]).sentence)


def _cost(action: Action) -> int:
    """No ruleset says what a choice costs, so a greater number is taken to cost more."""
    values = action.choices.values() if action.tile else ()
    return sum(abs(int(value)) for value in values if value.removeprefix("-").isdecimal())
